//! Deleting what is no longer to be kept.

use farol_store::usage::Cutoff;
use jiff::{SignedDuration, ToSpan};

use crate::Service;

const SITES_AT_A_TIME: i64 = 1000;
const DELIVERIES_KEPT: SignedDuration = SignedDuration::from_hours(90 * 24);

impl Service {
    /// Deletes what has expired, and counts that arrived late for a deleted site.
    pub async fn sweep(&self) -> farol_store::Result<()> {
        let now = self.clock.now();
        self.database.delete_expired_sessions(self.now()).await?;
        self.database.delete_expired_tickets(self.now()).await?;
        self.database.delete_deliveries_before((now - DELIVERIES_KEPT).into()).await?;
        self.delete_expired_scans().await?;
        self.sweep_deleted_sites().await?;

        let mut after = String::new();
        loop {
            let sites = self.database.sites_after(&after, SITES_AT_A_TIME).await?;
            let Some(last) = sites.last() else { return Ok(()) };
            after.clone_from(&last.id);
            let mut cutoffs = Vec::new();
            for site in &sites {
                let (zone, months) = (site.zone(), site.settings.retention_months);
                let first_day = zone.to_datetime(now).date().first_of_month() - months.months();
                self.database.delete_weekly_reports_before(&site.id, &first_day.to_string()).await?;
                cutoffs.push(Cutoff::retaining(&site.id, first_day, now));
            }
            self.usage.sweep(cutoffs).await?;
        }
    }

    async fn sweep_deleted_sites(&self) -> farol_store::Result<()> {
        let deleted = self.database.deleted_site_ids().await?;
        self.usage.sweep(deleted.iter().map(|id| Cutoff::everything(id)).collect()).await
    }
}
