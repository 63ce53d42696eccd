//! Work that repeats for as long as a scheduler runs.

use std::time::Duration;

use farol_store::repeat;
use futures_util::FutureExt;
use tokio::sync::watch;
use tokio_cron_scheduler::{Job, JobScheduler, JobSchedulerError};

use crate::Service;

/// Ticks carry no meaning of their own: what is due is worked out from the database, in each site's zone.
const TICK: &str = "*/2 * * * * *";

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
}
