-- Servers that the bot was removed from, and since when in wall time.
CREATE TABLE departures (guild INTEGER PRIMARY KEY, since REAL NOT NULL);

-- So that deleting never scans.
CREATE INDEX tables_by_edition ON tables (edition);
CREATE INDEX last_options_by_guild ON last_options (guild);

-- A deleted rowid can live on as a divider in its tree, and this key is a Discord id.
CREATE TABLE new_preferences (
    user INTEGER PRIMARY KEY,
    dms INTEGER NOT NULL,
    pings INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO new_preferences SELECT * FROM preferences;
DROP TABLE preferences;
ALTER TABLE new_preferences RENAME TO preferences;

-- A DM that was on its way when its reader was forgotten must not be recorded afterwards.
CREATE TRIGGER no_dm_of_the_forgotten BEFORE INSERT ON messages
WHEN new.slot GLOB 'dm:*' AND EXISTS (
    SELECT 1 FROM players WHERE id = CAST(substr(new.slot, 4) AS INTEGER) AND user IS NULL
)
BEGIN
    SELECT RAISE(IGNORE);
END;
