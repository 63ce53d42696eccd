//! The `farol` command: arguments, settings and wiring.

mod checker;
mod demo;
mod move_data;
mod operating;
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
enum Command {
    #[command(flatten)]
    Scanning(scanning::Command),
    Serve(serve::Args),
    Demo(demo::Args),
    Site(site::Args),
    Report(report::Args),
    Checker(checker::Args),
    #[command(flatten)]
    Operating(operating::Command),
    Move(move_data::Args),
}

#[tokio::main]
async fn main() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| operating::settings::reword(error).exit());
    run(cli.command).await.unwrap_or_else(|error| {
        // Farol's errors quote their cause, and some name it as their source too.
        let causes = error.chain().map(ToString::to_string);
        let message = causes
            .reduce(|told, cause| if told.contains(&cause) { told } else { format!("{told}: {cause}") });
        terminal::print_error(message.unwrap_or_default());
        ExitCode::FAILURE
    })
}

async fn run(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Scanning(command) => scanning::run(command).await,
        Command::Serve(args) => serve::run(args).await,
        Command::Demo(args) => demo::run(args).await,
        Command::Site(args) => site::run(args).await,
        Command::Report(args) => report::run(args).await,
        Command::Checker(args) => checker::run(args).await,
        Command::Operating(command) => operating::run(command).await,
        Command::Move(args) => move_data::run(args).await,
    }
}
