//! What only scans and usage together can tell. Each insight is a pure function of [`Facts`] in a file
//! of its own, and stays silent on too little data.

mod calls_stopped;
mod errors_rose;
mod facts;
mod never_called;
mod never_scanned;
mod priorities;

use farol_crawler::Report;
use farol_store::Site;
use farol_store::usage::{Dimension, Grain};
use jiff::{Timestamp, ToSpan};
use serde::Serialize;
use utoipa::ToSchema;

pub(crate) use self::errors_rose::{MIN_CALLS_FOR_A_RATE, MIN_RISE, clear_rise};
use self::facts::{DAYS_READ, Facts};
pub use self::priorities::Priority;
use crate::usage::{Range, by_name};
use crate::{Caller, Result, Role, Service};

#[derive(Clone, Debug, Default, Serialize, ToSchema)]
pub struct Insights {
    /// The most pressing first.
    pub insights: Vec<Insight>,
    /// The latest scan's findings, with those that affect the most calls first.
    pub priorities: Vec<Priority>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Insight {
    pub kind: InsightKind,
    pub tool: Option<String>,
    pub title: String,
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum InsightKind {
    CallsStopped,
    ErrorsRose,
    NeverScanned,
    NeverCalled,
}

impl Service {
    pub async fn insights(&self, caller: &Caller, site: &str) -> Result<Insights> {
        let site = self.site_for(caller, site, Role::Viewer).await?;
        self.draw_insights(&site, self.latest_report(&site).await?.as_deref(), self.clock.now()).await
    }

    pub(crate) async fn draw_insights(
        &self,
        site: &Site,
        report: Option<&Report>,
        now: Timestamp,
    ) -> Result<Insights> {
        let Some(report) = report else { return Ok(Insights::default()) };
        let zone = site.zone();
        let today = zone.to_datetime(now).date();
        let days = Range::days(today - DAYS_READ.days(), today, &zone).spans(Grain::Day);
        let (tool_rows, client_rows) = tokio::try_join!(
            self.rows(site, Dimension::Tool, None, days.clone()),
            self.rows(site, Dimension::Client, None, days)
        )?;
        let versions = self.database.tool_versions(&site.id).await?;

        let facts = Facts {
            report,
            versions: versions.chunk_by(|a, b| a.name == b.name).map(|all| (&*all[0].name, all)).collect(),
            by_tool: by_name(&tool_rows),
            by_client: &client_rows,
            zone,
            today,
        };
        let insights = (calls_stopped::find(&facts).into_iter())
            .chain(errors_rose::find(&facts))
            .chain(never_scanned::find(&facts))
            .chain(never_called::find(&facts));
        Ok(Insights { insights: insights.collect(), priorities: priorities::rank(&facts) })
    }
}
