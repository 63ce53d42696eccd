//! The rules. Each is a pure function of the survey, in one file with the words that explain it.
//! To add one, write its file and list it in [`ALL`].

mod coverage;
mod diff;
mod hit;
mod manual;
mod proposal;
mod reach;
mod safety;
mod schema;
mod snippets;
mod usability;

use std::collections::BTreeSet;

use self::hit::Hit;
pub use self::manual::manual;
use crate::report::{Finding, Group, Severity};
use crate::survey::Survey;

/// Goes up whenever a change to a rule or a weight can move the score of an unchanged site.
pub const RULES_VERSION: u32 = 1;

pub(crate) const NO_TOOLS: &str = "no-tools";
pub(crate) const POLYFILL_ONLY: &str = "polyfill-only";
/// Chrome's guidance for a tool's or parameter's name, in characters.
pub(crate) const NAME_BUDGET: usize = 30;

pub struct Rule {
    /// Public, and never renamed: users put it in ignore lists.
    pub id: &'static str,
    pub title: &'static str,
    pub group: Group,
    /// The usual severity; `when` names any exception.
    pub severity: Severity,
    /// The percentage of the score that one finding costs. For a note, of its group's sub-score.
    pub weight: u8,
    pub when: &'static str,
    pub why: &'static str,
    /// Code that passes.
    pub example: &'static str,
    check: fn(&Survey) -> Vec<Hit>,
}

pub static ALL: &[&Rule] = &[
    &reach::no_tools::RULE,
    &reach::insecure_context::RULE,
    &reach::token_missing::RULE,
    &reach::dead_token::MALFORMED,
    &reach::dead_token::BAD_SIGNATURE,
    &reach::dead_token::EXPIRED,
    &reach::dead_token::WRONG_ORIGIN,
    &reach::dead_token::THIRD_PARTY,
    &reach::token_misplaced::RULE,
    &reach::token_expiring::RULE,
    &reach::origin_isolation_off::RULE,
    &reach::permissions_policy::RULE,
    &reach::legacy_api::RULE,
    &reach::misspelled_attribute::RULE,
    &reach::polyfill_only::RULE,
    &reach::name_invalid::RULE,
    &reach::name_duplicate::RULE,
    &reach::description_missing::RULE,
    &reach::registration_rejected::RULE,
    &reach::tool_unreachable::RULE,
    &reach::no_feature_detection::RULE,
    &reach::late_registration::RULE,
    &reach::lost_on_navigation::RULE,
    &usability::schema_invalid::RULE,
    &usability::schema_not_object::RULE,
    &usability::required_unknown::RULE,
    &usability::param_unnamed::RULE,
    &usability::param_name_shared::RULE,
    &usability::param_undescribed::RULE,
    &usability::param_untyped::RULE,
    &usability::description_vague::RULE,
    &usability::over_budget::RULE,
    &usability::schema_unportable::RULE,
    &usability::too_many_tools::RULE,
    &usability::tools_lookalike::RULE,
    &usability::tool_drift::RULE,
    &usability::unknown_member::RULE,
    &usability::call_failed::THROWS,
    &usability::call_failed::HANGS,
    &usability::call_result::EMPTY,
    &usability::call_result::TOO_LONG,
    &safety::instruction_injection::RULE,
    &safety::autosubmit_risky::RULE,
    &safety::sensitive_param::RULE,
    &safety::consequential_hint_missing::RULE,
    &safety::read_only_doubtful::RULE,
    &safety::read_only_writes::RULE,
    &safety::read_only_hint_missing::RULE,
    &safety::untrusted_hint_missing::RULE,
    &safety::third_party_tool::RULE,
    &coverage::form_not_annotated::RULE,
    &coverage::tool_on_demand::RULE,
    &coverage::client_gap::RULE,
    &coverage::agents_blocked::RULE,
    &coverage::llms_txt::RULE,
];

pub fn find(id: &str) -> Option<&'static Rule> {
    ALL.iter().copied().find(|rule| rule.id == id)
}

#[derive(Debug, thiserror::Error)]
#[error("there is no rule {typed:?}; did you mean {nearest}?")]
pub struct UnknownRule {
    typed: String,
    nearest: &'static str,
}

/// Finds a rule by its id as a person types it.
pub fn look_up(typed: &str) -> Result<&'static Rule, UnknownRule> {
    let id = typed.trim().to_lowercase().replace(['_', ' '], "-");
    find(&id).ok_or_else(|| {
        let nearest = ALL.iter().min_by_key(|rule| strsim::osa_distance(rule.id, &id));
        UnknownRule { typed: typed.to_owned(), nearest: nearest.map_or(NO_TOOLS, |rule| rule.id) }
    })
}

pub(crate) fn check(survey: &Survey, ignored: &BTreeSet<String>) -> Vec<Finding> {
    let rules = ALL.iter().filter(|rule| !ignored.contains(rule.id));
    rules.flat_map(|rule| hit::merge(rule, (rule.check)(survey))).collect()
}
