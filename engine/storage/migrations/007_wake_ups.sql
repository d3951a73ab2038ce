-- When a job is due for its owner. `time` is 'table' or 'wall'. A table's own is `tables.wake_at`.
CREATE TABLE wake_ups (
    job TEXT NOT NULL,
    owner TEXT NOT NULL,
    due REAL NOT NULL,
    time TEXT NOT NULL,
    PRIMARY KEY (job, owner)
) WITHOUT ROWID;
CREATE INDEX wake_ups_in_order ON wake_ups (time, due);

-- From the table's policy. Only a public table takes its channel's place.
ALTER TABLE tables ADD COLUMN is_public INTEGER NOT NULL DEFAULT 1;
DROP INDEX one_table_a_channel;
CREATE UNIQUE INDEX one_table_a_channel ON tables (channel) WHERE ending IS NULL AND is_public;
