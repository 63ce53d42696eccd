//! `farol scan`.

mod progress;
mod text;

use std::process::ExitCode;

use clap::builder::RangedU64ValueParser;
use farol_crawler::limits::{DEFAULT_PAGES, MAX_PAGES};
use farol_crawler::net::Reach;
use farol_crawler::{Report, ScanError, ScanOptions, Scanner, Target};

use crate::scanner_args::ScannerArgs;
use crate::terminal;

const WRONG_CALL: u8 = 2;
const UNREADABLE: u8 = 3;
const INTERRUPTED: u8 = 130;

/// Grade a site: which tools visitors get, why the others are lost, and what to change
#[derive(clap::Args)]
#[command(
    after_help = "Exit status: 0 when the site was read, 2 for a wrong call, 3 when it could not be read."
)]
pub struct Args {
    /// The page to start from, such as example.com
    url: Target,

    #[arg(long, value_enum, default_value_t = Format::Text, ignore_case = true)]
    format: Format,

    /// How many pages to read at most
    #[arg(
        long,
        env = "FAROL_MAX_PAGES",
        value_name = "N",
        default_value_t = DEFAULT_PAGES,
        value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_PAGES as u64)
    )]
    max_pages: usize,

    /// Block all traffic except to the scanned site's own address
    #[arg(long)]
    block_outside: bool,

    #[command(flatten)]
    scanner: ScannerArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    let reach = if args.block_outside { Reach::StartOnly } else { Reach::PublicAndStart };
    let scanner = Scanner::new(args.scanner.settings(reach));
    let (progress, updates) = tokio::sync::mpsc::unbounded_channel();
    let options =
        ScanOptions { max_pages: args.max_pages, progress: Some(progress), ..ScanOptions::default() };
    let outcome = tokio::select! {
        outcome = scanner.scan(&args.url, &options) => Some(outcome),
        never = progress::show(updates) => match never {},
        _ = tokio::signal::ctrl_c() => None,
    };
    scanner.close().await;

    let (report, status) = match outcome {
        None => return Ok(INTERRUPTED.into()),
        Some(Ok(report)) => (report, ExitCode::SUCCESS),
        Some(Err(ScanError::Unreadable(cause))) => {
            terminal::print_error(format!("{} could not be read: {cause}", args.url));
            (Report::unread(args.url.url().clone(), &cause), UNREADABLE.into())
        }
        Some(Err(error)) => {
            terminal::print_error(error);
            return Ok(WRONG_CALL.into());
        }
    };
    match args.format {
        Format::Json => terminal::print_json(&report)?,
        Format::Text if report.pages.is_empty() => {}
        Format::Text => terminal::print(&text::render(&report))?,
    }
    Ok(status)
}
