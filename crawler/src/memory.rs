//! Keeps what sites make a scan parse, and hold on to, within bounds.

use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::Semaphore;

use crate::limits::{DOCUMENT_BYTES, KEPT_BYTES};

/// A tree takes many times the bytes of its source, so all scans of a process share this much source at a time.
const PARSED_AT_ONCE: usize = DOCUMENT_BYTES;
/// What one JSON value takes once it is parsed, besides its text.
const VALUE_BYTES: usize = 100;

/// Runs work that takes long enough to hold up other tasks.
pub(crate) async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work)
        .await
        .unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}

/// The same for parsing `bytes` of a site's source, when there is room for it.
pub(crate) async fn parse_in_turn<T: Send + 'static>(
    bytes: usize,
    parse: impl FnOnce() -> T + Send + 'static,
) -> T {
    static TURNS: Semaphore = Semaphore::const_new(PARSED_AT_ONCE);
    let turn = TURNS.acquire_many(bytes.min(PARSED_AT_ONCE) as u32).await;
    compute(move || {
        let _turn = turn;
        parse()
    })
    .await
}

/// About what `json` takes once it is parsed.
pub(crate) fn weigh_json(json: &str) -> usize {
    json.len() + VALUE_BYTES * json.bytes().filter(|byte| b",[{".contains(byte)).count()
}

/// What one scan has kept so far.
#[derive(Default)]
pub(crate) struct Kept(AtomicUsize);

impl Kept {
    pub fn add(&self, bytes: usize) {
        self.0.fetch_add(bytes, Ordering::Relaxed);
    }

    /// Why nothing more may be read, if so.
    pub fn obstacle(&self) -> Option<String> {
        let is_full = self.0.load(Ordering::Relaxed) > KEPT_BYTES;
        is_full
            .then(|| format!("the scan already holds {} MiB of pages, tools and scripts", KEPT_BYTES >> 20))
    }
}
