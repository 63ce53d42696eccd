CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    email         TEXT NOT NULL UNIQUE, -- in lower case
    password_hash TEXT,                 -- NULL: named by the operator, and yet to choose one
    confirmed_at  BIGINT,
    created_at    BIGINT NOT NULL
);

CREATE TABLE sessions (
    digest     TEXT PRIMARY KEY,
    user_id    TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE memberships (
    team_id TEXT NOT NULL REFERENCES teams (id) ON DELETE CASCADE,
    user_id TEXT NOT NULL REFERENCES users (id) ON DELETE CASCADE,
    role    TEXT NOT NULL,
    site_id TEXT REFERENCES sites (id) ON DELETE CASCADE, -- NULL: every site of the team
    PRIMARY KEY (team_id, user_id)
);
CREATE INDEX memberships_by_user ON memberships (user_id);

-- One-time links. An invitation also says what it grants.
CREATE TABLE tickets (
    digest     TEXT PRIMARY KEY,
    purpose    TEXT NOT NULL,
    email      TEXT NOT NULL, -- empty for the link that makes the first account
    team_id    TEXT REFERENCES teams (id) ON DELETE CASCADE,
    role       TEXT,
    site_id    TEXT REFERENCES sites (id) ON DELETE CASCADE,
    expires_at BIGINT NOT NULL
);
CREATE INDEX tickets_by_email ON tickets (email);
CREATE INDEX tickets_by_team ON tickets (team_id);
