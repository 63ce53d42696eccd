//! Calls from Chrome that stopped when the trial token expired.

use jiff::ToSpan;

use super::facts::Facts;
use super::{Insight, InsightKind};
use crate::figures::{count, date};
use crate::watch::alerts::last_token;

const DAYS_BEFORE: i64 = 14;
/// Silence means something only where this many calls were to be expected.
const MIN_EXPECTED_CALLS: f64 = 15.0;

pub fn find(facts: &Facts) -> Option<Insight> {
    // The scan may be older than the expiry, so a token that it saw working may be dead by now.
    let (claims, _) = last_token(facts.report)?;
    let day = facts.date_of(claims.expires.into());
    let days_since = (facts.today - day).get_days() - 1;

    let before = facts.chrome_calls(day - DAYS_BEFORE.days()..day);
    let after = facts.chrome_calls(day.saturating_add(1.day())..);
    let expected = before as f64 / DAYS_BEFORE as f64 * f64::from(days_since);
    (expected >= MIN_EXPECTED_CALLS && after as f64 <= expected / 10.0).then(|| Insight {
        kind: InsightKind::CallsStopped,
        tool: None,
        title: "Calls stopped when the trial token expired".into(),
        detail: format!(
            "Chrome made {} calls in the {DAYS_BEFORE} days before the token expired on {}, and {} since. \
             Without a valid token, Chrome offers agents none of the site's tools.",
            count(before),
            date(day),
            count(after)
        ),
    })
}
