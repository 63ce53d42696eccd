use std::io::{IsTerminal, stderr};

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

/// Logs to stderr. Libraries only get to warn, because their debug output can quote requests.
pub fn start(level: Level) {
    let filter = Targets::new().with_default(level.min(Level::WARN)).with_target("farol", level);
    let format = tracing_subscriber::fmt::layer()
        .with_writer(stderr)
        .with_ansi(stderr().is_terminal())
        .with_target(false)
        // A log on a full disk must not take the server down.
        .log_internal_errors(false);
    tracing_subscriber::registry().with(format).with(filter).init();
}
