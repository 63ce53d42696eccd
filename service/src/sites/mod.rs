//! Sites and their settings.

mod settings;

use farol_store::{OPERATOR_TEAM, Scope, Site, new_id, new_secret};

pub use self::settings::SettingsChange;
use crate::{Result, Service};

impl Service {
    /// The operator's way in: a site that counts as verified, and a key that can do everything with it.
    pub async fn add_site_as_operator(
        &self,
        address: &str,
        change: SettingsChange,
    ) -> Result<(Site, String)> {
        let mut site = self.new_site(OPERATOR_TEAM, address, change)?;
        site.verified_at = Some(site.created_at);
        self.database.insert_site(&site).await?;
        let scopes = vec![Scope::Read, Scope::Ingest, Scope::Write];
        let key = self.issue_key(&site.team_id, Some(&site.id), "Made by farol site add", scopes).await?;
        Ok((site, key))
    }

    fn new_site(&self, team_id: &str, address: &str, change: SettingsChange) -> Result<Site> {
        let url = settings::parse_address("url", address)?;
        Ok(Site {
            id: new_id(),
            team_id: team_id.into(),
            settings: change.apply(settings::defaults(&url))?,
            url: url.into(),
            scanned_tools: Vec::new(),
            scan_secret: new_secret(),
            share_token: None,
            verified_at: None,
            created_at: self.clock.now().into(),
        })
    }
}
