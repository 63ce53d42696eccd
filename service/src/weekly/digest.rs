//! Weekly reports as text and as HTML that mail clients can show.

use std::cmp::Reverse;

use askama::Template;
use farol_crawler::text::{count, list, printable};
use jiff::ToSpan;

use super::{WeeklyReport, WeeklyScan};
use crate::figures::{self, Figure};
use crate::notice::Notice;
use crate::readiness::BeaconStatus;

/// Mail clients cut off long mails, so further sites get a line each, and further ones only a count.
const SITES_IN_FULL: usize = 5;
const SITES_LISTED: usize = 100;
const TOOLS_LISTED: usize = 10;

/// The reports of one week on one site or many.
pub struct Digest {
    reports: Vec<WeeklyReport>,
}

#[derive(Template)]
#[template(path = "digest.html")]
struct Html<'a> {
    digest: &'a Digest,
    unsubscribe: Option<&'a str>,
}

#[derive(Template)]
#[template(path = "digest.txt")]
struct Text<'a> {
    digest: &'a Digest,
}

impl Digest {
    /// Puts the worst site first. There must be at least one.
    pub fn new(mut reports: Vec<WeeklyReport>) -> Self {
        reports.sort_by_cached_key(|report| {
            let score = report.scan.as_ref().and_then(|scan| scan.score).unwrap_or(u8::MAX);
            (report.scan_failure.is_none(), score, Reverse(report.totals.errors), report.site.clone())
        });
        Self { reports }
    }

    fn dates(&self) -> String {
        let monday = self.reports[0].week;
        format!("{} to {}", monday.strftime("%-d %b"), (monday + 6.days()).strftime("%-d %b %Y"))
    }

    /// The sites told in full, those that get a line, and how many are left out.
    fn parts(&self) -> (&[WeeklyReport], &[WeeklyReport], usize) {
        let listed = &self.reports[..self.reports.len().min(SITES_LISTED)];
        let (in_full, in_brief) = listed.split_at(listed.len().min(SITES_IN_FULL));
        (in_full, in_brief, self.reports.len() - listed.len())
    }
}

impl Notice for Digest {
    fn subject(&self) -> String {
        match &*self.reports {
            [report] => format!("{}, {}: {}", report.site, self.dates(), report.summary()),
            reports => format!("Your {}, {}", count(reports.len(), "site"), self.dates()),
        }
    }

    fn text(&self) -> String {
        Text { digest: self }.to_string()
    }

    fn html(&self, unsubscribe: Option<&str>) -> String {
        Html { digest: self, unsubscribe }.to_string()
    }
}

impl WeeklyReport {
    fn summary(&self) -> String {
        let grade = self.scan.as_ref().and_then(|scan| scan.grade.as_ref());
        let grade = grade.map_or("no grade".into(), |grade| format!("grade {grade}"));
        format!("{grade}, {}", figures::counted(self.totals.calls, "call"))
    }

    /// What to say in place of numbers, if there were no calls.
    fn silence(&self) -> Option<String> {
        let why = match self.beacon {
            BeaconStatus::Unchecked => "No calls were counted this week.",
            status if status.is_broken() => {
                "No calls were counted this week, because the beacon isn't working."
            }
            _ => "No agent called a tool this week. The beacon works, so any that does will show here.",
        };
        let before = Some(self.previous.calls).filter(|&calls| calls > 0);
        let before = before.map(|calls| format!(" The week before had {}.", figures::counted(calls, "call")));
        (self.totals.calls == 0).then(|| format!("{why}{}", before.unwrap_or_default()))
    }
}

impl WeeklyScan {
    fn standing(&self) -> String {
        let Some((grade, score)) = self.grade.as_ref().zip(self.score) else { return "Not graded".into() };
        match self.score_change {
            Some(0) => format!("Grade {grade}, {score} of 100, as the week before"),
            Some(change @ 1..) => format!("Grade {grade}, {score} of 100, up {change}"),
            Some(change) => format!("Grade {grade}, {score} of 100, down {}", -change),
            None => format!("Grade {grade}, {score} of 100"),
        }
    }

    fn token(&self) -> Option<String> {
        Some(match self.token_days_left? {
            ..0 => "The trial token has expired.".into(),
            0 => "The trial token expires within a day.".into(),
            days => format!("The trial token has {} left.", count(days as usize, "day")),
        })
    }

    /// A label and a line for each thing that changed.
    fn changes(&self) -> Vec<(&'static str, String)> {
        const FINDINGS_LISTED: usize = 5;
        let tools = [
            ("Tools lost", &self.tools_lost),
            ("Tools added", &self.tools_added),
            ("Tools changed", &self.tools_changed),
        ];
        let tools = tools
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .map(|(label, names)| (label, list(names)));
        let findings = [("New finding", &self.findings_new), ("Fixed", &self.findings_fixed)]
            .into_iter()
            .flat_map(|(label, messages)| {
                let unlisted = messages.len().saturating_sub(FINDINGS_LISTED);
                let more = (unlisted > 0).then(|| format!("{unlisted} more"));
                messages
                    .iter()
                    .take(FINDINGS_LISTED)
                    .cloned()
                    .chain(more)
                    .map(move |message| (label, message))
            });
        tools.chain(findings).collect()
    }
}
