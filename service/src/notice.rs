//! What mail and webhooks have in common.

use std::fmt::Display;

/// News that goes out by mail, with both parts, or as text alone to a chat.
pub trait Notice: Send + Sync {
    fn subject(&self) -> String;
    fn text(&self) -> String;
    fn html(&self, unsubscribe: Option<&str>) -> String;
}

/// Why a message did not arrive.
#[derive(Debug)]
pub(crate) struct Failure {
    pub reason: String,
    pub is_permanent: bool,
}

impl Failure {
    pub fn temporary(reason: impl Display) -> Self {
        Self { reason: reason.to_string(), is_permanent: false }
    }

    pub fn permanent(reason: impl Display) -> Self {
        Self { reason: reason.to_string(), is_permanent: true }
    }
}
