//! `farol move-counts`.

use std::process::ExitCode;

use crate::storage;

/// Move the usage counts from the data folder to ClickHouse
///
/// It can run beside a server that already uses ClickHouse. If it is interrupted, run it again: nothing is
/// counted twice.
#[derive(clap::Args)]
#[command(mut_arg("clickhouse_url", |url| url.required(true)))]
pub struct Args {
    #[command(flatten)]
    storage: storage::Args,
}

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (_, usage) = args.storage.open().await?;
    println!("Moved the counts of {} calls to ClickHouse.", usage.move_to_clickhouse().await?);
    Ok(ExitCode::SUCCESS)
}
