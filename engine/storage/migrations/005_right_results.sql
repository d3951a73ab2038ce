-- Where games were played, so that history can tell who may see them after a thread is archived.
-- `kind` is 'channel', 'public_thread', 'private_thread', or 'unknown' until Discord is asked.
CREATE TABLE channels (
    guild INTEGER NOT NULL,
    id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    parent INTEGER,
    PRIMARY KEY (guild, id)
) WITHOUT ROWID;
INSERT INTO channels SELECT DISTINCT guild, channel, 'unknown', NULL FROM tables;

-- Players whom a table names though they have no seat: its moderator, and those it turned away.
CREATE TABLE unseated (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (table_id, player)
) WITHOUT ROWID;
CREATE INDEX unseated_by_player ON unseated (player);

ALTER TABLE players ADD COLUMN has_left INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_who_left ON players (guild) WHERE has_left;

-- Someone who never made a move is left out of the rating.
ALTER TABLE finishes ADD COLUMN has_moved INTEGER NOT NULL DEFAULT 1;
UPDATE finishes SET has_moved = 0 WHERE NOT EXISTS (
    SELECT 1 FROM results
    JOIN seats ON seats.table_id = results.table_id AND seats.player = finishes.player
    JOIN moves ON moves.table_id = results.table_id AND moves.seat = seats.seat
    WHERE results.sequence = finishes.sequence AND maker IN ('person', 'advance')
);

-- Shared places and forfeits are rated differently, so the bot rebuilds every rating as it starts.
UPDATE results SET awaits_rebuild = 1
WHERE sequence IN (SELECT min(sequence) FROM results WHERE rated GROUP BY guild, game);
UPDATE results SET rated = 0
WHERE rated AND (SELECT sum(has_moved) FROM finishes WHERE sequence = results.sequence) < 2;

-- A month counts only rated games.
DELETE FROM standings WHERE period != 'all';
INSERT INTO standings (player, game, period, guild, wins, games)
SELECT player, finishes.game, strftime('%Y-%m', CAST(ended_at AS INTEGER), 'unixepoch'),
    results.guild, sum(won), count(*)
FROM finishes JOIN results USING (sequence) JOIN tables ON tables.id = table_id
WHERE rated AND has_moved AND (place IS NOT NULL OR forfeit)
GROUP BY 1, 2, 3;

-- A game that rates nobody uses up none of the daily cap, and a voided one's result is redrawn.
DELETE FROM rated_starts WHERE table_id IN (SELECT table_id FROM results WHERE NOT rated);
INSERT OR IGNORE INTO unpublished
SELECT id, revision FROM results JOIN tables ON id = table_id
WHERE NOT rated AND json_extract(document, '$.result.voided');
