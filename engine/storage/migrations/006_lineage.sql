-- One row: which database this is, whose, and how far it has got. See engine/storage/mark.py.
CREATE TABLE lineage (identity TEXT NOT NULL, commits INTEGER NOT NULL, application INTEGER);
INSERT INTO lineage VALUES (lower(hex(randomblob(16))), 0, NULL);

-- People who were forgotten before now may be left in the file's unused space.
INSERT OR IGNORE INTO meta SELECT 'erasures', 1 FROM tables LIMIT 1;
