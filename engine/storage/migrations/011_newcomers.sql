-- A person's first lobby mentions the lessons. Whoever has sat at a table is past their first.
ALTER TABLE players ADD COLUMN told_of_lessons INTEGER NOT NULL DEFAULT 0;
UPDATE players SET told_of_lessons = 1
    WHERE user IS NOT NULL AND EXISTS (SELECT 1 FROM seats WHERE player = players.id);
