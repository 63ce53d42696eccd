//! A report as HTML: inside a page of the server, or as a file of its own.

use askama::Template;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use farol_crawler::Report;
use farol_crawler::report::{Changes, Finding, Owner, PageReport, Severity, TokenReport};
use farol_crawler::token::TokenStatus;
use jiff::Timestamp;
use sha2::{Digest, Sha256};

use crate::{assets, show};

/// Fixes that are shown open. The rest open on request.
const OPEN_FIXES: usize = 3;
pub const PAGES_LISTED: usize = 8;

/// The grade, the headline and the sub-scores.
#[derive(Template)]
#[template(path = "report/summary.html")]
pub struct Summary<'a> {
    pub report: &'a Report,
}

/// Everything below the summary.
#[derive(Template)]
#[template(path = "report/body.html")]
pub struct Body<'a> {
    pub report: &'a Report,
    /// False where there is no server to explain a rule.
    pub links_rules: bool,
}

/// What changed since an earlier scan.
#[derive(Template)]
#[template(path = "report/changes.html")]
pub struct ChangeList<'a> {
    pub since: &'a Timestamp,
    pub changes: &'a Changes,
}

#[derive(Template)]
#[template(path = "report/file.html")]
struct File<'a> {
    report: &'a Report,
    styles: &'a str,
    policy: String,
}

/// The report as one file that loads nothing.
pub fn report_file(report: &Report) -> String {
    let styles = [assets::BASE_STYLES, assets::REPORT_STYLES].concat();
    let hash = |text: &str| BASE64_STANDARD.encode(Sha256::digest(text));
    let policy = format!(
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'",
        hash(&styles),
        hash(assets::COPY_SCRIPT)
    );
    File { report, styles: &styles, policy }.to_string()
}

impl Summary<'_> {
    fn tone_of(score: &u8) -> &'static str {
        match score {
            80.. => "good",
            50.. => "fair",
            _ => "bad",
        }
    }
}

/// Each list comes with its CSS class and its label.
impl ChangeList<'_> {
    fn tools(&self) -> [(&str, &str, &[String]); 3] {
        let Changes { tools_lost, tools_added, tools_changed, .. } = self.changes;
        [
            ("bad", "Tools lost", tools_lost),
            ("good", "Tools added", tools_added),
            ("", "Tools changed", tools_changed),
        ]
    }

    fn findings(&self) -> [(&str, &str, &[Finding]); 2] {
        [("fair", "New", &self.changes.findings_new), ("good", "Fixed", &self.changes.findings_fixed)]
    }
}

impl Body<'_> {
    fn fixes(&self) -> Vec<&Finding> {
        self.report.findings.iter().filter(|finding| finding.severity != Severity::Note).collect()
    }

    fn notes(&self) -> Vec<&Finding> {
        self.report.findings.iter().filter(|finding| finding.severity == Severity::Note).collect()
    }

    fn reachable_on(page: &PageReport) -> usize {
        page.tools.iter().filter(|tool| tool.reachable).count()
    }

    /// A token's CSS class, and its state in a word or two.
    fn standing(&self, seen: &TokenReport) -> (&'static str, String) {
        let days_left =
            seen.token.claims.as_ref().map_or(0, |claims| claims.days_left(self.report.scanned_at));
        match seen.token.status {
            _ if seen.works => {
                let days = show::count(days_left.unsigned_abs() as usize, "day");
                (if days_left > 30 { "good" } else { "fair" }, format!("Works, {days} left"))
            }
            TokenStatus::Valid => ("bad", "Not read by Chrome".into()),
            status => ("bad", crate::reference::verdict(status).into()),
        }
    }
}
