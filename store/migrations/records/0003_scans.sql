-- The queue of scans, and their results.
CREATE TABLE scans (
    id          TEXT PRIMARY KEY,
    url         TEXT NOT NULL,
    host        TEXT NOT NULL,
    shared_url  TEXT,            -- set for an anonymous scan of a home page, which others may reuse
    site_id     TEXT REFERENCES sites (id) ON DELETE CASCADE, -- NULL: anonymous
    priority    BIGINT NOT NULL, -- the lowest goes first
    position    BIGINT NOT NULL, -- then the earliest, in microseconds
    status      TEXT NOT NULL,
    attempts    BIGINT NOT NULL DEFAULT 0,
    lease_until BIGINT NOT NULL DEFAULT 0,
    progress    TEXT NOT NULL DEFAULT '[]',
    created_at  BIGINT NOT NULL,
    finished_at BIGINT,
    score       BIGINT,
    grade       TEXT,
    changes     TEXT,
    report      TEXT
);
CREATE INDEX scans_in_turn ON scans (priority, position) WHERE finished_at IS NULL;
CREATE INDEX scans_by_shared_url ON scans (shared_url, position);
CREATE UNIQUE INDEX scans_waiting_once ON scans (shared_url) WHERE status = 'queued';
CREATE INDEX scans_by_site ON scans (site_id);
CREATE INDEX scans_by_age ON scans (finished_at);

-- Hosts that the operator keeps the scanner away from, with their subdomains.
CREATE TABLE blocked_hosts (
    host TEXT PRIMARY KEY
);
