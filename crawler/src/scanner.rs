//! The way in: settings, options, and a scan from start to report.

use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::path::PathBuf;

use reqwest::header::HeaderMap;
use tokio::sync::mpsc;
use url::Url;

use crate::browser::BrowserPool;
use crate::net::Reach;
use crate::token::TrialKey;
use crate::{BrowserError, Report, ScanError, Target, crawl, limits, report};

/// What holds for every scan of a [`Scanner`].
#[derive(Debug, Clone, Default)]
pub struct Settings {
    /// The browser to run. By default one is looked for on `PATH` and in the usual places.
    pub browser: Option<PathBuf>,
    /// Keys to trust beside Chrome's.
    pub trial_keys: Vec<TrialKey>,
    pub reach: Reach,
    /// Addresses to use for these names, in place of DNS.
    pub pinned_hosts: HashMap<String, IpAddr>,
    /// A page that explains the crawler, for the user agent to link to.
    pub about_page: Option<Url>,
}

impl Settings {
    /// How the crawler names itself to sites.
    pub(crate) fn signature(&self) -> String {
        let about = self.about_page.as_ref().map(|page| format!("; +{page}")).unwrap_or_default();
        format!("Farol/{} (WebMCP readiness scanner{about})", env!("CARGO_PKG_VERSION"))
    }
}

/// What may differ from scan to scan.
#[derive(Debug, Clone)]
pub struct ScanOptions {
    pub max_pages: usize,
    /// Pages to read before any that the crawl finds, such as those that had tools last time.
    pub first_pages: Vec<Url>,
    /// Sent to the scanned origin only, and never written into the report.
    pub headers: HeaderMap,
    /// Rule ids to leave out of the report and the score.
    pub ignored_rules: BTreeSet<String>,
    pub progress: Option<mpsc::UnboundedSender<Progress>>,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self {
            max_pages: limits::DEFAULT_PAGES,
            first_pages: Vec::new(),
            headers: HeaderMap::new(),
            ignored_rules: BTreeSet::new(),
            progress: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Progress {
    Opening(Url),
    /// `tools` counts those that a visitor gets.
    Read {
        url: Url,
        tools: usize,
    },
    Skipped {
        url: Url,
        reason: String,
    },
}

/// Scans sites, any number at once, in one warm browser.
pub struct Scanner {
    settings: Settings,
    browsers: BrowserPool,
}

impl Scanner {
    /// The browser starts with the first scan.
    pub fn new(settings: Settings) -> Self {
        Self { browsers: BrowserPool::new(settings.browser.clone(), settings.trial_keys.clone()), settings }
    }

    /// Starts the browser now, and returns its name and version.
    pub async fn warm_up(&self) -> Result<String, BrowserError> {
        Ok(self.browsers.get().await?.product().to_owned())
    }

    /// Fails only when the first page can't be read; trouble with any other is noted in the report.
    /// Dropping the future closes the scan's tabs.
    pub async fn scan(&self, target: &Target, options: &ScanOptions) -> Result<Report, ScanError> {
        let gather = crawl::gather(target, &self.settings, options, &self.browsers);
        let (browser, site) = tokio::try_join!(async { Ok(self.warm_up().await?) }, gather)?;
        let ignored_rules = options.ignored_rules.clone();
        Ok(crawl::compute(move || report::build(&site, browser, &ignored_rules)).await)
    }

    /// Returns once the browser and its profile are gone. Dropping the scanner removes them too.
    pub async fn close(&self) {
        self.browsers.close().await;
    }
}
