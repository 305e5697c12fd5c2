-- Format 2: a board for every mode. Dates are seconds since 1970. `owner` is the SHA-256 of a
-- token, in hexadecimal. `day` is that of a daily board, and otherwise 0. `serial` settles ties.

ALTER TABLE runs RENAME TO runs_1;

-- The best runs of each board. `figures` is a JSON object. An online run has no fingerprint.
CREATE TABLE runs (
  serial INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  board TEXT NOT NULL,
  day INTEGER NOT NULL,
  owner TEXT NOT NULL,
  name TEXT NOT NULL,
  date INTEGER NOT NULL,
  figures TEXT NOT NULL,
  backspin INTEGER NOT NULL,
  fingerprint TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_board ON runs (board);
CREATE INDEX runs_by_fingerprint ON runs (fingerprint);

-- Each token's sums, on the boards that have lifetime rankings.
CREATE TABLE totals (
  serial INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  board TEXT NOT NULL,
  day INTEGER NOT NULL,
  owner TEXT NOT NULL,
  name TEXT NOT NULL,
  date INTEGER NOT NULL,
  score INTEGER NOT NULL,
  kills INTEGER NOT NULL,
  rounds INTEGER NOT NULL,
  victories INTEGER NOT NULL,
  UNIQUE (owner, board)
) STRICT;
CREATE INDEX totals_by_score ON totals (board, score DESC, victories DESC, date, serial);
CREATE INDEX totals_by_victories ON totals (board, victories DESC, score DESC, date, serial);

-- One serves both seats of a run.
CREATE TABLE replays (fingerprint TEXT PRIMARY KEY, board TEXT NOT NULL, replay TEXT NOT NULL) STRICT;

-- Every replay that has counted and the voucher that it spent, until neither could come again.
-- A daily run needs no voucher, and has its fingerprint there.
CREATE TABLE claims (
  fingerprint TEXT PRIMARY KEY,
  voucher TEXT NOT NULL UNIQUE,
  owner TEXT NOT NULL,
  date INTEGER NOT NULL,
  removed INTEGER NOT NULL
) STRICT;
CREATE INDEX claims_by_date ON claims (date);

-- Every online run of the last day, ranked or not. `ended` is in microseconds since 1970.
CREATE TABLE receipts (
  id TEXT PRIMARY KEY,
  owner TEXT NOT NULL,
  ticket INTEGER NOT NULL,
  ended INTEGER NOT NULL,
  figures TEXT NOT NULL,
  date INTEGER NOT NULL
) STRICT;
CREATE INDEX receipts_by_ticket ON receipts (owner, ticket);
CREATE INDEX receipts_by_date ON receipts (date);

CREATE TABLE secrets (name TEXT PRIMARY KEY, secret TEXT NOT NULL) STRICT;

-- The directory: each server with its best public room, and where each private room is.
CREATE TABLE servers (
  address TEXT PRIMARY KEY,
  joinable INTEGER NOT NULL,
  players INTEGER NOT NULL,
  seen INTEGER NOT NULL
) STRICT;

CREATE TABLE rooms (room TEXT PRIMARY KEY, server TEXT NOT NULL, seen INTEGER NOT NULL) STRICT;

INSERT INTO runs
SELECT rowid, id, 'snake/online', 0, lower(hex(owner)), name, date,
  json_object('kills', kills, 'rounds', rounds, 'score', score, 'victories', victories), 0, ''
FROM runs_1;

INSERT INTO totals
SELECT rowid, 'p' || rowid, 'snake/online', 0, lower(hex(owner)), name, date, score, kills, rounds, victories
FROM players;

DROP TABLE runs_1;
DROP TABLE players;
