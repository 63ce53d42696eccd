//! Alerts: once when a problem starts, and once when it ends.
//!
//! Each kind of problem is a pure function from what is open and what is seen to what is open now, as a
//! set of subjects: tools, thresholds or grades. A subject that joins the set is news, and so is one that leaves.

mod errors;
mod notice;
mod scans;
mod token;

use std::collections::{BTreeMap, BTreeSet};

use farol_store::usage::{Dimension, Grain, Row, Span};
use jiff::{SignedDuration, ToSpan};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

pub(crate) use self::token::last_token;
use super::Sight;
use crate::readiness::TEST_TOOL;
use crate::usage::Range;
use crate::{Result, Service};

/// The news about one site at one time.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Alerts {
    pub site_id: String,
    pub site: String,
    /// The site's page in the dashboard.
    pub link: String,
    pub alerts: Vec<Alert>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Alert {
    pub kind: AlertKind,
    /// False for the end of a problem, and for good news.
    pub is_problem: bool,
    pub title: String,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum AlertKind {
    SiteUnreadable,
    ToolsLost,
    TokenExpiring,
    GradeDropped,
    BeaconGone,
    ErrorsJumped,
    FirstCall,
}

type Subjects = BTreeSet<String>;
/// A title and a detail.
type Words = (String, String);

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// The scan that the next one is compared with.
    baseline_scan: Option<String>,
    open: BTreeMap<AlertKind, Subjects>,
    /// For each tool whose errors jumped, its rate before.
    usual_error_rates: BTreeMap<String, f64>,
    has_been_called: bool,
}

/// Collects what changes as each kind of problem is looked at.
struct News<'a> {
    open: &'a mut BTreeMap<AlertKind, Subjects>,
    alerts: Vec<Alert>,
}

impl News<'_> {
    fn open(&self, kind: AlertKind) -> Subjects {
        self.open.get(&kind).cloned().unwrap_or_default()
    }

    fn update(
        &mut self,
        kind: AlertKind,
        now: Subjects,
        started: impl FnOnce(Subjects) -> Words,
        ended: impl FnOnce(Subjects) -> Words,
    ) {
        let before = self.open(kind);
        let (new, gone) = (&now - &before, &before - &now);
        if !new.is_empty() {
            self.tell(kind, true, started(new));
        }
        if !gone.is_empty() {
            self.tell(kind, false, ended(gone));
        }
        self.open.insert(kind, now);
    }

    /// For a problem that has no subjects, and is simply there or not.
    fn set(&mut self, kind: AlertKind, is_open: bool, started: Words, ended: Words) {
        self.update(kind, is_open.then(String::new).into_iter().collect(), |_| started, |_| ended);
    }

    fn tell(&mut self, kind: AlertKind, is_problem: bool, (title, detail): Words) {
        self.alerts.push(Alert { kind, is_problem, title, detail });
    }
}

impl Service {
    pub(super) async fn raise_alerts(&self, sight: &Sight, memory: &mut Memory) -> Result<Option<Alerts>> {
        let Sight { site, now, scans, report } = sight;
        let mut news = News { open: &mut memory.open, alerts: Vec::new() };
        scans::check_readable(sight, &mut news);
        if let Some((scan, report)) = scans.iter().find(|scan| scan.pages > 0).zip(report.as_ref())
            && let Some(baseline) =
                memory.baseline_scan.replace(scan.id.clone()).filter(|baseline| *baseline != scan.id)
            && let Some(before) = self.stored_report(site, &baseline).await?
        {
            scans::compare(&before, report, site, &self.base_url, &mut news);
        }
        if let Some(report) = report {
            token::check(report, *now, &mut news);
        }

        // Trouble with the counts must not silence what scans have to say.
        if let Ok([recent, usual]) = self.recent_and_usual_calls(sight).await {
            errors::check(&recent, &usual, &mut memory.usual_error_rates, &mut news);
        }
        if !memory.has_been_called
            && let Ok(Some(tool)) = self.first_called_tool(sight).await
        {
            memory.has_been_called = true;
            let detail =
                format!("An agent has called {tool}. From here on, the dashboard shows each tool's use.");
            news.tell(AlertKind::FirstCall, false, ("The first tool call has arrived".into(), detail));
        }

        let mut alerts = news.alerts;
        alerts.sort_by_key(|alert| (!alert.is_problem, alert.kind));
        let link = self.site_link(site);
        Ok((!alerts.is_empty()).then(|| Alerts {
            site_id: site.id.clone(),
            site: site.name().into(),
            link,
            alerts,
        }))
    }

    /// Each tool's calls in the last 24 hours, and in the seven whole days before them.
    async fn recent_and_usual_calls(&self, Sight { site, now, .. }: &Sight) -> Result<[Vec<Row>; 2]> {
        let (zone, now) = (site.zone(), *now);
        let start = (now - SignedDuration::from_hours(24)).to_zoned(zone.clone());
        let recent = Range::covering(&start, &now.to_zoned(zone.clone()), now);
        let usual = Range::days(start.date() - 7.days(), start.date() - 1.day(), &zone);
        let [recent, usual] =
            [recent, usual].map(|range| self.rows(site, Dimension::Tool, None, range.spans(Grain::Day)));
        Ok(tokio::try_join!(recent, usual)?.into())
    }

    async fn first_called_tool(&self, sight: &Sight) -> Result<Option<String>> {
        let rows = self.rows(&sight.site, Dimension::Tool, None, vec![Span::ALL_TIME]).await?;
        Ok(rows
            .into_iter()
            .filter(|row| row.name != TEST_TOOL)
            .max_by_key(|row| row.totals.calls())
            .map(|row| row.name))
    }
}
