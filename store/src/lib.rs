//! Where Farol keeps things, and the only place with SQL.
//!
//! [`Database`] holds records: teams, sites, keys. [`usage::Usage`] holds the counts of tool calls.

mod clock;
mod database;
mod error;
mod keys;
mod random;
mod repeat;
mod sites;
mod teams;
pub mod usage;

pub use clock::{Clock, UnixTime};
pub use database::Database;
pub use error::{Error, Result};
pub use keys::{ApiKey, Scope};
pub use random::{Digest, new_id, new_secret};
pub use repeat::repeat;
pub use sites::{Site, SiteSettings};
pub use teams::OPERATOR_TEAM;
