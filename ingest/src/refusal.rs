//! Why a whole request is turned away.

use std::time::Duration;

use actix_web::http::StatusCode;
use farol_store::usage::NotRecorded;
use farol_web::Problem;

pub const MAX_BODY_BYTES: usize = 256 * 1024;
pub const MAX_EVENTS: usize = 500;

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("The body is larger than {MAX_BODY_BYTES} bytes.")]
    TooLarge,
    #[error("The body could not be read: {0}")]
    Unreadable(actix_web::Error),
    #[error("The body is not valid: {0}")]
    Malformed(#[from] serde_json::Error),
    #[error("A request holds at most {MAX_EVENTS} events.")]
    TooManyEvents,
    #[error("No event is valid. The first: {0}")]
    NoValidEvent(String),
    #[error("No site has this id.")]
    UnknownSite,
    #[error("A request needs an Origin header, as browsers send, or a bearer key.")]
    Anonymous,
    #[error("This key may not send events for this site.")]
    WrongKey,
    #[error("This origin is not one of the site's origins.")]
    WrongOrigin,
    #[error("The site's team has used up its events for this month.")]
    OverQuota,
    #[error("The site can't be looked up right now.")]
    Lookup(#[from] farol_store::Error),
    #[error("The events were not counted: {0}.")]
    NotRecorded(#[from] NotRecorded),
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal {
            Refusal::TooLarge | Refusal::TooManyEvents => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::Unreadable(_) | Refusal::Malformed(_) | Refusal::NoValidEvent(_) => {
                StatusCode::BAD_REQUEST
            }
            Refusal::UnknownSite => StatusCode::NOT_FOUND,
            Refusal::Anonymous | Refusal::WrongKey => StatusCode::UNAUTHORIZED,
            Refusal::WrongOrigin => StatusCode::FORBIDDEN,
            Refusal::OverQuota => {
                return Self::new(StatusCode::TOO_MANY_REQUESTS, refusal)
                    .retry_after(Duration::from_hours(1));
            }
            Refusal::Lookup(_) | Refusal::NotRecorded(_) => {
                return Self::new(StatusCode::SERVICE_UNAVAILABLE, refusal)
                    .retry_after(Duration::from_secs(5));
            }
        };
        Self::new(status, refusal)
    }
}
