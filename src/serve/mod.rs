//! `farol serve`.

mod app;
mod args;
mod log;

use std::net::TcpListener;
use std::process::ExitCode;
use std::time::Duration;

use actix_web::HttpServer;
use actix_web::web::Data;
use anyhow::Context;
use farol_ingest::Ingest;
use farol_service::Service;
use farol_store::Clock;
use farol_store::usage::Usage;

use self::app::Shared;
pub use self::args::Args;

/// How long requests, and then the last counts, get to finish when the server stops.
const GRACE: Duration = Duration::from_secs(3);

pub async fn run(args: Args) -> anyhow::Result<ExitCode> {
    log::start(args.log);
    let listener =
        TcpListener::bind(&args.listen).with_context(|| format!("can't listen on {}", args.listen))?;
    let address = listener.local_addr()?;
    let (database, usage) = args.storage.open().await?;
    let clock = Clock::default();
    let shared = Shared {
        ingest: Data::new(Ingest::start(database.clone(), usage.clone(), clock.clone(), args.gate())?),
        service: Data::new(Service::new(database, usage.clone(), clock)),
    };
    if usage.has_counts_to_move().await? {
        tracing::warn!(
            "Earlier counts are still in SQLite, and won't show until you run `farol move-counts`"
        );
    }

    let server = HttpServer::new({
        let shared = shared.clone();
        move || app::app(shared.clone())
    });
    let server = server.shutdown_timeout(GRACE.as_secs()).listen(listener)?.run();
    println!("Farol is listening on http://{address}");
    tokio::select! {
        stopped = server => stopped?,
        () = shared.ingest.keep_up() => {}
        () = shared.service.keep_up() => {}
    }
    flush(&usage).await;
    Ok(ExitCode::SUCCESS)
}

async fn flush(usage: &Usage) {
    if !matches!(tokio::time::timeout(GRACE, usage.flush()).await, Ok(Ok(()))) {
        tracing::warn!("Some counts wait in the data folder until the next start");
    }
}
