use clap::builder::BoolishValueParser;
use farol_web::{Gate, TrustedProxy};
use tracing::Level;

use crate::storage;

/// Run the server: the checker, the dashboard, the API and the beacon's endpoint
#[derive(clap::Args)]
pub struct Args {
    /// The address and port to listen on
    #[arg(long, env = "FAROL_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    pub listen: String,

    #[command(flatten)]
    pub storage: storage::Args,

    /// Believe X-Forwarded-For from these addresses or networks
    #[arg(
        long = "trusted-proxy",
        env = "FAROL_TRUSTED_PROXIES",
        value_name = "NETWORK",
        value_delimiter = ','
    )]
    pub trusted_proxies: Vec<TrustedProxy>,

    /// Switch off every rate limit
    #[arg(long, env = "FAROL_NO_RATE_LIMIT", value_parser = BoolishValueParser::new())]
    pub no_rate_limit: bool,

    /// Let scans open private and loopback addresses
    #[arg(long, env = "FAROL_ALLOW_PRIVATE", value_parser = BoolishValueParser::new())]
    pub allow_private: bool,

    /// Trust this origin-trial public key beside Chrome's, for tests
    #[arg(long, env = "FAROL_TRIAL_KEY", value_name = "BASE64")]
    pub trial_key: Option<String>,

    /// How much to log: error, warn, info, debug or trace
    #[arg(long, env = "FAROL_LOG", value_name = "LEVEL", default_value = "info")]
    pub log: Level,
}

impl Args {
    pub fn gate(&self) -> Gate {
        Gate { trusted_proxies: self.trusted_proxies.clone(), unlimited: self.no_rate_limit }
    }
}
