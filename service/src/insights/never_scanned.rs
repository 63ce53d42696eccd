//! A tool that agents call, and that no scan has seen.

use super::facts::{Facts, RECENT_DAYS};
use super::{Insight, InsightKind};
use crate::figures::count;

const MIN_CALLS: u64 = 10;

pub fn find(facts: &Facts) -> Vec<Insight> {
    let unseen = facts.browser_tools().filter(|name| facts.versions_of(name).next().is_none());
    let called = unseen.map(|name| (name, facts.recent_calls(name))).filter(|(_, calls)| *calls >= MIN_CALLS);
    let insights = called.map(|(name, calls)| Insight {
        kind: InsightKind::NeverScanned,
        tool: Some(name.into()),
        title: format!("{name} is called, but no scan has seen it"),
        detail: format!(
            "It had {} calls in {RECENT_DAYS} days, and nothing has checked its definition. It may be new, or live \
             behind a log-in, a click, or on a page that the scan didn't reach.", count(calls)
        ),
    });
    insights.collect()
}
