-- Without it, the history of a game that a server seldom plays reads all of the other's.
CREATE INDEX finished_by_game ON tables (guild, game, ended_at) WHERE edition IS NOT NULL;
