-- A delivery that has been tried has its own id as its occasion, so that later reports open another.
UPDATE deliveries SET occasion = id WHERE status <> 'pending' OR attempts > 0;

DROP INDEX api_keys_by_team;
CREATE INDEX api_keys_by_team ON api_keys (team_id, site_id);
CREATE INDEX api_keys_by_site ON api_keys (site_id);
CREATE INDEX sites_by_address ON sites (team_id, url, id);
DROP INDEX sites_by_team;

-- Scans of unverified sites in the current hour. It outlasts a deleted site, and so holds no name.
CREATE TABLE host_scans (
    host_digest TEXT NOT NULL,
    hour        BIGINT NOT NULL, -- since the Unix epoch
    scans       BIGINT NOT NULL,
    PRIMARY KEY (hour, host_digest)
);
