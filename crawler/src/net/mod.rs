//! All traffic of a scan, and the guard that it passes.

mod address;
mod fetcher;
mod guard;
mod proxy;

pub use address::is_public;
pub(crate) use fetcher::{Fetcher, SiteHeaders, content_type, read_body, read_start};
pub(crate) use guard::is_localhost;
pub use guard::{Guard, GuardError, Reach};
pub(crate) use proxy::Proxy;
