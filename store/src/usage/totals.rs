use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Histogram;

/// How a call ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Ok,
    Error,
    #[serde(alias = "cancelled")]
    Canceled,
    /// The call was seen to start, but not to end.
    #[default]
    Unknown,
}

/// How a tool is offered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = CallKind)]
pub enum Kind {
    /// Registered by a script.
    Imperative = 1,
    /// A form.
    Declarative = 2,
    /// On the site's MCP server.
    Mcp = 4,
}

/// What some calls add up to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Totals {
    pub ok: u64,
    pub errors: u64,
    pub canceled: u64,
    pub unknown: u64,
    /// A bit for each [`Kind`] among the calls.
    pub(super) kinds: u8,
    pub latency: Histogram,
}

impl Totals {
    pub fn count(&mut self, kind: Kind, outcome: Outcome, ms: Option<u32>) {
        *match outcome {
            Outcome::Ok => &mut self.ok,
            Outcome::Error => &mut self.errors,
            Outcome::Canceled => &mut self.canceled,
            Outcome::Unknown => &mut self.unknown,
        } += 1;
        self.kinds |= kind as u8;
        if let Some(ms) = ms {
            self.latency.record(ms);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.ok += other.ok;
        self.errors += other.errors;
        self.canceled += other.canceled;
        self.unknown += other.unknown;
        self.kinds |= other.kinds;
        self.latency.merge(&other.latency);
    }

    pub fn calls(&self) -> u64 {
        self.known() + self.unknown
    }

    /// The calls whose outcome is known.
    pub fn known(&self) -> u64 {
        self.ok + self.errors + self.canceled
    }

    /// The share of errors among the calls whose outcome is known.
    pub fn error_rate(&self) -> Option<f64> {
        (self.known() > 0).then(|| self.errors as f64 / self.known() as f64)
    }

    pub fn kinds(&self) -> Vec<Kind> {
        let all = [Kind::Imperative, Kind::Declarative, Kind::Mcp];
        all.into_iter().filter(|&kind| self.kinds & kind as u8 != 0).collect()
    }
}

impl<'a> std::iter::Sum<&'a Self> for Totals {
    fn sum<I: Iterator<Item = &'a Self>>(parts: I) -> Self {
        let mut sum = Self::default();
        parts.for_each(|part| sum.merge(part));
        sum
    }
}
