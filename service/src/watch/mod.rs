//! The scheduler. Each site gets a turn every hour, and sooner when something is due or has happened.
//! A turn asks for a scan, raises alerts and makes the weekly report, as needed.
//!
//! Turns are claimed and finished in the database, so any number of schedulers can run, and what came due
//! while none ran is done once.

pub(crate) mod alerts;
mod schedule;

use std::sync::Arc;

use farol_crawler::Report;
use farol_store::{ScanSummary, Site, TurnOutcome, Watch};
use futures_util::{StreamExt, stream};
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

pub use self::alerts::{Alert, AlertKind, Alerts};
pub(crate) use self::schedule::Schedule;
use crate::{Result, Service, json};

const TURN_EVERY: SignedDuration = SignedDuration::from_hours(1);
/// Also the pause before a turn that failed is tried again.
const LEASE: SignedDuration = SignedDuration::from_mins(5);
const SITES_PER_CLAIM: i64 = 100;
const SITES_AT_ONCE: usize = 4;
const RETRY_SCAN_AFTER: SignedDuration = SignedDuration::from_hours(1);
/// How many failed scans in a row make a site count as down.
const SCAN_ATTEMPTS: usize = 3;
/// How long a report waits for its scan.
const SCAN_PATIENCE: SignedDuration = SignedDuration::from_hours(1);

/// What the scheduler keeps about a site between turns. It is stored: add fields with a default.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Memory {
    scan_requested_at: Option<Timestamp>,
    reported_week: Option<Date>,
    alerts: alerts::Memory,
}

/// A site as a turn finds it.
pub(crate) struct Sight {
    pub site: Site,
    pub now: Timestamp,
    /// The last few, the newest first.
    pub scans: Vec<ScanSummary>,
    pub report: Option<Arc<Report>>,
}

impl Sight {
    fn failed_scans(&self) -> usize {
        self.scans.iter().take_while(|scan| scan.pages == 0).count()
    }

    /// The latest time at which a scan became necessary.
    fn scan_due(&self, schedule: &Schedule) -> Timestamp {
        let is_retrying = (1..SCAN_ATTEMPTS).contains(&self.failed_scans());
        let retry = is_retrying.then(|| self.scans[0].scanned_at.timestamp() + RETRY_SCAN_AFTER);
        // When the token runs out, only a scan can tell whether it was renewed.
        let expiry = self.report.as_deref().and_then(alerts::last_token).map(|(claims, _)| claims.expires);
        [retry, expiry]
            .into_iter()
            .flatten()
            .filter(|&time| time <= self.now)
            .fold(schedule.scan_time(self.now), Ord::max)
    }
}

impl Service {
    /// Gives a turn to every site that is due one.
    pub async fn take_turns(&self) -> farol_store::Result<()> {
        loop {
            let now = self.clock.now();
            let watches =
                self.database.claim_watches(now.into(), (now + LEASE).into(), SITES_PER_CLAIM).await?;
            if watches.is_empty() {
                return Ok(());
            }
            // A turn that fails has logged why, and holds up no other.
            let turns =
                stream::iter(watches).map(|watch| self.take_turn(watch)).buffer_unordered(SITES_AT_ONCE);
            let outcomes: Vec<_> = turns.filter_map(async |outcome| outcome.ok().flatten()).collect().await;
            self.database.finish_turns(&outcomes, self.now()).await?;
        }
    }

    async fn take_turn(&self, mut watch: Watch) -> Result<Option<TurnOutcome>> {
        let Some(site) = self.database.site(&watch.site_id).await? else { return Ok(None) };
        let mut memory: Memory = json::read(&watch.memory)?;
        let schedule = Schedule::of(&site);
        let is_scanning = self.database.is_scanning(&site.id).await?;
        let sight = self.sight(site).await?;
        let Sight { site, now, .. } = &sight;

        let last_scan =
            sight.scans.first().map(|scan| scan.scanned_at.timestamp()).max(memory.scan_requested_at);
        let needs_scan = site.verified_at.is_some() && last_scan < Some(sight.scan_due(&schedule));
        if needs_scan {
            self.queue_site_scan(site).await?;
            memory.scan_requested_at = Some(*now);
        }
        let alerts = self.raise_alerts(&sight, &mut memory.alerts).await?;

        let week = schedule.due_week(*now);
        let owes_report = memory.reported_week < Some(week) && week >= schedule.first_week;
        let waits_for_scan =
            (needs_scan || is_scanning) && memory.scan_requested_at > Some(*now - SCAN_PATIENCE);
        let mut next_due = (*now + TURN_EVERY).min(schedule.report_time(week + 1.week()));
        let mut report = None;
        if owes_report && !waits_for_scan {
            match self.build_weekly_report(&sight, week).await {
                Ok(built) => {
                    report = Some((week.to_string(), json::write(&built)));
                    memory.reported_week = Some(week);
                }
                // The counts are out of reach. The alerts need not wait for them.
                Err(_) => next_due = *now + LEASE,
            }
        }

        watch.memory = json::write(&memory);
        let next_due = next_due.into();
        Ok(Some(TurnOutcome { watch, next_due, alerts: alerts.as_ref().map(json::write), report }))
    }

    pub(crate) async fn sight(&self, site: Site) -> Result<Sight> {
        let scans = self.database.site_scans(&site.id, Some(SCAN_ATTEMPTS as i64)).await?;
        let report = match scans.iter().find(|scan| scan.pages > 0) {
            Some(scan) => self.stored_report(&site, &scan.id).await?,
            None => self.latest_report(&site).await?,
        };
        Ok(Sight { site, now: self.clock.now(), scans, report })
    }
}
