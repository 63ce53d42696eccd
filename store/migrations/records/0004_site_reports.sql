-- The finished scans of each site.
CREATE TABLE site_reports (
    id         TEXT PRIMARY KEY,
    site_id    TEXT NOT NULL REFERENCES sites (id) ON DELETE CASCADE,
    number     BIGINT NOT NULL, -- counts the site's scans from 1
    scanned_at BIGINT NOT NULL,
    pages      BIGINT NOT NULL, -- 0: the site could not be read
    score      BIGINT,
    grade      TEXT,
    headline   TEXT NOT NULL,
    report     TEXT NOT NULL,   -- JSON, as the API gives it
    UNIQUE (site_id, number)
);

-- Each definition that a tool has had, and the first and last scan that saw it.
CREATE TABLE tool_versions (
    site_id    TEXT NOT NULL REFERENCES sites (id) ON DELETE CASCADE,
    name       TEXT NOT NULL,
    number     BIGINT NOT NULL, -- counts the tool's definitions from 1
    definition TEXT NOT NULL,   -- JSON
    first_seen BIGINT NOT NULL,
    last_seen  BIGINT NOT NULL,
    PRIMARY KEY (site_id, name, number)
);
