//! Reads one page: the visitor's load, then only those extra loads that can add something.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use tokio::sync::OnceCell;
use url::Url;

use super::scripts::Scripts;
use super::twins::{self, FrameKey, frame_keys};
use crate::ScanError;
use crate::browser::{BrowserPool, Load, Mode, Visit};
use crate::evidence::{Attempt, ErrorCause, Frame, Intent, Page, PageError, Route};
use crate::net::Fetcher;
use crate::report::{Skipped, ToolKind};

pub(super) struct PageReader<'a> {
    fetcher: &'a Fetcher,
    browsers: &'a BrowserPool,
    visit: Visit,
    scripts: Scripts,
    extras_by_fingerprint: Mutex<HashMap<u64, Arc<OnceCell<Extras>>>>,
    gaps: Mutex<Vec<Skipped>>,
}

/// What the extra loads of a page found.
#[derive(Clone, Default)]
struct Extras {
    page: Option<Url>,
    source_hash: u64,
    intents: HashMap<FrameKey, Intent>,
    errors_without_api: Vec<PageError>,
    first_tool_at: Option<u32>,
}

impl Extras {
    fn uses_api(&self) -> bool {
        self.intents
            .values()
            .any(|intent| intent.tokens_at_first_use.is_some() || !intent.removed_apis.is_empty())
    }

    /// False when the page may well behave differently from its twin that these were found on.
    fn hold_for(&self, frames: &[Frame]) -> bool {
        let is_held = |attempt: &Attempt| {
            frames.iter().flat_map(|frame| &frame.held).any(|tool| tool.definition.name == attempt.name)
        };
        // Each route of a single-page app has the same HTML, and tools of its own.
        let is_another_route = self.source_hash == twins::hash(&frames[0].source) && self.uses_api();
        self.page.as_ref() == Some(&frames[0].url)
            || !is_another_route && self.intents.values().flat_map(|intent| &intent.attempts).all(is_held)
    }
}

impl<'a> PageReader<'a> {
    pub fn new(fetcher: &'a Fetcher, browsers: &'a BrowserPool, visit: Visit) -> Self {
        Self {
            fetcher,
            browsers,
            visit,
            scripts: Scripts::default(),
            extras_by_fingerprint: Mutex::default(),
            gaps: Mutex::default(),
        }
    }

    /// What could not be checked on pages that were otherwise read.
    pub fn into_gaps(self) -> Vec<Skipped> {
        self.gaps.into_inner().expect("no panic holds this lock")
    }

    pub async fn read(&self, url: &Url) -> Result<Page, ScanError> {
        let visitor = self.load(url, Mode::Visitor).await?;
        let mut extras = self.extras(url, &visitor).await;
        let Load { mut frames, errors, first_tool_at, scripts, abandoned } = visitor;
        for request in abandoned {
            self.note_gap(
                url,
                format!("the request to {request} never answered, so the page was read without it"),
            );
        }
        for (key, frame) in frame_keys(&frames).iter().zip(&mut frames) {
            frame.intent = extras.intents.remove(key).unwrap_or_default();
        }
        let scripts = self.scripts.of_page(&frames, scripts, self.fetcher).await;
        // Sources are kept to quote from, and a crawl of many large pages would hold them all.
        for frame in &mut frames {
            frame.markup.scripts.iter_mut().for_each(|tag| tag.code = String::new());
        }
        Ok(Page {
            frames,
            scripts,
            errors,
            errors_without_api: extras.errors_without_api,
            first_tool_after: first_tool_at.or(extras.first_tool_at),
        })
    }

    async fn load(&self, url: &Url, mode: Mode) -> Result<Load, ScanError> {
        let wants_text = |script: &Url| mode == Mode::Visitor && self.scripts.is_new(script);
        self.browsers.get().await?.load(url, mode, &self.visit, wants_text).await
    }

