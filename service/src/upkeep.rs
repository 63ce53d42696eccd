//! Work that repeats for as long as the server runs.

use std::time::Duration;

use farol_store::repeat;
use farol_store::usage::Cutoff;

use crate::Service;

const SITES_AT_A_TIME: i64 = 1000;

impl Service {
    /// The background work. Poll it for as long as the service is in use.
    pub async fn keep_up(&self) {
        repeat("Deleting expired data", Duration::from_hours(1), || self.sweep()).await;
    }

    /// Deletes what has expired, and counts that arrived late for a deleted site.
    pub async fn sweep(&self) -> farol_store::Result<()> {
        self.database.delete_expired_sessions(self.now()).await?;
        self.database.delete_expired_tickets(self.now()).await?;
        self.delete_expired_scans().await?;
        let deleted = self.database.deleted_site_ids().await?;
        self.usage.sweep(deleted.iter().map(|id| Cutoff::everything(id)).collect()).await?;

        let now = self.clock.now();
        let mut after = String::new();
        loop {
            let sites = self.database.sites_after(&after, SITES_AT_A_TIME).await?;
            let Some(last) = sites.last() else { return Ok(()) };
            after.clone_from(&last.id);
            let cutoffs = sites
                .iter()
                .map(|site| Cutoff::retaining(&site.id, site.settings.retention_months, now, &site.zone()));
            self.usage.sweep(cutoffs.collect()).await?;
        }
    }
}
