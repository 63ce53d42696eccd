//! Reads each script of a site once, however many pages load it, and follows what it imports.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use url::Url;

use super::Gaps;
use crate::browser::ScriptReader;
use crate::evidence::Frame;
use crate::limits::{PAGES_AT_ONCE, SCRIPT_BYTES, SCRIPT_DOWNLOADS, UNRUN_SCRIPT_DOWNLOADS};
use crate::memory::Kept;
use crate::net::Fetcher;
use crate::script::{Flaw, Script};
use crate::target::same_owner;
use crate::{Unreadable, blocking};

/// An inline script shorter than this is read sooner than it is handed to another thread.
const SHORT_SCRIPT_BYTES: usize = 16 << 10;

/// Holds `None` for a script that could not be had.
type Slot = Arc<OnceCell<Option<Arc<Script>>>>;

pub(super) struct Scripts<'a> {
    fetcher: &'a Fetcher,
    gaps: &'a Gaps,
    kept: &'a Kept,
    /// True when a browser brings the scripts that run, so that the others are extras.
    beside_browser: bool,
    downloads: AtomicUsize,
    is_out_of_room: AtomicBool,
    known: Mutex<HashMap<Url, Slot>>,
}

/// A script as one document uses it.
pub(super) struct Included {
    pub script: Arc<Script>,
    pub timing: Timing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Timing {
    /// It runs as the document is parsed, where its tag stands.
    Blocking {
        tokens_before: usize,
        forms_before: usize,
    },
    Deferred,
    /// It waits for a click, or for consent.
    AwaitsVisitor,
}

impl<'a> Scripts<'a> {
    pub fn new(fetcher: &'a Fetcher, gaps: &'a Gaps, kept: &'a Kept, beside_browser: bool) -> Self {
        Self {
            fetcher,
            gaps,
            kept,
            beside_browser,
            downloads: AtomicUsize::new(0),
            is_out_of_room: AtomicBool::new(false),
            known: Mutex::default(),
        }
    }

    /// The scripts of a document that have to do with WebMCP. `loaded` are files that it has no tag for.
    pub async fn of_frame(&self, frame: &Frame, loaded: Vec<Url>) -> Vec<Included> {
        let base = frame.base();
        let (mut found, mut files) = (Vec::new(), Vec::new());
        for tag in &frame.markup.scripts {
            let timing = match tag.tokens_before {
                _ if tag.awaits_consent() => Timing::AwaitsVisitor,
                tokens_before if tag.blocks_parsing() => {
                    Timing::Blocking { tokens_before, forms_before: tag.forms_before }
                }
                _ => Timing::Deferred,
            };
            match tag.src() {
                Some(src) => files.extend(base.join(src).map(|url| (url, timing))),
                None => {
                    let script = self.read(&frame.url, true, tag.code.clone()).await;
                    found.extend(script.map(|script| Included { script, timing }));
                }
            }
        }
        files.extend(loaded.into_iter().map(|url| (url, Timing::Deferred)));

        let (mut seen, mut followed) = (HashSet::new(), 0);
        loop {
            // A large app has hundreds of chunks, which aren't worth fetching unless it knows of WebMCP.
            let may_have_tools =
                frame.abilities.api || found.iter().any(|used| used.script.concerns_webmcp());
            if may_have_tools || !self.beside_browser {
                files.extend(found[followed..].iter().flat_map(|used| imports(used, &base)));
                followed = found.len();
            }
            files.retain(|(url, _)| url.scheme().starts_with("http") && seen.insert(url.clone()));
            if files.is_empty() {
                break;
            }
            let reads = stream::iter(std::mem::take(&mut files)).map(|(url, timing)| async move {
                Some(Included { script: self.file(&url, &frame.url).await?, timing })
            });
            found.extend(reads.buffered(PAGES_AT_ONCE).collect::<Vec<_>>().await.into_iter().flatten());
        }
        found.retain(|used| used.script.concerns_webmcp());
        found
    }

