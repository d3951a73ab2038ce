-- A private table's kind, and the one player whose it is. A public table has neither.
ALTER TABLE tables ADD COLUMN private_kind TEXT;
ALTER TABLE tables ADD COLUMN private_to INTEGER;
CREATE INDEX private_tables ON tables (private_to, private_kind) WHERE private_to IS NOT NULL;
CREATE UNIQUE INDEX one_private_table_a_kind ON tables (private_to, private_kind)
    WHERE private_to IS NOT NULL AND ending IS NULL;
CREATE INDEX idle_private_tables ON tables (id) WHERE private_to IS NOT NULL AND ending = 'expired';
