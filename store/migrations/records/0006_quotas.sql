-- The operator's limits. NULL: as the default says, or none.
CREATE TABLE quotas (
    team_id TEXT PRIMARY KEY, -- empty for the default
    sites   BIGINT,
    pages   BIGINT, -- per scan
    scans   BIGINT, -- per month
    events  BIGINT  -- per month
);

CREATE TABLE team_scans (
    team_id TEXT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    month   TEXT NOT NULL, -- in UTC, as 2027-01
    scans   BIGINT NOT NULL,
    PRIMARY KEY (team_id, month)
);

-- Set while the site's team has used up its events.
ALTER TABLE sites ADD COLUMN paused_at BIGINT;
