-- Whatever has messages of its own. Each table is one, for as long as it is stored.
CREATE TABLE owners (id TEXT PRIMARY KEY, guild INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO owners SELECT id, guild FROM tables;
CREATE TRIGGER a_table_is_an_owner AFTER INSERT ON tables
BEGIN
    INSERT INTO owners VALUES (new.id, new.guild);
END;
CREATE TRIGGER an_owner_goes_with_its_table AFTER DELETE ON tables
BEGIN
    DELETE FROM owners WHERE id = old.id;
END;

-- `life` is one of `Life` in messages.py. `buttons` is a checksum of a DM's, or -1 if unknown.
CREATE TABLE new_messages (
    owner TEXT NOT NULL REFERENCES owners ON DELETE CASCADE,
    slot TEXT NOT NULL,
    channel INTEGER NOT NULL,
    message INTEGER NOT NULL,
    life TEXT NOT NULL DEFAULT 'live',
    buttons INTEGER NOT NULL DEFAULT -1,
    PRIMARY KEY (owner, slot)
) WITHOUT ROWID;
INSERT INTO new_messages
SELECT
    table_id,
    CASE slot WHEN 'notice' THEN 'ping:' || serial ELSE slot END,
    channel,
    message,
    CASE
        WHEN slot GLOB 'old:*' THEN 'old'
        WHEN slot = 'board' AND serial THEN 'moving'
        WHEN message THEN 'live'
        WHEN serial THEN 'explained'
        ELSE 'refused'
    END,
    CASE WHEN slot GLOB 'dm:*' AND message THEN serial ELSE -1 END
FROM messages;
DROP TABLE messages;
ALTER TABLE new_messages RENAME TO messages;

-- A DM that was on its way when its reader was forgotten must not be recorded afterwards.
CREATE TRIGGER no_dm_of_the_forgotten BEFORE INSERT ON messages
WHEN new.slot GLOB 'dm:*' AND EXISTS (
    SELECT 1 FROM players WHERE id = CAST(substr(new.slot, 4) AS INTEGER) AND user IS NULL
)
BEGIN
    SELECT RAISE(IGNORE);
END;

CREATE TABLE new_unpublished (
    owner TEXT PRIMARY KEY REFERENCES owners ON DELETE CASCADE,
    revision INTEGER NOT NULL
) WITHOUT ROWID;
INSERT INTO new_unpublished SELECT * FROM unpublished;
DROP TABLE unpublished;
ALTER TABLE new_unpublished RENAME TO unpublished;