    async fn extras(&self, url: &Url, visitor: &Load) -> Extras {
        let may_run_scripts = |frame: &Frame| {
            let source = frame.source.to_ascii_lowercase();
            !frame.markup.scripts.is_empty() || source.contains("<script") || source.contains("onload")
        };
        if !visitor.frames.iter().any(may_run_scripts) {
            return Extras::default();
        }
        let shared = {
            let mut known = self.extras_by_fingerprint.lock().expect("no panic holds this lock");
            Arc::clone(known.entry(twins::fingerprint(visitor)).or_default())
        };
        let twins = shared.get_or_init(|| self.run_extra_loads(url, visitor, None)).await;
        match twins.hold_for(&visitor.frames) {
            true => twins.clone(),
            false => self.run_extra_loads(url, visitor, Some(twins)).await,
        }
    }

    async fn run_extra_loads(&self, url: &Url, visitor: &Load, twin: Option<&Extras>) -> Extras {
        let top = &visitor.frames[0];
        let mut extras = Extras {
            page: Some(top.url.clone()),
            source_hash: twins::hash(&top.source),
            ..Extras::default()
        };
        let api_is_on = visitor.frames.iter().any(|frame| frame.abilities.api);
        let mut held = visitor.frames.iter().flat_map(|frame| &frame.held);
        let surely_uses_api = held.any(|tool| tool.definition.kind == ToolKind::Imperative);

        let without_api = OnceCell::new();
        let errors_without_api = || {
            without_api.get_or_init(|| async {
                match twin {
                    _ if !api_is_on => visitor.errors.clone(),
                    Some(twin) => twin.errors_without_api.clone(),
                    None => self
                        .extra_load(url, Mode::WithoutApi)
                        .await
                        .map(|load| load.errors)
                        .unwrap_or_default(),
                }
            })
        };
        let head_start = async {
            if surely_uses_api {
                errors_without_api().await;
            }
        };
        let (Some(intent), ()) = tokio::join!(self.extra_load(url, Mode::Intent), head_start) else {
            return extras;
        };
        extras.first_tool_at = intent.first_tool_at;
        extras.intents = intents_by_frame(intent.frames);

        if extras.intents.values().any(|intent| !intent.removed_apis.is_empty())
            && let Some(revived) = self.extra_load(url, Mode::RemovedApis).await
        {
            for (key, revived) in intents_by_frame(revived.frames) {
                add_lost_to_removed_apis(extras.intents.entry(key).or_default(), revived);
            }
        }
        if extras.uses_api() {
            let with_api =
                |error: &PageError| intent.errors.iter().any(|other| other.message == error.message);
            let errors = errors_without_api().await.iter();
            let errors = errors.filter(|error| error.cause == ErrorCause::Exception && !with_api(error));
            extras.errors_without_api = errors.cloned().collect();
        }
        extras
    }

    async fn extra_load(&self, url: &Url, mode: Mode) -> Option<Load> {
        let unchecked = match mode {
            Mode::WithoutApi => "feature detection",
            _ => "what its scripts try to register",
        };
        let note = |error: &ScanError| self.note_gap(url, format!("{unchecked} was not checked: {error}"));
        self.load(url, mode).await.inspect_err(note).ok()
    }

    fn note_gap(&self, url: &Url, reason: String) {
        self.gaps.lock().expect("no panic holds this lock").push(Skipped { url: url.clone(), reason });
    }
}

fn intents_by_frame(frames: Vec<Frame>) -> HashMap<FrameKey, Intent> {
    frame_keys(&frames).into_iter().zip(frames.into_iter().map(|frame| frame.intent)).collect()
}

/// A tool that shows only once the removed APIs are back is lost to them. One that shows either way has a fallback.
fn add_lost_to_removed_apis(intent: &mut Intent, revived: Intent) {
    let Some(culprit) = intent.removed_apis.last().cloned() else { return };
    let known: Vec<String> = intent.attempts.iter().map(|attempt| attempt.name.clone()).collect();
    for mut attempt in revived.attempts.into_iter().filter(|attempt| !known.contains(&attempt.name)) {
        if attempt.route == Route::Browser {
            attempt.route = Route::Removed(culprit.clone());
        }
        intent.attempts.push(attempt);
    }
}
