-- Discord gives a user's language only with a command or a click, and a DM comes with neither.
ALTER TABLE players ADD COLUMN discord_language TEXT;
ALTER TABLE preferences ADD COLUMN language TEXT; -- in place of Discord's

-- A trigger, so that it also holds when a restore repeats an erasure.
CREATE TRIGGER a_language_is_forgotten AFTER UPDATE OF user ON players WHEN new.user IS NULL
BEGIN
    UPDATE players SET discord_language = NULL WHERE id = new.id;
END;
