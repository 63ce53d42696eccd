//! A page's requests in flight, and how long each is worth waiting for.
//!
//! The page's clock stands still while a request is open, so that a fast-forward can't outrun the
//! network. Long polls and streams never close, so every request has a moment when it is given up on.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::Instant;
use url::Url;

use crate::target::same_owner;

/// Documents, scripts and style sheets: the page can't go on without them.
const PATIENCE_FOR_CODE: Duration = Duration::from_secs(10);
const PATIENCE_FOR_OWN_DATA: Duration = Duration::from_secs(6);
const PATIENCE_FOR_THE_REST: Duration = Duration::from_secs(2);
/// Once data has started to arrive, this much silence marks a stream.
const PATIENCE_BETWEEN_CHUNKS: Duration = Duration::from_millis(400);

/// Addresses that one load of a scan gave up on, so that its other loads needn't wait again.
#[derive(Clone, Default)]
pub(crate) struct OpenEnded(Arc<Mutex<HashSet<String>>>);

struct Request {
    /// Without the query, which long polls change every time.
    endpoint: String,
    is_code: bool,
    limit: Instant,
    give_up_at: Instant,
}

pub(super) struct Traffic {
    page: Url,
    open: HashMap<String, Request>,
    open_ended: OpenEnded,
}

impl Traffic {
    pub fn new(page: Url, open_ended: OpenEnded) -> Self {
        Self { page, open: HashMap::new(), open_ended }
    }

    /// `kind` is the protocol's resource type.
    pub fn start(&mut self, id: &str, url: &Url, kind: &str) {
        let endpoint = url[..url::Position::AfterPath].to_owned();
        let is_code = matches!(kind, "Document" | "Script" | "Stylesheet");
        let patience = match kind {
            _ if is_code => PATIENCE_FOR_CODE,
            _ if self.known_open_ended().contains(&endpoint) => Duration::ZERO,
            "XHR" | "Fetch" if same_owner(url, &self.page) => PATIENCE_FOR_OWN_DATA,
            _ => PATIENCE_FOR_THE_REST,
        };
        let limit = Instant::now() + patience;
        self.open.insert(id.to_owned(), Request { endpoint, is_code, limit, give_up_at: limit });
    }

    pub fn progress(&mut self, id: &str) {
        if let Some(request) = self.open.get_mut(id).filter(|request| !request.is_code) {
            request.give_up_at = request.limit.min(Instant::now() + PATIENCE_BETWEEN_CHUNKS);
        }
    }

    pub fn finish(&mut self, id: &str) {
        self.open.remove(id);
    }

    /// Forgets the requests of a document that was left, which end without a word.
    pub fn keep_only(&mut self, id: &str) {
        self.open.retain(|open, _| open == id);
    }

    /// When the last open request will be given up on; `None` while none is open.
    pub fn patience_ends(&self) -> Option<Instant> {
        self.open.values().map(|request| request.give_up_at).max()
    }

    /// Marks the requests that never answered as not worth waiting for again, and returns those that are news.
    pub fn give_up(&self) -> Vec<String> {
        let mut known = self.known_open_ended();
        let silent = self.open.values().filter(|request| request.give_up_at == request.limit);
        silent
            .map(|request| request.endpoint.clone())
            .filter(|endpoint| known.insert(endpoint.clone()))
            .collect()
    }

    fn known_open_ended(&self) -> parking_lot::MutexGuard<'_, HashSet<String>> {
        self.open_ended.0.lock()
    }
}
