-- A save and its players have IDs, as JSON. Rust fills them in, and then drops the tables that they replace.
DROP INDEX ranked_wins;
ALTER TABLE saves RENAME COLUMN name_key TO identity;
CREATE INDEX ranked_wins ON saves (save) WHERE ranks AND merit IS NOT NULL;

-- A rescue needs these if a row of `saves` is lost.
ALTER TABLE origins ADD COLUMN spare_identity TEXT;
ALTER TABLE origins ADD COLUMN spare_terms TEXT;
-- This if a row of `origins` is.
ALTER TABLE saves ADD COLUMN spare_imported INTEGER;
-- And this if the players in `settings` are.
CREATE TABLE spare_settings (
  key TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The marks, the score to beat and the moves that were taken back, as JSON.
CREATE TABLE notes (
  save INTEGER PRIMARY KEY REFERENCES saves ON DELETE CASCADE,
  notes TEXT NOT NULL
) STRICT;

ALTER TABLE seen RENAME TO seen_by_name;
-- Who has seen which level, or its secrets. It outlives the saves, so deleting one gives no second first try.
CREATE TABLE seen (
  player TEXT NOT NULL,
  what TEXT NOT NULL,
  PRIMARY KEY (player, what)
) STRICT, WITHOUT ROWID;
