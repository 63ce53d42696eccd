//! The `farol` command: arguments, settings and wiring.

mod checker;
mod demo;
mod move_counts;
mod report;
mod scanner_args;
mod scanning;
mod serve;
mod site;
mod storage;
mod terminal;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Readiness scanner and usage analytics for WebMCP tools.
#[derive(Parser)]
#[command(version, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
#[expect(clippy::large_enum_variant, reason = "there is one, made once")]
enum Command {
    #[command(flatten)]
    Scanning(scanning::Command),
    Serve(serve::Args),
    Demo(demo::Args),
    Site(site::Args),
    Report(report::Args),
    Checker(checker::Args),
    MoveCounts(move_counts::Args),
}

#[tokio::main]
async fn main() -> anyhow::Result<ExitCode> {
    match Cli::parse().command {
        Command::Scanning(command) => scanning::run(command).await,
        Command::Serve(args) => serve::run(args).await,
        Command::Demo(args) => demo::run(args).await,
        Command::Site(args) => site::run(args).await,
        Command::Report(args) => report::run(args).await,
        Command::Checker(args) => checker::run(args).await,
        Command::MoveCounts(args) => move_counts::run(args).await,
    }
}
