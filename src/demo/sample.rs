//! Made-up calls to the example shop's tools.

use farol_store::usage::{Batch, Call, Kind, Moment, Outcome};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use rand::prelude::*;

use super::days;

pub const DAYS: i64 = 150;
/// When `add_to_cart` changed, and began to fail more.
pub const CHANGED_DAYS_AGO: i64 = 9;
pub const PAGES: [&str; 3] = ["/", "/teas/*", "/cart"];

struct Tool {
    name: &'static str,
    kind: Kind,
    /// At the busiest.
    calls_per_hour: f64,
    error_rate: f64,
    typical_ms: f64,
    pages: &'static [&'static str],
}

/// The shop's `join_newsletter` is never called, and no scan sees `track_order`.
const TOOLS: [Tool; 6] = [
    Tool {
        name: "search_teas",
        kind: Kind::Imperative,
        calls_per_hour: 16.0,
        error_rate: 0.01,
        typical_ms: 45.0,
        pages: &["/", "/", "/teas/*"],
    },
    Tool {
        name: "get_tea",
        kind: Kind::Imperative,
        calls_per_hour: 10.0,
        error_rate: 0.02,
        typical_ms: 20.0,
        pages: &["/teas/*"],
    },
    Tool {
        name: "add_to_cart",
        kind: Kind::Imperative,
        calls_per_hour: 5.0,
        error_rate: 0.02,
        typical_ms: 210.0,
        pages: &["/teas/*"],
    },
    Tool {
        name: "estimate_delivery",
        kind: Kind::Declarative,
        calls_per_hour: 2.0,
        error_rate: 0.05,
        typical_ms: 520.0,
        pages: &["/cart"],
    },
    Tool {
        name: "track_order",
        kind: Kind::Imperative,
        calls_per_hour: 0.8,
        error_rate: 0.03,
        typical_ms: 340.0,
        pages: &[""],
    },
    Tool {
        name: "list_stock",
        kind: Kind::Mcp,
        calls_per_hour: 1.5,
        error_rate: 0.0,
        typical_ms: 80.0,
        pages: &[""],
    },
];
const CLIENTS: [&str; 8] =
    ["ChatGPT", "ChatGPT", "ChatGPT", "ChatGPT", "Chrome", "Chrome", "Chrome", "Chrome"];

pub fn make_up_calls(batch: &mut Batch, site: &str, zone: &TimeZone, now: Timestamp) {
    let mut rng = StdRng::seed_from_u64(7);
    let start = now - days(DAYS);
    for time in start.series(1.hour()).take_while(|&time| time <= now) {
        let local = zone.to_datetime(time);
        let growth = 0.15 + 0.85 * time.duration_since(start).div_duration_f64(days(DAYS)).powi(2);
        let waking = if local.hour() < 7 { 0.25 } else { 1.0 };
        let weekend = if local.weekday().to_monday_zero_offset() >= 5 { 0.7 } else { 1.0 };
        for tool in &TOOLS {
            let count = tool.calls_per_hour * growth * waking * weekend * rng.random_range(0.0..2.0)
                + rng.random::<f64>();
            let is_broken = tool.name == "add_to_cart" && time > now - days(CHANGED_DAYS_AGO);
            let calls = (0..count as usize)
                .map(|_| tool.call(if is_broken { 0.3 } else { tool.error_rate }, &mut rng));
            batch.count(site, Moment::new(time, zone), calls);
        }
    }
}

impl Tool {
    fn call(&self, error_rate: f64, rng: &mut StdRng) -> Call<'static> {
        let outcome = match rng.random::<f64>() {
            draw if draw < error_rate => Outcome::Error,
            0.985.. => Outcome::Canceled,
            _ => Outcome::Ok,
        };
        let spread: f64 = (0..3).map(|_| rng.random_range(-0.7..0.7)).sum();
        Call {
            tool: self.name,
            page: self.pages[rng.random_range(0..self.pages.len())],
            client: if self.kind == Kind::Mcp {
                "Server"
            } else {
                CLIENTS[rng.random_range(0..CLIENTS.len())]
            },
            kind: self.kind,
            outcome,
            ms: (outcome != Outcome::Canceled).then(|| (self.typical_ms * spread.exp()) as u32),
        }
    }
}
