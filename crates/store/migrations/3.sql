-- The other player of a duel. A guest may choose their name after the record has been written.
CREATE TABLE duels (
  save INTEGER PRIMARY KEY REFERENCES saves ON DELETE CASCADE,
  opponent TEXT NOT NULL
) STRICT;

-- What lets a guest play side two of a duel.
CREATE TABLE invitations (
  save INTEGER PRIMARY KEY REFERENCES saves ON DELETE CASCADE,
  token TEXT NOT NULL UNIQUE,
  -- The token of the rematch, which this guest may be told.
  rematch_token TEXT
) STRICT;
