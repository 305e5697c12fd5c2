-- Format 2, which is the first on PostgreSQL. sqlite/2.sql says what the tables hold.

CREATE TABLE jogcade_format (version BIGINT NOT NULL);
INSERT INTO jogcade_format VALUES (0);

-- As in SQLite, so that one text serves both.
CREATE FUNCTION unixepoch() RETURNS BIGINT LANGUAGE sql STABLE
  AS 'SELECT floor(extract(epoch FROM now()))::BIGINT';

CREATE TABLE runs (
  serial BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  board TEXT NOT NULL,
  day BIGINT NOT NULL,
  owner TEXT NOT NULL,
  name TEXT NOT NULL,
  date BIGINT NOT NULL,
  figures TEXT NOT NULL,
  backspin BIGINT NOT NULL,
  fingerprint TEXT NOT NULL
);
CREATE INDEX runs_by_board ON runs (board);
CREATE INDEX runs_by_fingerprint ON runs (fingerprint);

CREATE TABLE totals (
  serial BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  board TEXT NOT NULL,
  day BIGINT NOT NULL,
  owner TEXT NOT NULL,
  name TEXT NOT NULL,
  date BIGINT NOT NULL,
  score BIGINT NOT NULL,
  kills BIGINT NOT NULL,
  rounds BIGINT NOT NULL,
  victories BIGINT NOT NULL,
  UNIQUE (owner, board)
);
CREATE INDEX totals_by_score ON totals (board, score DESC, victories DESC, date, serial);
CREATE INDEX totals_by_victories ON totals (board, victories DESC, score DESC, date, serial);

CREATE TABLE replays (fingerprint TEXT PRIMARY KEY, board TEXT NOT NULL, replay TEXT NOT NULL);

CREATE TABLE claims (
  fingerprint TEXT PRIMARY KEY,
  voucher TEXT NOT NULL UNIQUE,
  owner TEXT NOT NULL,
  date BIGINT NOT NULL,
  removed BIGINT NOT NULL
);
CREATE INDEX claims_by_date ON claims (date);

CREATE TABLE receipts (
  id TEXT PRIMARY KEY,
  owner TEXT NOT NULL,
  ticket BIGINT NOT NULL,
  ended BIGINT NOT NULL,
  figures TEXT NOT NULL,
  date BIGINT NOT NULL
);
CREATE INDEX receipts_by_ticket ON receipts (owner, ticket);
CREATE INDEX receipts_by_date ON receipts (date);

CREATE TABLE secrets (name TEXT PRIMARY KEY, secret TEXT NOT NULL);

CREATE TABLE servers (
  address TEXT PRIMARY KEY,
  joinable BIGINT NOT NULL,
  players BIGINT NOT NULL,
  seen BIGINT NOT NULL
);

CREATE TABLE rooms (room TEXT PRIMARY KEY, server TEXT NOT NULL, seen BIGINT NOT NULL);
