//! What is left out?

pub(super) mod agents_blocked;
pub(super) mod client_gap;
pub(super) mod form_not_annotated;
pub(super) mod llms_txt;
pub(super) mod tool_on_demand;
