//! API keys.

use farol_store::{ApiKey, Digest, Scope, new_id, new_secret};

use crate::{Caller, Error, Result, Service};

impl Service {
    pub async fn caller_with_key(&self, secret: &str) -> Result<Caller> {
        self.database.key(&Digest::of(secret)).await?.map(Caller::Key).ok_or(Error::Unauthenticated)
    }

    /// Returns the secret, which can't be had again.
    pub(crate) async fn issue_key(
        &self,
        team_id: &str,
        site_id: Option<&str>,
        name: &str,
        scopes: Vec<Scope>,
    ) -> Result<String> {
        let secret = format!("farol_{}", new_secret());
        let key = ApiKey {
            id: new_id(),
            team_id: team_id.into(),
            site_id: site_id.map(Into::into),
            name: name.into(),
            scopes,
            digest: Digest::of(&secret),
            created_at: self.clock.now().into(),
        };
        self.database.insert_key(&key).await?;
        Ok(secret)
    }
}
