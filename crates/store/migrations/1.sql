-- A game or a match. Most columns repeat what replaying would give, so that lists need no replay.
CREATE TABLE saves (
  save INTEGER PRIMARY KEY AUTOINCREMENT,
  -- Rises with every change, so that a program can tell that another has moved.
  revision INTEGER NOT NULL,
  -- Rises across the whole table with every change.
  touched INTEGER NOT NULL,
  game TEXT NOT NULL,
  preset TEXT,
  id TEXT,
  name TEXT NOT NULL,
  name_key TEXT NOT NULL,
  started INTEGER NOT NULL,
  -- A match's terms as JSON; NULL for a single game.
  terms TEXT,
  ranks INTEGER NOT NULL,
  status TEXT NOT NULL,
  moves INTEGER NOT NULL,
  assisted INTEGER NOT NULL,
  merit INTEGER,
  score TEXT
) STRICT;
CREATE INDEX saves_by_touch ON saves (touched);
CREATE INDEX unfinished_saves ON saves (touched) WHERE status = 'playing';
CREATE INDEX ranked_wins ON saves (game, preset, assisted, name_key) WHERE ranks AND merit IS NOT NULL;

-- Each game's record before its first move. It holds the level, and is written once.
CREATE TABLE records (
  save INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
  slot INTEGER NOT NULL,
  record TEXT NOT NULL,
  PRIMARY KEY (save, slot)
) STRICT;

CREATE TABLE progress (
  save INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
  slot INTEGER NOT NULL,
  position INTEGER NOT NULL,
  assisted INTEGER NOT NULL,
  PRIMARY KEY (save, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE moves (
  save INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
  slot INTEGER NOT NULL,
  number INTEGER NOT NULL,
  action TEXT NOT NULL,
  PRIMARY KEY (save, slot, number)
) STRICT, WITHOUT ROWID;

-- The cells that the player has marked as suspect.
CREATE TABLE marks (
  save INTEGER NOT NULL REFERENCES saves ON DELETE CASCADE,
  row INTEGER NOT NULL,
  col INTEGER NOT NULL,
  PRIMARY KEY (save, row, col)
) STRICT, WITHOUT ROWID;

-- Who has started which level. It outlives the saves, so deleting one gives no second first try.
CREATE TABLE seen (
  name_key TEXT NOT NULL,
  id TEXT NOT NULL,
  PRIMARY KEY (name_key, id)
) STRICT, WITHOUT ROWID;

CREATE TABLE settings (
  key TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Uploaded portraits, each stored once.
CREATE TABLE pictures (
  picture INTEGER PRIMARY KEY,
  bytes BLOB NOT NULL
) STRICT;

-- How each player is drawn: a portrait's name, or a picture's number.
CREATE TABLE likenesses (
  name_key TEXT PRIMARY KEY,
  likeness ANY NOT NULL
) STRICT, WITHOUT ROWID;
