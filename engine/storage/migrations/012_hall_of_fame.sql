-- One row for each champion of a contest. `kind` is 'season' or 'tournament', and `key` its month
-- or its id. A forgotten champion's row stays, like their games, with no name behind it.
CREATE TABLE titles (
    guild INTEGER NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    game TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    ended_at REAL NOT NULL,
    PRIMARY KEY (guild, kind, key, game, player)
) WITHOUT ROWID;
CREATE INDEX titles_by_player ON titles (player);
