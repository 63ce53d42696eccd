//! Errors that rose after a tool's definition changed.

use farol_store::usage::Totals;
use jiff::ToSpan;

use super::facts::{Facts, RECENT_DAYS};
use super::{Insight, InsightKind};
use crate::figures::{date, percent};

const DAYS_BEFORE: i64 = 14;
pub const MIN_CALLS_FOR_A_RATE: u64 = 30;
pub const MIN_RISE: f64 = 0.05;

pub fn find(facts: &Facts) -> Vec<Insight> {
    let insights = facts.browser_tools().filter_map(|name| {
        let mut newest_first = facts.versions_of(name).rev();
        let (new, old) = (newest_first.next()?, newest_first.next()?);
        // The change came somewhere between two scans, so the days between them count for neither side.
        let (last_old, first_new) = (facts.date_of(old.last_seen), facts.date_of(new.first_seen));
        let before = facts.calls(name, last_old - DAYS_BEFORE.days()..last_old);
        let after = facts.calls(name, first_new..);
        let (rate_before, rate_after) = clear_rise(&before, &after)?;
        (first_new > facts.today - RECENT_DAYS.days()).then(|| Insight {
            kind: InsightKind::ErrorsRose,
            tool: Some(name.into()),
            title: format!("{name} fails more since its definition changed"),
            detail: format!(
                "Its error rate went from {} to {} after the change that a scan saw on {}.",
                percent(Some(rate_before)),
                percent(Some(rate_after)),
                date(first_new)
            ),
        })
    });
    insights.collect()
}

/// Both rates, if the rise is large enough to matter and too large to be chance.
pub fn clear_rise(before: &Totals, after: &Totals) -> Option<(f64, f64)> {
    let (rate_before, rate_after) = before.error_rate().zip(after.error_rate())?;
    let pooled = (before.errors + after.errors) as f64 / (before.known() + after.known()) as f64;
    let standard_error =
        (pooled * (1.0 - pooled) * (1.0 / before.known() as f64 + 1.0 / after.known() as f64)).sqrt();
    let rise = rate_after - rate_before;
    let is_clear = before.known().min(after.known()) >= MIN_CALLS_FOR_A_RATE
        && rise >= (3.0 * standard_error).max(MIN_RISE);
    is_clear.then_some((rate_before, rate_after))
}
