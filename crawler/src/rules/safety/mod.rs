//! Are they safe?

pub(super) mod autosubmit_risky;
pub(super) mod consequential_hint_missing;
pub(super) mod instruction_injection;
pub(super) mod read_only_doubtful;
pub(super) mod read_only_hint_missing;
pub(super) mod read_only_writes;
pub(super) mod sensitive_param;
pub(super) mod third_party_tool;
pub(super) mod untrusted_hint_missing;
