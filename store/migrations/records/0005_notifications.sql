-- When the scheduler next looks at each site, and what it remembers from the last time.
CREATE TABLE watches (
    site_id TEXT PRIMARY KEY REFERENCES sites (id) ON DELETE CASCADE,
    due_at  BIGINT NOT NULL,
    turn    BIGINT NOT NULL DEFAULT 0, -- goes up with each claim, so that only the latest claimant can finish
    memory  TEXT NOT NULL DEFAULT '{}' -- JSON
);
CREATE INDEX watches_by_due ON watches (due_at);

CREATE TABLE weekly_reports (
    site_id TEXT NOT NULL REFERENCES sites (id) ON DELETE CASCADE,
    week    TEXT NOT NULL, -- its Monday, as 2027-01-04
    report  TEXT NOT NULL, -- JSON
    PRIMARY KEY (site_id, week)
);

-- People outside the team who get a site's mail.
CREATE TABLE site_recipients (
    site_id      TEXT NOT NULL REFERENCES sites (id) ON DELETE CASCADE,
    email        TEXT NOT NULL,
    confirmed_at BIGINT,
    PRIMARY KEY (site_id, email)
);
CREATE INDEX site_recipients_by_email ON site_recipients (email);

-- Every confirmed address that may hear about each site. An address can be in it twice.
CREATE VIEW audience AS
    SELECT sites.id AS site_id, users.email FROM sites
    JOIN memberships ON memberships.team_id = sites.team_id AND coalesce(memberships.site_id, sites.id) = sites.id
    JOIN users ON users.id = memberships.user_id AND users.confirmed_at IS NOT NULL
    UNION ALL
    SELECT site_id, email FROM site_recipients WHERE confirmed_at IS NOT NULL;

-- The token in an address's unsubscribe links.
CREATE TABLE mailboxes (
    email TEXT PRIMARY KEY,
    token TEXT NOT NULL UNIQUE
);

CREATE TABLE unsubscribed (
    email TEXT NOT NULL,
    topic TEXT NOT NULL,
    PRIMARY KEY (email, topic)
);

CREATE TABLE webhooks (
    id      TEXT PRIMARY KEY,
    site_id TEXT NOT NULL REFERENCES sites (id) ON DELETE CASCADE,
    url     TEXT NOT NULL,
    format  TEXT NOT NULL,
    secret  TEXT NOT NULL
);
CREATE INDEX webhooks_by_site ON webhooks (site_id);

-- One mail or one webhook request.
CREATE TABLE deliveries (
    id         TEXT PRIMARY KEY,
    recipient  TEXT NOT NULL, -- an e-mail address, or the webhook's id
    webhook_id TEXT REFERENCES webhooks (id) ON DELETE CASCADE,
    topic      TEXT NOT NULL,
    occasion   TEXT NOT NULL, -- a report's week, or a random id
    status     TEXT NOT NULL DEFAULT 'pending',
    attempts   BIGINT NOT NULL DEFAULT 0,
    error      TEXT,
    due_at     BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    UNIQUE (recipient, topic, occasion)
);
CREATE INDEX deliveries_by_due ON deliveries (due_at) WHERE status = 'pending';
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id);

-- What a delivery says about each site. A digest has many.
CREATE TABLE delivery_items (
    delivery_id TEXT NOT NULL REFERENCES deliveries (id) ON DELETE CASCADE,
    site_id     TEXT NOT NULL REFERENCES sites (id) ON DELETE CASCADE,
    body        TEXT NOT NULL, -- JSON
    PRIMARY KEY (delivery_id, site_id)
);
CREATE INDEX delivery_items_by_site ON delivery_items (site_id);
