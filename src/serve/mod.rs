//! `farol serve`.

mod app;
mod args;
mod log;
mod mail;
mod scans;

use std::net::TcpListener;
use std::process::ExitCode;
use std::time::Duration;

use actix_web::HttpServer;
use actix_web::web::Data;
use anyhow::Context;
use farol_ingest::Ingest;
use farol_service::Service;
use farol_service::mail::Outlet;
use farol_store::usage::Usage;
use farol_web::ScanLimits;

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
    let options = args.options(address)?;
    if let Outlet::Folder(folder) = &options.mailer.outlet {
        tracing::info!("No SMTP server is set, so mail goes to {} as .eml files", folder.display());
    }
    let shared = Shared {
        ingest: Data::new(Ingest::start(
            database.clone(),
            usage.clone(),
            options.clock.clone(),
            args.gate(),
        )?),
        service: Data::new(Service::new(database, usage.clone(), options)),
        scan_limits: Data::new(ScanLimits::new(args.gate())),
        trial_token: args.trial_token.clone(),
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
    let first_account_link = shared.service.first_account_link().await?;
    println!("Farol is listening on http://{address}");
    if let Some(link) = first_account_link {
        println!("Create the first account at {link}");
    }
    // A task of its own, so that reading pages never holds up the counts.
    let service = shared.service.clone();
    let mut scans = tokio::spawn(async move { service.work_on_scans().await });
    tokio::select! {
        ended = &mut scans => ended?,
        stopped = server => stopped?,
        () = shared.ingest.keep_up() => {}
        () = shared.service.keep_up() => {}
    }
    scans.abort();
    flush(&usage).await;
    shared.service.close_browser().await;
    Ok(ExitCode::SUCCESS)
}

async fn flush(usage: &Usage) {
    if !matches!(tokio::time::timeout(GRACE, usage.flush()).await, Ok(Ok(()))) {
        tracing::warn!("Some counts wait in the data folder until the next start");
    }
}
