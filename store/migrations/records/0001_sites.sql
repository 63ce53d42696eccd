-- Times are seconds since the Unix epoch. Lists are JSON arrays. Secrets are kept only as digests.

CREATE TABLE teams (
    id   TEXT PRIMARY KEY,
    name TEXT NOT NULL
);

-- Holds the sites that the operator adds. The first account becomes its owner.
INSERT INTO teams (id, name) VALUES ('operator', 'My team');

CREATE TABLE sites (
    id               TEXT PRIMARY KEY,
    team_id          TEXT NOT NULL REFERENCES teams (id),
    url              TEXT NOT NULL,
    origins          TEXT NOT NULL,
    page_patterns    TEXT NOT NULL,
    time_zone        TEXT NOT NULL,
    retention_months BIGINT NOT NULL,
    ignored_rules    TEXT NOT NULL,
    scan_frequency   TEXT NOT NULL,
    report_weekday   BIGINT NOT NULL,
    report_hour      BIGINT NOT NULL,
    scanned_tools    TEXT NOT NULL DEFAULT '[]',
    scan_secret      TEXT NOT NULL,
    share_token      TEXT UNIQUE,
    verified_at      BIGINT,
    created_at       BIGINT NOT NULL
);
CREATE INDEX sites_by_team ON sites (team_id);

-- The sweep removes counts that arrive late for these sites.
CREATE TABLE deleted_sites (
    id TEXT PRIMARY KEY
);

CREATE TABLE api_keys (
    id         TEXT PRIMARY KEY,
    team_id    TEXT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    site_id    TEXT REFERENCES sites (id) ON DELETE CASCADE, -- NULL: every site of the team
    name       TEXT NOT NULL,
    scopes     TEXT NOT NULL,
    digest     TEXT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL
);
CREATE INDEX api_keys_by_team ON api_keys (team_id);
