use std::fmt::Display;
use std::time::Duration;

/// Runs `job` now and then forever, with `pause` between runs. An outage is logged once as it starts
/// and once as it ends.
pub async fn repeat<T, E: Display, F>(what: &str, pause: Duration, mut job: impl FnMut() -> F)
where
    F: Future<Output = Result<T, E>>,
{
    let mut failing = false;
    loop {
        let error = job().await.err().map(|error| error.to_string());
        match (&error, failing) {
            (Some(error), false) => tracing::warn!("{what} failed and will be tried again: {error}"),
            (None, true) => tracing::info!("{what} works again"),
            _ => {}
        }
        failing = error.is_some();
        tokio::time::sleep(pause).await;
    }
}
