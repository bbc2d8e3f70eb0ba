-- Whether it was played elsewhere.
ALTER TABLE saves ADD COLUMN imported INTEGER NOT NULL DEFAULT 0;
-- Whether its seed was drawn, so that its ID is a secret. Of an older save that is not known.
ALTER TABLE saves ADD COLUMN drawn INTEGER NOT NULL DEFAULT 1;
