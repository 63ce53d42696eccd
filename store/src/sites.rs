use jiff::tz::TimeZone;
use serde::Serialize;
use sqlx::types::Json;
use utoipa::ToSchema;

use crate::{Database, Result, UnixTime};

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Site {
    pub id: String,
    pub team_id: String,
    /// The home page.
    pub url: String,
    #[sqlx(flatten)]
    pub settings: SiteSettings,
    /// Every tool name that a scan has seen. Calls to these are counted under their full name.
    #[sqlx(json)]
    pub scanned_tools: Vec<String>,
    /// Sent with the owner's scans, so that a bot wall can let them through.
    pub scan_secret: String,
    /// Whoever has this may read the site's pages.
    pub share_token: Option<String>,
    pub verified_at: Option<UnixTime>,
    pub created_at: UnixTime,
}

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema, sqlx::FromRow)]
pub struct SiteSettings {
    /// Where browsers may send events from. `https://*.example.com` stands for every subdomain.
    #[sqlx(json)]
    pub origins: Vec<String>,
    /// The patterns that the snippet lists, such as `/teas/*`.
    #[sqlx(json)]
    pub page_patterns: Vec<String>,
    /// An IANA name. Days and months are counted in this zone.
    pub time_zone: String,
    /// How many whole months of counts are kept, besides the current one.
    pub retention_months: i64,
    /// Rules whose findings are hidden.
    #[sqlx(json)]
    pub ignored_rules: Vec<String>,
}

impl SiteSettings {
    pub fn accepts_origin(&self, origin: &str) -> bool {
        self.origins.iter().any(|allowed| match allowed.split_once('*') {
            Some((scheme, domain)) => origin.starts_with(scheme) && origin.ends_with(domain),
            None => allowed == origin,
        })
    }
}

impl Site {
    pub fn zone(&self) -> TimeZone {
        // The name was checked when it was set, but the system's list of zones may have shrunk since.
        TimeZone::get(&self.settings.time_zone).unwrap_or(TimeZone::UTC)
    }

    /// The address as people say it: `example.com`, `example.com/shop`.
    pub fn name(&self) -> &str {
        self.url.split_once("://").map_or(&*self.url, |(_, rest)| rest).trim_end_matches('/')
    }
}

impl Database {
    pub async fn insert_site(&self, site: &Site) -> Result<()> {
        sqlx::query(
            "INSERT INTO sites (id, team_id, url, origins, page_patterns, time_zone, retention_months,
                                ignored_rules, scan_secret, verified_at, created_at)
             VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)",
        )
        .bind(&site.id)
        .bind(&site.team_id)
        .bind(&site.url)
        .bind(Json(&site.settings.origins))
        .bind(Json(&site.settings.page_patterns))
        .bind(&site.settings.time_zone)
        .bind(site.settings.retention_months)
        .bind(Json(&site.settings.ignored_rules))
        .bind(&site.scan_secret)
        .bind(site.verified_at)
        .bind(site.created_at)
        .execute(&self.pool)
        .await?;
        Ok(())
    }

    pub async fn site(&self, id: &str) -> Result<Option<Site>> {
        Ok(sqlx::query_as("SELECT * FROM sites WHERE id = $1").bind(id).fetch_optional(&self.pool).await?)
    }

    pub async fn shared_site(&self, token: &str) -> Result<Option<Site>> {
        let query = sqlx::query_as("SELECT * FROM sites WHERE share_token = $1");
        Ok(query.bind(token).fetch_optional(&self.pool).await?)
    }

    pub async fn team_sites(&self, team_id: &str) -> Result<Vec<Site>> {
        let query = sqlx::query_as("SELECT * FROM sites WHERE team_id = $1 ORDER BY url, id");
        Ok(query.bind(team_id).fetch_all(&self.pool).await?)
    }

    /// Up to `limit` sites whose id comes after `after`, in order, for walking over all of them.
    pub async fn sites_after(&self, after: &str, limit: i64) -> Result<Vec<Site>> {
        let query = sqlx::query_as("SELECT * FROM sites WHERE id > $1 ORDER BY id LIMIT $2");
        Ok(query.bind(after).bind(limit).fetch_all(&self.pool).await?)
    }

    pub async fn update_site_settings(&self, id: &str, settings: &SiteSettings) -> Result<()> {
        sqlx::query(
            "UPDATE sites SET origins = $2, page_patterns = $3, time_zone = $4, retention_months = $5,
                              ignored_rules = $6
             WHERE id = $1",
        )
        .bind(id)
        .bind(Json(&settings.origins))
        .bind(Json(&settings.page_patterns))
        .bind(&settings.time_zone)
        .bind(settings.retention_months)
        .bind(Json(&settings.ignored_rules))
        .execute(&self.pool)
        .await?;
        self.revise();
        Ok(())
    }

    pub async fn set_share_token(&self, id: &str, token: Option<&str>) -> Result<()> {
        sqlx::query("UPDATE sites SET share_token = $2 WHERE id = $1")
            .bind(id)
            .bind(token)
            .execute(&self.pool)
            .await?;
        Ok(())
    }

    /// Deletes the site with all its records, and leaves its id for the sweep of usage counts.
    pub async fn delete_site(&self, id: &str) -> Result<()> {
        let mut transaction = self.begin().await?;
        sqlx::query("DELETE FROM sites WHERE id = $1").bind(id).execute(&mut *transaction).await?;
        sqlx::query("INSERT INTO deleted_sites (id) VALUES ($1) ON CONFLICT DO NOTHING")
            .bind(id)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        self.revise();
        self.forget_deleted().await
    }

    pub async fn deleted_site_ids(&self) -> Result<Vec<String>> {
        Ok(sqlx::query_scalar("SELECT id FROM deleted_sites").fetch_all(&self.pool).await?)
    }
}
