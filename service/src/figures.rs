//! Numbers as people read them, on pages and in mail.

use std::fmt::Display;

use jiff::civil::Date;

use crate::usage::Stats;

const NONE: &str = "–";

pub fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// For an axis, whose numbers are round.
pub fn short_count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        1000..1_000_000 => format!("{}k", number as f64 / 1e3),
        _ => format!("{}M", number as f64 / 1e6),
    }
}

pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

pub fn date(day: Date) -> impl Display {
    day.strftime("%-d %B")
}

pub fn percent(share: Option<f64>) -> String {
    match share {
        None => NONE.into(),
        Some(0.0) => "0%".into(),
        Some(..0.001) => "<0.1%".into(),
        Some(share) => format!("{:.1}%", share * 100.0),
    }
}

pub fn duration(ms: Option<u32>) -> String {
    match ms {
        None => NONE.into(),
        Some(ms @ ..1000) => format!("{ms} ms"),
        Some(ms) => format!("{:.1} s", f64::from(ms) / 1000.0),
    }
}

/// A headline number, and how it moved since the previous period.
pub struct Figure {
    pub label: &'static str,
    pub value: String,
    pub change: Option<Change>,
}

pub struct Change {
    pub text: String,
    /// `good`, `bad` or `flat`.
    pub tone: &'static str,
}

impl Figure {
    pub fn all(now: &Stats, before: &Stats) -> [Self; 4] {
        let speed = |label, now: Option<u32>, before: Option<u32>| Self {
            label,
            value: duration(now),
            change: now
                .zip(before)
                .and_then(|(now, before)| Change::relative(now.into(), before.into(), false)),
        };
        let points = now
            .error_rate
            .zip(before.error_rate)
            .map(|(now, before)| ((now - before) * 1000.0).round() / 10.0);
        let errors = points.map(|points| Change::new(points, " points", 1.0, false));
        [
            Self { label: "Calls", value: count(now.calls), change: Change::of_calls(now, before) },
            Self { label: "Error rate", value: percent(now.error_rate), change: errors },
            speed("Median", now.p50_ms, before.p50_ms),
            speed("p95", now.p95_ms, before.p95_ms),
        ]
    }
}

impl Change {
    pub fn of_calls(now: &Stats, before: &Stats) -> Option<Self> {
        Self::relative(now.calls as f64, before.calls as f64, true)
    }

    fn relative(now: f64, before: f64, more_is_better: bool) -> Option<Self> {
        (before > 0.0).then(|| Self::new(((now / before - 1.0) * 100.0).round(), "%", 5.0, more_is_better))
    }

    /// An amount below `notable` is shown, and not judged.
    fn new(amount: f64, unit: &str, notable: f64, more_is_better: bool) -> Self {
        if amount == 0.0 {
            return Self { text: "no change".into(), tone: "flat" };
        }
        let text = format!("{}{}{unit}", if amount > 0.0 { "+" } else { "−" }, amount.abs());
        let verdict = if (amount > 0.0) == more_is_better { "good" } else { "bad" };
        Self { text, tone: if amount.abs() < notable { "flat" } else { verdict } }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!([0, 999, 1000, 12_034_005].map(count), ["0", "999", "1,000", "12,034,005"]);
        assert_eq!([None, Some(0.0), Some(0.0004), Some(0.125)].map(percent), ["–", "0%", "<0.1%", "12.5%"]);
    }

    #[test]
    fn more_calls_are_good_and_more_errors_are_not() {
        let stats = |calls, rate| Stats { calls, error_rate: Some(rate), ..Stats::default() };
        let changes = Figure::all(&stats(150, 0.05), &stats(100, 0.02)).map(|figure| figure.change);
        let changes =
            changes.each_ref().map(|change| change.as_ref().map(|change| (&*change.text, change.tone)));
        assert_eq!(changes, [Some(("+50%", "good")), Some(("+3 points", "bad")), None, None]);
    }
}
