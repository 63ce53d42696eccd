//! Findings, ranked by the calls that they affect.

use std::cmp::Reverse;

use farol_crawler::report::{Finding, Group, Severity};
use serde::Serialize;
use utoipa::ToSchema;

use super::facts::Facts;

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Priority {
    pub finding: Finding,
    /// The last 30 days' calls to the tools that the finding concerns.
    pub calls: u64,
}

/// Errors and warnings come before notes. Without calls, the order is the report's own.
pub fn rank(facts: &Facts) -> Vec<Priority> {
    let findings = facts.report.findings.iter();
    let mut priorities: Vec<_> = findings
        .map(|finding| Priority { calls: affected_calls(facts, finding), finding: finding.clone() })
        .collect();
    priorities
        .sort_by_key(|Priority { finding, calls }| (finding.severity == Severity::Note, Reverse(*calls)));
    priorities
}

fn affected_calls(facts: &Facts, finding: &Finding) -> u64 {
    if !finding.tools.is_empty() || finding.group != Group::Reach {
        return finding.tools.iter().map(|name| facts.recent_calls(name)).sum();
    }
    // A fault such as a dying token names no tool, and threatens all that are on its pages.
    let tools = facts.report.tools().into_iter();
    let threatened = tools.filter(|found| found.pages.iter().any(|&page| finding.pages.contains(page)));
    threatened.map(|found| facts.recent_calls(&found.tool.definition.name)).sum()
}
