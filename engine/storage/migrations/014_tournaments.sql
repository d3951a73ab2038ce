-- The JSON in `document` is the truth. It holds players' ids of our own, and never a user's.
CREATE TABLE tournaments (
    id TEXT PRIMARY KEY,
    guild INTEGER NOT NULL,
    ended_at REAL,
    document TEXT NOT NULL
);
CREATE INDEX tournaments_by_guild ON tournaments (guild);
CREATE UNIQUE INDEX one_tournament_a_server ON tournaments (guild) WHERE ended_at IS NULL;

-- The players whom a tournament names: its entrants, and those removed from its sign-up.
CREATE TABLE entrants (
    tournament TEXT NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (tournament, player)
) WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player);

CREATE TRIGGER a_tournament_is_an_owner AFTER INSERT ON tournaments
BEGIN
    INSERT INTO owners VALUES (new.id, new.guild);
END;
CREATE TRIGGER an_owner_goes_with_its_tournament AFTER DELETE ON tournaments
BEGIN
    DELETE FROM owners WHERE id = old.id;
    DELETE FROM wake_ups WHERE job = 'tournament' AND owner = old.id;
END;
