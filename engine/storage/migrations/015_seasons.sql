-- A server's month of rated games. `stage` is one of `Stage` in seasons.py. `channel` and
-- `tried_at` are stored before its announcement is posted, and `message` after.
CREATE TABLE seasons (
    guild INTEGER NOT NULL,
    month TEXT NOT NULL,
    stage TEXT NOT NULL DEFAULT 'open',
    revision INTEGER NOT NULL DEFAULT 0,
    closed_at REAL,
    channel INTEGER,
    tried_at REAL,
    message INTEGER,
    PRIMARY KEY (guild, month)
) WITHOUT ROWID;

-- How often a player finished ahead of a rival in a month, less how often behind.
CREATE TABLE leads (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    month TEXT NOT NULL,
    rival INTEGER NOT NULL,
    lead INTEGER NOT NULL,
    PRIMARY KEY (player, game, month, rival)
) WITHOUT ROWID;

-- The player had left, or was forgotten, when the month closed, and so can never be its champion.
ALTER TABLE standings ADD COLUMN missed_close INTEGER NOT NULL DEFAULT 0;

-- The games so far, scored as engine/model/seasons.py does.
INSERT INTO leads
SELECT own.player, own.game, strftime('%Y-%m', CAST(ended_at AS INTEGER), 'unixepoch'),
    rival.player,
    sum(CASE
        WHEN own.place IS NULL THEN -1
        ELSE ((own.forfeit, own.place) < (rival.forfeit, rival.place))
            - ((own.forfeit, own.place) > (rival.forfeit, rival.place))
    END)
FROM results
JOIN tables ON tables.id = table_id
JOIN finishes AS own ON own.sequence = results.sequence
JOIN finishes AS rival ON rival.sequence = results.sequence AND rival.player != own.player
WHERE rated AND own.has_moved AND rival.has_moved AND (own.place IS NOT NULL OR own.forfeit)
GROUP BY 1, 2, 3, 4;
UPDATE standings SET points = (
    SELECT coalesce(sum(max(-5, min(lead, 5))), 0) FROM leads
    WHERE player = standings.player AND game = standings.game AND month = period
) WHERE period != 'all';

-- The bot looks at each as it starts, and closes those that are over without announcing them.
INSERT INTO seasons (guild, month, stage)
SELECT DISTINCT guild, period, 'inherited' FROM standings WHERE period != 'all';
INSERT INTO wake_ups SELECT 'season', guild || '/' || month, 0, 'wall' FROM seasons;

CREATE TRIGGER a_wake_up_goes_with_its_season AFTER DELETE ON seasons
BEGIN
    DELETE FROM wake_ups WHERE job = 'season' AND owner = old.guild || '/' || old.month;
END;
