-- A server's daily game, from its first try until the day closes. `day` counts UTC days from 1970.
-- It holds all that the deal is made from, so that an upgrade changes nothing.
CREATE TABLE daily_deals (
    guild INTEGER NOT NULL,
    day INTEGER NOT NULL,
    seed TEXT NOT NULL,
    edition TEXT NOT NULL,
    par INTEGER NOT NULL,
    hash_key TEXT NOT NULL,
    PRIMARY KEY (guild, day)
) WITHOUT ROWID;

-- `turns` is NULL unless every Dwarf was found. `finds` lists the turn of each find.
CREATE TABLE daily_tries (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    day INTEGER NOT NULL,
    guild INTEGER NOT NULL,
    table_id TEXT NOT NULL,
    par INTEGER NOT NULL,
    ending TEXT,
    ended_at REAL,
    turns INTEGER,
    finds TEXT NOT NULL DEFAULT '[]',
    is_shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, day)
) WITHOUT ROWID;
CREATE INDEX daily_ranking ON daily_tries (guild, day, turns, ended_at);
CREATE INDEX departed_players ON players (guild) WHERE has_left;

-- A trigger, so that it also holds when a restore repeats an erasure.
CREATE TRIGGER no_tries_of_the_forgotten AFTER UPDATE OF user ON players WHEN new.user IS NULL
BEGIN
    DELETE FROM daily_tries WHERE player = new.id;
END;

-- Keyed hashes of those who had their try and were then forgotten. They go with the deal.
CREATE TABLE daily_spent (
    guild INTEGER NOT NULL,
    day INTEGER NOT NULL,
    hash TEXT NOT NULL,
    PRIMARY KEY (guild, day, hash),
    FOREIGN KEY (guild, day) REFERENCES daily_deals ON DELETE CASCADE
) WITHOUT ROWID;

-- For how long the bot could not play on a day.
CREATE TABLE lost_days (day INTEGER PRIMARY KEY, seconds REAL NOT NULL);
