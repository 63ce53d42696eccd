use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::columns::JsonText;
use crate::{Database, Digest, Result, UnixTime};

/// What a key may do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Scope {
    /// Read usage, scans and settings.
    Read,
    /// Send events from a server.
    Ingest,
    /// Read, add sites, change settings and start scans.
    Write,
    /// All that an owner can: also delete and share sites, and manage the team.
    Admin,
}

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct ApiKey {
    pub id: String,
    pub team_id: String,
    /// The one site that the key is for, or none for every site of the team.
    pub site_id: Option<String>,
    pub name: String,
    #[sqlx(try_from = "JsonText")]
    pub scopes: Vec<Scope>,
    pub digest: Digest,
    pub created_at: UnixTime,
}

impl Database {
    pub async fn insert_key(&self, key: &ApiKey) -> Result<()> {
        sqlx::query(
            "INSERT INTO api_keys (id, team_id, site_id, name, scopes, digest, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7)",
        )
        .bind(&key.id)
        .bind(&key.team_id)
        .bind(&key.site_id)
        .bind(&key.name)
        .bind(JsonText::of(&key.scopes))
        .bind(&key.digest)
        .bind(key.created_at)
        .execute(&self.pool)
        .await?;
        self.revise();
        Ok(())
    }

    pub async fn key(&self, digest: &Digest) -> Result<Option<ApiKey>> {
        let query = sqlx::query_as("SELECT * FROM api_keys WHERE digest = $1");
        Ok(query.bind(digest).fetch_optional(&self.pool).await?)
    }

    pub async fn team_keys(&self, team_id: &str) -> Result<Vec<ApiKey>> {
        let query = sqlx::query_as("SELECT * FROM api_keys WHERE team_id = $1 ORDER BY created_at, id");
        Ok(query.bind(team_id).fetch_all(&self.pool).await?)
    }

    /// The keys for the whole team, and those for this one site of it.
    pub async fn keys_covering(&self, team_id: &str, site_id: Option<&str>) -> Result<Vec<ApiKey>> {
        let query = sqlx::query_as(
            "SELECT * FROM api_keys WHERE team_id = $1 AND site_id IS NULL UNION ALL SELECT * FROM api_keys WHERE site_id = $2",
        );
        Ok(query.bind(team_id).bind(site_id).fetch_all(&self.pool).await?)
    }

    /// Returns whether the team had such a key.
    pub async fn delete_key(&self, team_id: &str, id: &str) -> Result<bool> {
        let query = sqlx::query("DELETE FROM api_keys WHERE team_id = $1 AND id = $2");
        let deleted = query.bind(team_id).bind(id).execute(&self.pool).await?.rows_affected();
        self.revise();
        Ok(deleted > 0)
    }
}
