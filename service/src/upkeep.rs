//! Work that repeats for as long as a scheduler runs.

use std::time::Duration;

use farol_store::repeat;
use farol_store::usage::Cutoff;
use futures_util::FutureExt;
use jiff::{SignedDuration, ToSpan};
use tokio::sync::watch;
use tokio_cron_scheduler::{Job, JobScheduler, JobSchedulerError};

use crate::Service;

/// Ticks carry no meaning of their own: what is due is worked out from the database, in each site's zone.
const TICK: &str = "*/2 * * * * *";
const SITES_AT_A_TIME: i64 = 1000;
const DELIVERIES_KEPT: SignedDuration = SignedDuration::from_hours(90 * 24);

impl Service {
    /// Runs scheduled scans, alerts, reports, deliveries and the sweep, for as long as it is polled.
    pub async fn run_schedule(&self) -> Result<(), JobSchedulerError> {
        let (tick, ticks) = watch::channel(());
        let ticker = JobScheduler::new().await?;
        ticker.add(Job::new(TICK, move |_, _| tick.send_replace(()))?).await?;
        ticker.start().await?;
        let next_tick = || {
            let mut ticks = ticks.clone();
            ticks.mark_unchanged();
            async move { ticks.changed().await }
        };
        // Side by side, so that a slow mail server delays no site's turn.
        tokio::join!(
            repeat("Watching sites", Duration::ZERO, || next_tick().then(|_| self.take_turns())),
            repeat("Delivering reports and alerts", Duration::ZERO, || next_tick()
                .then(|_| self.deliver_due())),
            repeat("Checking quotas", Duration::from_mins(1), || self.enforce_event_quotas()),
            repeat("Deleting expired data", Duration::from_hours(1), || self.sweep()),
        );
        Ok(())
    }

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
