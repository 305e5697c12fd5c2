-- Dates are seconds since 1970.

-- Lifetime totals. `owner` is the SHA-256 of a token, which is itself never stored.
CREATE TABLE players (
  owner BLOB NOT NULL UNIQUE,
  name TEXT NOT NULL,
  date INTEGER NOT NULL,
  score INTEGER NOT NULL,
  kills INTEGER NOT NULL,
  rounds INTEGER NOT NULL,
  victories INTEGER NOT NULL
) STRICT;
CREATE INDEX players_by_score ON players (score DESC, victories DESC, date);
CREATE INDEX players_by_victories ON players (victories DESC, score DESC, date);

CREATE TABLE runs (
  id TEXT NOT NULL UNIQUE,
  owner BLOB NOT NULL,
  name TEXT NOT NULL,
  date INTEGER NOT NULL,
  score INTEGER NOT NULL,
  kills INTEGER NOT NULL,
  rounds INTEGER NOT NULL,
  victories INTEGER NOT NULL
) STRICT;
CREATE INDEX runs_by_score ON runs (score DESC, kills DESC, date);
CREATE INDEX runs_by_kills ON runs (kills DESC, score DESC, date);
