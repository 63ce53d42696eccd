//! What Farol does, apart from how it is asked. Pages, the API and MCP all call [`Service`].
//!
//! Each module adds its methods to `Service`. A method that acts for someone takes their [`Caller`] and
//! checks what they may do, so no interface can forget to.

mod access;
pub mod accounts;
mod base_url;
mod error;
mod json;
pub mod keys;
pub mod mail;
pub mod scans;
pub mod sites;
pub mod teams;
mod upkeep;
pub mod usage;

use std::path::Path;

pub use access::{Caller, Person};
pub use base_url::BaseUrl;
pub use error::{Error, Result};
use farol_store::usage::Usage;
use farol_store::{Clock, Database};
pub use farol_store::{Role, Scope, UnixTime};
use mail::{Mailer, Outlet};
use scans::{ScanSettings, Scans};

/// The operator's choices.
pub struct Options {
    pub clock: Clock,
    pub base_url: BaseUrl,
    pub mailer: Mailer,
    /// Whether anyone may make an account, and not only those who are invited.
    pub open_sign_up: bool,
    pub scans: ScanSettings,
}

impl Options {
    /// The defaults, for a service with its data in `data_dir`.
    pub fn new(data_dir: &Path) -> Self {
        let from = "Farol <farol@localhost>".parse().expect("the address is valid");
        let mailer = Mailer { from, outlet: Outlet::Folder(data_dir.join("mail")) };
        Self {
            clock: Clock::default(),
            base_url: BaseUrl::default(),
            mailer,
            open_sign_up: false,
            scans: ScanSettings::default(),
        }
    }
}

pub struct Service {
    database: Database,
    usage: Usage,
    clock: Clock,
    base_url: BaseUrl,
    mailer: Mailer,
    open_sign_up: bool,
    scans: Scans,
}

impl Service {
    pub fn new(database: Database, usage: Usage, options: Options) -> Self {
        let Options { clock, base_url, mailer, open_sign_up, scans } = options;
        Self { database, usage, clock, scans: Scans::new(scans, &base_url), base_url, mailer, open_sign_up }
    }

    pub fn base_url(&self) -> &BaseUrl {
        &self.base_url
    }

    pub fn now(&self) -> UnixTime {
        self.clock.now().into()
    }

    /// Fails if the service can't do its work right now.
    pub async fn check_health(&self) -> Result<()> {
        Ok(self.database.ping().await?)
    }
}
