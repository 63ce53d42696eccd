//! The weekly report on one site. A week runs from Monday to Sunday in the site's time zone.

mod build;
mod digest;

use farol_store::Role;
use jiff::ToSpan;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub use self::digest::Digest;
use crate::readiness::BeaconStatus;
use crate::usage::{NamedUsage, Stats};
use crate::watch::Schedule;
use crate::{Caller, Error, Result, Service, json};

/// Reports are stored in this form: add fields with a default, and never rename one.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct WeeklyReport {
    pub site_id: String,
    pub site: String,
    /// The same week in the dashboard.
    pub link: String,
    /// The week's Monday.
    #[schema(value_type = String, format = Date)]
    pub week: Date,
    pub totals: Stats,
    /// The week before.
    pub previous: Stats,
    /// Those with calls in either week, the busiest first.
    pub tools: Vec<WeeklyTool>,
    /// Null if no scan has read the site.
    pub scan: Option<WeeklyScan>,
    /// Why the newest scan failed, if it did. `scan` is then an older one.
    pub scan_failure: Option<String>,
    pub beacon: BeaconStatus,
    /// The things most worth doing, at most three.
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct WeeklyTool {
    #[serde(flatten)]
    pub usage: NamedUsage,
    pub previous: Stats,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct WeeklyScan {
    pub headline: String,
    pub grade: Option<String>,
    pub score: Option<u8>,
    /// Since the scan of a week before. Null if the two can't be compared.
    pub score_change: Option<i16>,
    /// Negative once the trial token has expired. Null if the site has none.
    pub token_days_left: Option<i64>,
    pub tools_added: Vec<String>,
    pub tools_lost: Vec<String>,
    pub tools_changed: Vec<String>,
    /// By their messages.
    pub findings_new: Vec<String>,
    pub findings_fixed: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Action {
    pub title: String,
    pub detail: String,
}

pub(crate) fn monday_of(day: Date) -> Date {
    day - i64::from(day.weekday().to_monday_zero_offset()).days()
}

impl Service {
    /// The report on the week that holds `day`, as it was sent or else as it would be. By default that is the
    /// last whole week, or this one for a site that is newer.
    pub async fn weekly_report(
        &self,
        caller: &Caller,
        site: &str,
        day: Option<Date>,
    ) -> Result<WeeklyReport> {
        let site = self.site_for(caller, site, Role::Viewer).await?;
        let today = site.zone().to_datetime(self.clock.now()).date();
        let day = day.unwrap_or((today - 1.week()).max(Schedule::of(&site).first_week));
        if day.year() < 2000 || day >= monday_of(today) + 1.week() {
            return Err(Error::invalid("week_of", "Choose a day of this week or an earlier one."));
        }
        match self.database.weekly_report(&site.id, &monday_of(day).to_string()).await? {
            Some(stored) => json::read(&stored),
            None => self.build_weekly_report(&self.sight(site).await?, monday_of(day)).await,
        }
    }

    /// The Mondays of the weeks whose reports were sent, the newest first.
    pub async fn reported_weeks(&self, caller: &Caller, site: &str) -> Result<Vec<Date>> {
        self.site_for(caller, site, Role::Viewer).await?;
        Ok(self.database.reported_weeks(site).await?.iter().filter_map(|week| week.parse().ok()).collect())
    }
}
