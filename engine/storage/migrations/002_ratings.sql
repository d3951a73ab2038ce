-- Who began a rated game, and when: what the daily cap counts.
CREATE TABLE rated_starts (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    began_at REAL NOT NULL,
    PRIMARY KEY (table_id, player)
) WITHOUT ROWID;
CREATE INDEX rated_starts_by_player ON rated_starts (player, began_at);

-- Finished games, in the order in which they were rated.
CREATE TABLE results (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id TEXT NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    guild INTEGER NOT NULL,
    game TEXT NOT NULL,
    rated INTEGER NOT NULL,
    awaits_rebuild INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX rated_results ON results (guild, game) WHERE rated;
CREATE INDEX results_awaiting_rebuild ON results (guild, game) WHERE awaits_rebuild;

-- One person's part in a result. `place` is NULL in a void game, which counts only for a forfeit.
CREATE TABLE finishes (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    sequence INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    place INTEGER,
    forfeit INTEGER NOT NULL,
    rival_forgotten INTEGER NOT NULL,
    won INTEGER NOT NULL,
    score INTEGER,
    ai_levels TEXT NOT NULL,
    PRIMARY KEY (player, game, sequence)
) WITHOUT ROWID;
CREATE INDEX finishes_by_result ON finishes (sequence, seat);

-- Sums of `finishes`. `period` is a month such as '2026-03', or 'all', which alone has ratings.
CREATE TABLE standings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    period TEXT NOT NULL,
    guild INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    games INTEGER NOT NULL,
    tier INTEGER NOT NULL DEFAULT 0,
    points INTEGER NOT NULL DEFAULT 0,
    rating TEXT,
    PRIMARY KEY (player, game, period)
) WITHOUT ROWID;
CREATE INDEX standings_in_order
    ON standings (guild, game, period, tier DESC, points DESC, wins DESC, games);

-- SQL cannot rate the games that have already finished, so the bot does when it starts.
INSERT INTO meta SELECT 'results_to_record', 1 FROM tables WHERE ending IS NOT NULL LIMIT 1;
