//! How Farol's own snippet is installed on a page.

use serde::{Deserialize, Serialize};

use super::ToolKind;
use crate::evidence::{BeaconTag, ErrorCause, Page, Position};

/// A `<script data-site>`. Other products use that attribute too, so look for the id that you expect.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Beacon {
    pub site: String,
    pub ran: bool,
    /// The content security policy stops the script, or the requests that it would send.
    pub blocked: bool,
    /// A script registered a tool before it ran, so that tool's outcomes go unseen.
    pub late: bool,
}

impl Beacon {
    pub(super) fn of(tag: &BeaconTag, page: &Page) -> Self {
        let top = page.top();
        let mut refusals =
            page.errors.iter().filter(|error| error.cause == ErrorCause::ContentSecurityPolicy);
        let names_the_tag = |message: &str| match &tag.src {
            Some(src) => message.contains(&format!("'{src}'")),
            None => !tag.ran && message.contains("inline script"),
        };
        // Chrome names the caller of `registerTool`, which is the beacon once that is in place.
        let is_in_beacon = |call: &Position| match &tag.src {
            Some(src) => call.url == *src,
            None => {
                top.source.offset_of(call).filter(|_| call.url == top.url.as_str()).is_some_and(|offset| {
                    top.source[..offset]
                        .rsplit("<script")
                        .next()
                        .is_some_and(|script| script.contains(&tag.site))
                })
            }
        };
        let mut scripted = top.held.iter().filter(|tool| tool.definition.kind == ToolKind::Imperative);
        Self {
            site: tag.site.clone(),
            ran: tag.ran,
            blocked: refusals.any(|error| {
                names_the_tag(&error.message) || error.message.contains(&format!("'{}'", tag.endpoint))
            }),
            late: tag.ran && scripted.any(|tool| !tool.stack.iter().any(is_in_beacon)),
        }
    }
}
