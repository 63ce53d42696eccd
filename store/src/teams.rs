/// The team that holds the sites which the operator adds.
pub const OPERATOR_TEAM: &str = "operator";
