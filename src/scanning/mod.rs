//! The commands that need no server.

mod explain;
mod scan;
mod token;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Scan(scan::Args),
    Token(token::Args),
    Explain(explain::Args),
}

pub async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Scan(args) => scan::run(args).await,
        Command::Token(args) => token::run(args),
        Command::Explain(args) => explain::run(args),
    }
}
