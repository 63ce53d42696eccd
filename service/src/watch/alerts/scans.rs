//! Problems that show from one scan to the next.

use farol_crawler::Report;
use farol_crawler::report::Changes;
use farol_crawler::text::{count, list};
use farol_store::Site;

use super::{AlertKind, News, Subjects};
use crate::BaseUrl;
use crate::readiness::install;
use crate::watch::{SCAN_ATTEMPTS, Sight};

pub(super) fn check_readable(sight: &Sight, news: &mut News) {
    let Some(latest) = sight.scans.first() else { return };
    let started = (
        "The site can't be scanned".into(),
        format!("{SCAN_ATTEMPTS} scans in a row failed. {}", latest.headline),
    );
    let ended = ("The site can be scanned again".into(), latest.headline.clone());
    news.set(AlertKind::SiteUnreadable, sight.failed_scans() >= SCAN_ATTEMPTS, started, ended);
}

pub(super) fn compare(before: &Report, after: &Report, site: &Site, base_url: &BaseUrl, news: &mut News) {
    let changes = Changes::between(before, after).unwrap_or_default();
    check_tools(&changes, after, news);
    check_grade(&changes, before, after, news);

    let [was, is] = [before, after].map(|report| install::check(Some(report), site, base_url));
    // A site that never had the beacon hasn't lost it.
    let is_gone =
        is.status.is_broken() && (!was.status.is_broken() || !news.open(AlertKind::BeaconGone).is_empty());
    let [started, ended] =
        ["Calls are no longer counted", "The beacon is back"].map(|title| (title.into(), is.message.clone()));
    news.set(AlertKind::BeaconGone, is_gone, started, ended);
}

fn check_tools(changes: &Changes, after: &Report, news: &mut News) {
    let mut lost = news.open(AlertKind::ToolsLost);
    lost.extend(changes.tools_lost.iter().cloned());
    for found in after.reachable_tools() {
        lost.remove(&found.tool.definition.name);
    }
    let started = |names: Subjects| {
        let title = format!("Agents can no longer reach {}", count(names.len(), "tool"));
        (title, format!("Lost: {}. {}", list(names), likely_cause(changes)).trim_end().into())
    };
    let ended = |names: Subjects| {
        (format!("Agents can reach {} again", count(names.len(), "tool")), format!("Back: {}.", list(names)))
    };
    news.update(AlertKind::ToolsLost, lost, started, ended);
}

/// The subjects are the grades that the site had and has yet to regain. Earlier letters are better.
fn check_grade(changes: &Changes, before: &Report, after: &Report, news: &mut News) {
    let Some(grade) = after.grade.map(|grade| grade.to_string()) else { return };
    let mut to_regain = news.open(AlertKind::GradeDropped);
    to_regain.extend(before.grade.filter(|_| changes.score.is_some()).map(|grade| grade.to_string()));
    to_regain.retain(|former| *former < grade);
    let started = |former| {
        (format!("The grade dropped from {} to {grade}", list(former)), likely_cause(changes).into())
    };
    news.update(AlertKind::GradeDropped, to_regain, started, |_| {
        (format!("The grade is back at {grade}"), after.headline.clone())
    });
}

fn likely_cause(changes: &Changes) -> &str {
    changes.findings_new.first().map_or("", |finding| &finding.message)
}
