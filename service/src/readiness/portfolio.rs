//! All of someone's sites, a line each.

use farol_store::{ScanSummary, Site};
use futures_util::{StreamExt, TryStreamExt, stream};
use serde::Serialize;
use utoipa::ToSchema;

use super::{BeaconStatus, install};
use crate::sites::SiteInfo;
use crate::usage::{RangeRequest, Stats, Steps};
use crate::{Caller, Result, Service};

const SITES_AT_ONCE: usize = 8;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct SiteSummary {
    #[serde(flatten)]
    pub site: SiteInfo,
    pub totals: Stats,
    pub previous: Stats,
    /// The calls in each step of the range.
    pub sparkline: Vec<u64>,
    pub latest_scan: Option<ScanSummary>,
    pub beacon: BeaconStatus,
}

impl Service {
    /// Each site's range is read in its own time zone.
    pub async fn portfolio(&self, caller: &Caller, range: &RangeRequest) -> Result<Vec<SiteSummary>> {
        let sites = stream::iter(self.sites_for(caller).await?);
        sites.map(|site| self.summarize(caller, site, range)).buffered(SITES_AT_ONCE).try_collect().await
    }

    async fn summarize(&self, caller: &Caller, site: Site, range: &RangeRequest) -> Result<SiteSummary> {
        let now = self.clock.now();
        let steps = Steps::new(&range.resolve(&site.zone(), now)?, None, now)?;
        let trend = self.measure(&site, None, &steps).await?.trend;
        Ok(SiteSummary {
            sparkline: trend.series.points.iter().map(|point| point.stats.calls).collect(),
            totals: trend.totals,
            previous: trend.previous,
            latest_scan: self.database.site_scans(&site.id, Some(1)).await?.pop(),
            beacon: install::check(self.latest_report(&site).await?.as_ref(), &site, &self.base_url).status,
            site: self.describe_site(caller, &site),
        })
    }
}
