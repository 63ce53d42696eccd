//! Can a visitor's agent reach the tools?

pub(super) mod dead_token;
pub(super) mod description_missing;
pub(super) mod insecure_context;
pub(super) mod late_registration;
pub(super) mod legacy_api;
pub(super) mod lost_on_navigation;
pub(super) mod misspelled_attribute;
pub(super) mod name_duplicate;
pub(super) mod name_invalid;
pub(super) mod no_feature_detection;
pub(super) mod no_tools;
pub(super) mod origin_isolation_off;
pub(super) mod permissions_policy;
pub(super) mod polyfill_only;
pub(super) mod registration_rejected;
pub(super) mod token_expiring;
pub(super) mod token_misplaced;
pub(super) mod token_missing;
pub(super) mod tool_unreachable;

use crate::survey::SeenToken;
use crate::text::start_tag;
use crate::token::REGISTRATION_PAGE;

fn token_tag(token: &str) -> String {
    start_tag("meta", [("http-equiv", "origin-trial"), ("content", token)])
}

fn renewal_advice(seen: &SeenToken) -> String {
    let origin = seen.token.claims.as_ref().map_or("the site", |claims| &claims.origin);
    format!(
        "Renew the token for {origin} at {REGISTRATION_PAGE} and replace it. Renewals exist only while the trial goes on."
    )
}
