//! The snippet, and what a scan says of how it is installed.

use askama::filters::{Html, escape};
use farol_crawler::Report;
use farol_crawler::report::PageReport;
use farol_store::Site;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::BaseUrl;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct BeaconCheck {
    pub status: BeaconStatus,
    /// What was found, and what to do about it.
    pub message: String,
    /// The page that shows it.
    pub page: Option<String>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BeaconStatus {
    Working,
    /// No scan has read the site.
    Unchecked,
    /// It runs after tools are registered, so their calls have no outcome.
    Late,
    /// The page's origin is not one of the site's.
    WrongOrigin,
    /// The tag is there, and its script did not run.
    NotLoaded,
    /// By the page's Content Security Policy.
    Blocked,
    WrongSite,
    Missing,
}

impl BeaconStatus {
    /// Whether calls go uncounted.
    pub fn is_broken(self) -> bool {
        self > Self::Late
    }
}

pub(super) fn snippet(site: &Site, base_url: &BaseUrl) -> String {
    let Ok(patterns) = escape(site.settings.page_patterns.join(" "), Html).map(|text| text.to_string());
    let pages = if patterns.is_empty() { patterns } else { format!(r#" data-pages="{patterns}""#) };
    format!(
        r#"<script src="{base_url}/b.js" data-site="{}"{pages} crossorigin referrerpolicy="no-referrer"></script>"#,
        site.id
    )
}

/// The worst state on any page with tools. A site with none is judged by its home page.
pub(crate) fn check(report: Option<&Report>, site: &Site, base_url: &BaseUrl) -> BeaconCheck {
    let pages = report.map_or(&[][..], |report| &report.pages);
    let with_tools = pages.iter().filter(|page| page.tools.iter().any(|tool| tool.frame.is_none()));
    // Reversed, so that of equally bad pages the first is named.
    let worst = with_tools.rev().max_by_key(|page| status_of(page, site)).or(pages.first());
    let Some(page) = worst else {
        let message = "No scan has read the site yet, so the beacon has not been checked.".into();
        return BeaconCheck { status: BeaconStatus::Unchecked, message, page: None };
    };
    let status = status_of(page, site);
    BeaconCheck { status, message: explain(status, page, site, base_url), page: Some(page.url.to_string()) }
}

fn status_of(page: &PageReport, site: &Site) -> BeaconStatus {
    let ours = page.beacons.iter().filter(|beacon| beacon.site == site.id);
    let statuses = ours.map(|beacon| match beacon {
        _ if beacon.blocked => BeaconStatus::Blocked,
        _ if !beacon.ran => BeaconStatus::NotLoaded,
        _ if !site.settings.accepts_origin(&page.url.origin().ascii_serialization()) => {
            BeaconStatus::WrongOrigin
        }
        _ if beacon.late => BeaconStatus::Late,
        _ => BeaconStatus::Working,
    });
    statuses.min().unwrap_or(if page.beacons.is_empty() {
        BeaconStatus::Missing
    } else {
        BeaconStatus::WrongSite
    })
}

fn explain(status: BeaconStatus, page: &PageReport, site: &Site, base_url: &BaseUrl) -> String {
    let url = &page.url;
    match status {
        BeaconStatus::Working | BeaconStatus::Unchecked => {
            "The beacon is installed, and runs in time.".into()
        }
        BeaconStatus::Late => format!(
            "On {url} the beacon loads too late to see how calls end. Move it to the top of <head>, without async or defer."
        ),
        BeaconStatus::WrongOrigin => format!(
            "Calls from {} are refused, because it is not among the site's origins. Add it in the settings.",
            url.origin().ascii_serialization()
        ),
        BeaconStatus::NotLoaded => {
            format!(
                "The tag is on {url}, but its script did not load. Check that visitors can reach its src."
            )
        }
        BeaconStatus::Blocked => format!(
            "The Content Security Policy of {url} blocks the beacon. Add {base_url} to script-src and connect-src."
        ),
        BeaconStatus::WrongSite => {
            format!("The tag on {url} has another site's id. Its data-site must be {}.", site.id)
        }
        BeaconStatus::Missing => {
            format!("The beacon's tag is not on {url}. Paste the snippet into its <head>.")
        }
    }
}
