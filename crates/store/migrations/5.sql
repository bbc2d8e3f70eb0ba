-- A seat belongs to the device that took it first, also while its link is withdrawn. A rematch is found by its ID.
ALTER TABLE invitations RENAME TO links;
CREATE TABLE invitations (
  save INTEGER PRIMARY KEY REFERENCES saves ON DELETE CASCADE,
  token TEXT UNIQUE,
  device TEXT
) STRICT;
INSERT INTO invitations SELECT save, token, NULL FROM links WHERE save IN (SELECT save FROM saves);
DROP TABLE links;
