//! What Farol does, apart from how it is asked. Pages, the API and MCP all call [`Service`].
//!
//! Each module adds its methods to `Service`. A method that acts for someone takes their [`Caller`] and
//! checks what they may do, so no interface can forget to.

mod access;
mod error;
pub mod keys;
pub mod sites;
mod upkeep;
pub mod usage;

pub use access::{Caller, Permission};
pub use error::{Error, Result};
use farol_store::usage::Usage;
use farol_store::{Clock, Database};

pub struct Service {
    database: Database,
    usage: Usage,
    clock: Clock,
}

impl Service {
    pub fn new(database: Database, usage: Usage, clock: Clock) -> Self {
        Self { database, usage, clock }
    }

    /// Fails if the service can't do its work right now.
    pub async fn check_health(&self) -> Result<()> {
        Ok(self.database.ping().await?)
    }
}
