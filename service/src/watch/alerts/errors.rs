//! A tool's error rate jumped.

use std::collections::BTreeMap;

use farol_crawler::text::list;
use farol_store::usage::{Row, Totals};

use super::{AlertKind, News, Subjects};
use crate::insights::{MIN_CALLS_FOR_A_RATE, MIN_RISE, clear_rise};
use crate::usage::totals_by_name;

/// `usual_rates` outlasts the week that it was taken from, or a lasting fault would come to look usual.
pub(super) fn check(recent: &[Row], usual: &[Row], usual_rates: &mut BTreeMap<String, f64>, news: &mut News) {
    let (recent, usual) = (totals_by_name(recent), totals_by_name(usual));
    // A tool that nobody has called for a week is gone, and will never be back to normal.
    usual_rates.retain(|name, _| recent.contains_key(&**name) || usual.contains_key(&**name));
    news.open.entry(AlertKind::ErrorsJumped).or_default().retain(|name| usual_rates.contains_key(name));
    for (&name, now) in &recent {
        if let Some(&usual_rate) = usual_rates.get(name) {
            if now.known() >= MIN_CALLS_FOR_A_RATE && now.error_rate() < Some(usual_rate + MIN_RISE / 2.0) {
                usual_rates.remove(name);
            }
        } else if let Some((usual_rate, _)) = usual.get(name).and_then(|usual| clear_rise(usual, now)) {
            usual_rates.insert(name.into(), usual_rate);
        }
    }
    let rates = |names: &Subjects| {
        let rate = |name: &String| recent.get(&**name).and_then(Totals::error_rate).unwrap_or(0.0) * 100.0;
        let rates = names.iter().map(|name| format!("{:.1}% of calls to {name}", rate(name)));
        format!("In the last 24 hours, {} failed.", list(rates))
    };
    let started = |names| (format!("Errors jumped for {}", list(&names)), rates(&names));
    let ended = |names| (format!("Errors are back to normal for {}", list(&names)), rates(&names));
    news.update(AlertKind::ErrorsJumped, usual_rates.keys().cloned().collect(), started, ended);
}
