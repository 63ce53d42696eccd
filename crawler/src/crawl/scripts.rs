//! Reads each script of a site once, however many pages load it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use futures_util::{StreamExt, stream};
use url::Url;

use super::compute;
use crate::evidence::Frame;
use crate::limits::{PAGES_AT_ONCE, SCRIPT_BYTES};
use crate::net::Fetcher;
use crate::script::Script;
use crate::target::same_owner;

/// Per page, of the site's scripts that the browser didn't run.
const MAX_DOWNLOADS: usize = 12;

/// `None` marks a script that has nothing to do with tools.
#[derive(Default)]
pub(super) struct Scripts(Mutex<HashMap<Url, Option<Arc<Script>>>>);

impl Scripts {
    pub fn is_new(&self, url: &Url) -> bool {
        !self.known().contains_key(url)
    }

    /// The scripts of a page that have to do with tools. `loaded` is what the browser downloaded.
    pub async fn of_page(
        &self,
        frames: &[Frame],
        loaded: Vec<(Url, Option<String>)>,
        fetcher: &Fetcher,
    ) -> Vec<Arc<Script>> {
        let mut urls = Vec::new();
        for (url, text) in loaded {
            if let Some(text) = text {
                self.add(&url, text).await;
            }
            urls.push(url);
        }
        let mut scripts = Vec::new();
        for frame in frames {
            for tag in &frame.markup.scripts {
                match tag.src() {
                    Some(src) => urls.extend(frame.url.join(src)),
                    None => scripts.extend(read(frame.url.clone(), true, tag.code.clone()).await),
                }
            }
        }
        let mut seen = std::collections::HashSet::new();
        urls.retain(|url| seen.insert(url.clone()));

        // A script that was blocked, or that waits for consent, may be why a page has no tools.
        if frames.iter().all(|frame| frame.held.is_empty()) {
            let unread = urls.iter().filter(|url| self.is_new(url) && same_owner(url, &frames[0].url));
            let unread: Vec<Url> = unread.take(MAX_DOWNLOADS).cloned().collect();
            let download = |url: Url| async move {
                let bytes = fetcher.download(&url, SCRIPT_BYTES).await.unwrap_or_default();
                self.add(&url, String::from_utf8_lossy(&bytes).into_owned()).await;
            };
            stream::iter(unread).for_each_concurrent(PAGES_AT_ONCE, download).await;
        }
        scripts.extend(urls.iter().filter_map(|url| self.known().get(url)?.clone()));
        scripts
    }

    async fn add(&self, url: &Url, text: String) {
        let script = read(url.clone(), false, text).await;
        self.known().insert(url.clone(), script);
    }

    fn known(&self) -> MutexGuard<'_, HashMap<Url, Option<Arc<Script>>>> {
        self.0.lock().expect("no panic holds this lock")
    }
}

async fn read(url: Url, inline: bool, text: String) -> Option<Arc<Script>> {
    compute(move || Some(Script::read(url, inline, text)).filter(Script::concerns_webmcp).map(Arc::new)).await
}
