use farol_store::usage::Totals;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Some calls, in numbers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Stats {
    pub calls: u64,
    pub ok: u64,
    pub errors: u64,
    pub canceled: u64,
    /// Calls that were seen to start, but not to end.
    pub unknown: u64,
    /// Errors as a share, from 0 to 1, of the calls whose outcome is known.
    pub error_rate: Option<f64>,
    /// The median duration. Exact under 32 ms, and within 3.2% above.
    pub p50_ms: Option<u32>,
    pub p95_ms: Option<u32>,
}

impl From<&Totals> for Stats {
    fn from(totals: &Totals) -> Self {
        Self {
            calls: totals.calls(),
            ok: totals.ok,
            errors: totals.errors,
            canceled: totals.canceled,
            unknown: totals.unknown,
            error_rate: totals.error_rate(),
            p50_ms: totals.latency.percentile(50),
            p95_ms: totals.latency.percentile(95),
        }
    }
}
