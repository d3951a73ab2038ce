ALTER TABLE preferences ADD COLUMN invitations INTEGER NOT NULL DEFAULT 1;

-- A lobby's document is the truth. These rows outlast it, to count what someone has sent.
CREATE TABLE invites (
    table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    guest INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    sender INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    sent_at REAL NOT NULL, -- in wall time
    is_ping INTEGER NOT NULL,
    PRIMARY KEY (table_id, guest)
) WITHOUT ROWID;
CREATE INDEX invites_by_guest ON invites (guest);
CREATE INDEX invites_by_sender ON invites (sender);

-- The sender's invitations ping this guest no more.
CREATE TABLE declines (
    guest INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    sender INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (guest, sender)
) WITHOUT ROWID;
CREATE INDEX declines_by_sender ON declines (sender);

-- A trigger, so that it also holds when a restore repeats an erasure. What a forgotten sender
-- sent stays under their random number, since it counts towards its guest's pings.
CREATE TRIGGER invites_are_forgotten AFTER UPDATE OF user ON players WHEN new.user IS NULL
BEGIN
    DELETE FROM invites WHERE guest = new.id;
    DELETE FROM declines WHERE guest = new.id OR sender = new.id;
END;