    async fn file(&self, url: &Url, page: &Url) -> Option<Arc<Script>> {
        let slot = self.slot(url);
        if self.beside_browser && !same_owner(url, page) {
            return slot.get()?.clone();
        }
        let download = || async {
            let limit = if self.beside_browser { UNRUN_SCRIPT_DOWNLOADS } else { SCRIPT_DOWNLOADS };
            let done = self.downloads.fetch_add(1, Ordering::Relaxed);
            if done == limit {
                self.gaps.note(
                    url,
                    format!("this and further scripts were not read: a scan fetches {limit} by itself"),
                );
            }
            // Past the limit the slot stays empty, for the browser may yet bring the script.
            if done < limit { Ok(self.download(url).await) } else { Err(()) }
        };
        slot.get_or_try_init(download).await.ok()?.clone()
    }

    async fn download(&self, url: &Url) -> Option<Arc<Script>> {
        if !self.admit(url) {
            return None;
        }
        let text = self
            .fetcher
            .download(url, SCRIPT_BYTES)
            .await
            .map(|bytes| crate::text::decode(&bytes).into_owned());
        match text {
            Ok(text) => self.read(url, false, text).await,
            Err(_) if self.beside_browser => None,
            Err(error) => {
                self.gaps.note(url, format!("this script was not read: {error}"));
                None
            }
        }
    }

    /// False when the scan holds all that it may, which is noted for the first script that it costs.
    fn admit(&self, script: &Url) -> bool {
        let Some(reason) = self.kept.obstacle() else { return true };
        if !self.is_out_of_room.swap(true, Ordering::Relaxed) {
            self.gaps.note(script, format!("this and further scripts were not read: {reason}"));
        }
        false
    }

    async fn read(&self, url: &Url, inline: bool, text: String) -> Option<Arc<Script>> {
        if !self.admit(url) {
            return None;
        }
        let (bytes, address) = (text.len(), url.clone());
        if bytes > SCRIPT_BYTES {
            self.gaps.note(url, format!("this script was not read: {}", Unreadable::TooLarge(SCRIPT_BYTES)));
            return None;
        }
        let read = move || Script::read(address, inline, text);
        let script =
            if bytes < SHORT_SCRIPT_BYTES { read() } else { blocking::SCRIPTS.run(bytes, read).await };
        self.kept.add(script.weight());
        match script.contents.flaw.filter(|_| script.concerns_webmcp()) {
            Some(Flaw::TooDeep) => self
                .gaps
                .note(url, "a script is too long or nested too deeply for its code to be read".into()),
            // Where there is a browser, it reports the error.
            Some(Flaw::Syntax) if !self.beside_browser => {
                self.gaps.note(url, "a script seems to have a syntax error".into())
            }
            _ => {}
        }
        Some(Arc::new(script))
    }

    fn slot(&self, url: &Url) -> Slot {
        Arc::clone(self.known.lock().entry(url.clone()).or_default())
    }
}

impl ScriptReader for Scripts<'_> {
    fn wants(&self, url: &Url) -> bool {
        !self.slot(url).initialized() && self.admit(url)
    }

    fn add<'a>(&'a self, url: &'a Url, text: String) -> BoxFuture<'a, ()> {
        Box::pin(async move {
            self.slot(url).get_or_init(|| self.read(url, false, text)).await;
        })
    }
}

/// `base` is the document's. Bare names such as `react` are passed over.
fn imports<'a>(
    Included { script, timing }: &'a Included,
    base: &'a Url,
) -> impl Iterator<Item = (Url, Timing)> + 'a {
    let addresses = script
        .contents
        .imports
        .iter()
        .filter(|import| import.specifier.starts_with(['.', '/']) || import.specifier.contains("://"));
    addresses.filter_map(move |import| {
        let url = if script.inline { base } else { &script.url }.join(&import.specifier).ok()?;
        let waits = import.awaits_visitor || *timing == Timing::AwaitsVisitor;
        Some((url, if waits { Timing::AwaitsVisitor } else { Timing::Deferred }))
    })
}
