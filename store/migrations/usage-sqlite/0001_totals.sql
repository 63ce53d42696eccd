-- Acknowledged counts that are not yet in `totals`. One small append is the cheapest commit there is.
CREATE TABLE journal (
    writer INTEGER NOT NULL,
    batch  BLOB NOT NULL
) STRICT;

CREATE TABLE totals (
    site      TEXT NOT NULL,
    dimension INTEGER NOT NULL, -- 0 tool, 1 page, 2 client
    grain     INTEGER NOT NULL, -- 0 quarter hour, 1 day, 2 month
    period    INTEGER NOT NULL, -- how many of them since 1970
    name      TEXT NOT NULL,
    writer    INTEGER NOT NULL, -- 0: kept here. Any other: a running total bound for ClickHouse
    ok        INTEGER NOT NULL,
    errors    INTEGER NOT NULL,
    canceled  INTEGER NOT NULL,
    unknown   INTEGER NOT NULL,
    kinds     INTEGER NOT NULL, -- bits: 1 imperative, 2 declarative, 4 mcp
    latency   BLOB NOT NULL,
    sent      INTEGER NOT NULL DEFAULT 0, -- the calls that ClickHouse is known to hold
    PRIMARY KEY (site, dimension, grain, period, name, writer)
) STRICT, WITHOUT ROWID;

CREATE INDEX unsent ON totals (writer) WHERE writer <> 0 AND sent < ok + errors + canceled + unknown;

-- The writer id that the totals kept here will take if they move to ClickHouse. It is drawn ahead of
-- time so that moving a restored copy of this file counts nothing twice.
CREATE TABLE next_move (
    writer INTEGER NOT NULL
) STRICT;
INSERT INTO next_move VALUES (random() | 1);
