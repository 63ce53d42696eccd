//! The grade that a site's badge shows.

use farol_store::Priority;
use jiff::SignedDuration;

use super::parse_target;
use crate::{Result, Service, UnixTime};

/// Someone looking at a badge this old starts a new scan, so that a badge in use neither lies nor expires.
const STALE_AFTER: SignedDuration = SignedDuration::from_hours(7 * 24);

pub struct Badge {
    pub grade: String,
    pub score: i64,
}

impl Service {
    /// From the newest anonymous scan that read the home page at `host`.
    pub async fn badge(&self, host: &str) -> Result<Option<Badge>> {
        let mut scans = Vec::new();
        for scheme in ["https", "http"] {
            let Ok(target) = parse_target(&format!("{scheme}://{host}")) else { return Ok(None) };
            let scan = self.database.latest_shared_scan(target.url().as_str(), true).await?;
            scans.extend(scan.map(|scan| (target, scan)));
        }
        let Some((target, scan)) = scans.into_iter().max_by_key(|(_, scan)| scan.finished_at) else {
            return Ok(None);
        };

        let stale = UnixTime::from(self.clock.now() - STALE_AFTER);
        let last_try = self.database.latest_shared_scan(target.url().as_str(), false).await?;
        if last_try.and_then(|scan| scan.finished_at).is_some_and(|end| end < stale) {
            self.enqueue_scan(&target, None, Priority::Background).await?;
        }
        Ok(scan.grade.zip(scan.score).map(|(grade, score)| Badge { grade, score }))
    }
}
