-- What an ingest node last knew of each site, so that it can start and count while PostgreSQL is away.
CREATE TABLE remembered_sites (
    site    TEXT PRIMARY KEY,
    profile TEXT NOT NULL -- JSON
) STRICT;
