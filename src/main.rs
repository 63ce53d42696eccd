//! The `farol` command: arguments, settings and wiring.

use clap::Parser;

/// Readiness scanner and usage analytics for WebMCP tools.
#[derive(Parser)]
#[command(version, arg_required_else_help = true)]
struct Cli {}

fn main() {
    Cli::parse();
}
