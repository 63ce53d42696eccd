//! Puts a weekly report together from the same reads as the dashboard.

use farol_crawler::Report;
use farol_crawler::report::{Changes, Finding, Group, Severity};
use farol_store::usage::{Dimension, Grain, Row, Totals};
use jiff::civil::Date;
use jiff::{SignedDuration, Timestamp, ToSpan};

use super::{Action, WeeklyReport, WeeklyScan, WeeklyTool};
use crate::insights::Insights;
use crate::readiness::{BeaconCheck, install};
use crate::usage::{NamedUsage, Range, Stats, rank, totals_by_name};
use crate::watch::alerts::last_token;
use crate::watch::{Schedule, Sight};
use crate::{Result, Service};

const ACTIONS: usize = 3;
/// A scan that ends this soon after a report was due still belongs to it.
const SCAN_MARGIN: SignedDuration = SignedDuration::from_hours(2);

impl Service {
    pub(crate) async fn build_weekly_report(&self, sight: &Sight, week: Date) -> Result<WeeklyReport> {
        let Sight { site, now, scans, .. } = sight;
        let [rows, previous_rows] = [week, week - 1.week()].map(|monday| {
            self.rows(
                site,
                Dimension::Tool,
                None,
                Range::days(monday, monday + 6.days(), &site.zone()).spans(Grain::Day),
            )
        });
        let (rows, previous_rows) = tokio::try_join!(rows, previous_rows)?;
        let [totals, previous] = [&rows, &previous_rows]
            .map(|rows| Stats::from(&rows.iter().map(|row| &row.totals).sum::<Totals>()));

        // A week that is long past is told with the scans of its time.
        let schedule = Schedule::of(site);
        let closing_time = |week| schedule.report_time(week) + SCAN_MARGIN;
        let is_past = week < schedule.due_week(*now);
        let as_of = if is_past { closing_time(week) } else { *now };
        let past_report = if is_past { self.report_before(site, Some(as_of.into())).await? } else { None };
        let report = if is_past { past_report.as_deref() } else { sight.report.as_deref() };
        let earlier = self.report_before(site, Some(closing_time(week - 1.week()).into())).await?;
        let insights = self.draw_insights(site, report, as_of).await?;
        let beacon = install::check(report, site, &self.base_url);

        Ok(WeeklyReport {
            site_id: site.id.clone(),
            site: site.name().into(),
            link: format!("{}?from={week}&to={}", self.site_link(site), week + 6.days()),
            week,
            totals,
            previous,
            tools: compare_tools(&rows, &previous_rows),
            scan: report.map(|report| summarize_scan(report, earlier.as_deref(), as_of)),
            scan_failure: scans
                .first()
                .filter(|scan| scan.pages == 0 && !is_past)
                .map(|scan| scan.headline.clone()),
            beacon: beacon.status,
            actions: choose_actions(insights, beacon),
        })
    }
}

fn compare_tools(rows: &[Row], previous_rows: &[Row]) -> Vec<WeeklyTool> {
    let mut previous = totals_by_name(previous_rows);
    let called = rank(rows).into_iter().map(|usage| {
        let previous = previous.remove(&*usage.name).as_ref().map(Stats::from).unwrap_or_default();
        WeeklyTool { usage, previous }
    });
    let mut tools: Vec<_> = called.collect();
    tools.extend(previous.iter().map(|(&name, totals)| WeeklyTool {
        usage: NamedUsage { name: name.into(), kinds: totals.kinds(), stats: Stats::default() },
        previous: totals.into(),
    }));
    tools
}

fn summarize_scan(report: &Report, earlier: Option<&Report>, now: Timestamp) -> WeeklyScan {
    let changes = earlier.and_then(|earlier| Changes::between(earlier, report)).unwrap_or_default();
    let messages = |findings: Vec<Finding>| findings.into_iter().map(|finding| finding.message).collect();
    WeeklyScan {
        headline: report.headline.clone(),
        grade: report.grade.map(|grade| grade.to_string()),
        score: report.score,
        score_change: changes.score,
        token_days_left: last_token(report).map(|(claims, _)| claims.days_left(now)),
        tools_added: changes.tools_added,
        tools_lost: changes.tools_lost,
        tools_changed: changes.tools_changed,
        findings_new: messages(changes.findings_new),
        findings_fixed: messages(changes.findings_fixed),
    }
}

fn is_urgent(finding: &Finding) -> bool {
    finding.severity == Severity::Error
        || (finding.severity == Severity::Warning && finding.group == Group::Reach)
}

/// The top fix comes first if it is an error or threatens reach, then what usage shows, then the other fixes.
fn choose_actions(Insights { insights, priorities }: Insights, beacon: BeaconCheck) -> Vec<Action> {
    let (top, rest) = match priorities.first() {
        Some(first) if is_urgent(&first.finding) => priorities.split_at(1),
        _ => priorities.split_at(0),
    };
    let [top, rest] = [top, rest].map(|priorities| {
        let findings = priorities.iter().map(|priority| &priority.finding);
        findings.map(|finding| Action { title: finding.message.clone(), detail: finding.advice().into() })
    });
    let mend_beacon = beacon
        .status
        .is_broken()
        .then(|| Action { title: "Calls are not being counted.".into(), detail: beacon.message });
    let insights = insights
        .into_iter()
        .map(|insight| Action { title: format!("{}.", insight.title), detail: insight.detail });
    top.chain(mend_beacon).chain(insights).chain(rest).take(ACTIONS).collect()
}
