-- Where a save comes from. One from version 1 has no row here. It is a table of its own because adding a column
-- would make SQLite check all of `saves`, and then a damaged file could not be read for a rescue.
CREATE TABLE origins (
  save INTEGER PRIMARY KEY REFERENCES saves ON DELETE CASCADE,
  -- Whether it was played elsewhere.
  imported INTEGER NOT NULL,
  -- Whether its seed was drawn, so that its ID is a secret.
  drawn INTEGER NOT NULL
) STRICT;

-- A friend's score to beat, as JSON.
CREATE TABLE challenges (
  save INTEGER PRIMARY KEY REFERENCES saves ON DELETE CASCADE,
  challenge TEXT NOT NULL
) STRICT;
