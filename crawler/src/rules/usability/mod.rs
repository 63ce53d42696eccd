//! Can an agent use them well?

pub(super) mod call_failed;
pub(super) mod call_result;
pub(super) mod description_vague;
pub(super) mod over_budget;
pub(super) mod param_name_shared;
pub(super) mod param_undescribed;
pub(super) mod param_unnamed;
pub(super) mod param_untyped;
pub(super) mod required_unknown;
pub(super) mod schema_invalid;
pub(super) mod schema_not_object;
pub(super) mod schema_unportable;
pub(super) mod too_many_tools;
pub(super) mod tool_drift;
pub(super) mod tools_lookalike;
pub(super) mod unknown_member;
