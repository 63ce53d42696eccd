//! Reads one page in the browser: the visitor's load, then only those extra loads that can add something.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::OnceCell;
use url::Url;

use super::scripts::Scripts;
use super::twins::{self, FrameKey, frame_keys};
use super::{Gaps, Robots, frontier};
use crate::browser::{BrowserPool, Errand, Load, Mode, ScriptReader, Visit};
use crate::evidence::{Attempt, ErrorCause, Frame, Intent, Page, PageError, RoundTrip, Route};
use crate::report::ToolKind;
use crate::script::Script;
use crate::{ScanError, Unreadable};

pub(super) struct BrowserReader<'a> {
    browsers: &'a BrowserPool,
    visit: &'a Visit,
    gaps: &'a Gaps,
    scripts: Scripts<'a>,
    extras_by_fingerprint: Mutex<HashMap<u64, Arc<OnceCell<Extras>>>>,
}

/// What the extra loads of a page found.
#[derive(Clone, Default)]
struct Extras {
    page: Option<Url>,
    source_hash: u64,
    intents: HashMap<FrameKey, Intent>,
    errors_without_api: Vec<PageError>,
    first_tool_at: Option<u32>,
    round_trip: Option<RoundTrip>,
}

impl Extras {
    fn uses_api(&self) -> bool {
        self.intents
            .values()
            .any(|intent| intent.tokens_at_first_use.is_some() || !intent.removed_apis.is_empty())
    }

    /// False when the page may well behave differently from its twin that these were found on.
    fn hold_for(&self, frames: &[Frame]) -> bool {
        let held: HashSet<&String> =
            frames.iter().flat_map(|frame| &frame.held).map(|tool| &tool.definition.name).collect();
        let is_held = |attempt: &Attempt| held.contains(&attempt.name);
        // Each route of a single-page app has the same HTML, and tools of its own.
        let is_another_route = self.source_hash == twins::hash(&*frames[0].source) && self.uses_api();
        self.page.as_ref() == Some(&frames[0].url)
            || !is_another_route && self.intents.values().flat_map(|intent| &intent.attempts).all(is_held)
    }
}

impl<'a> BrowserReader<'a> {
    pub fn new(scripts: Scripts<'a>, browsers: &'a BrowserPool, visit: &'a Visit, gaps: &'a Gaps) -> Self {
        Self { browsers, visit, gaps, scripts, extras_by_fingerprint: Mutex::default() }
    }

    pub async fn read(&self, url: &Url, robots: &Robots) -> Result<Page, ScanError> {
        let visitor = self.load(url, Mode::Visitor, None).await?;
        let mut extras = self.extras(url, &visitor, robots).await;
        let Load { mut frames, errors, first_tool_at, scripts, abandoned, .. } = visitor;
        for request in abandoned {
            self.gaps.note(
                url,
                format!("the request to {request} never answered, so the page was read without it"),
            );
        }
        for (key, frame) in frame_keys(&frames).iter().zip(&mut frames) {
            frame.intent = extras.intents.remove(key).unwrap_or_default();
        }
        Ok(Page {
            scripts: self.read_scripts(&frames, scripts).await,
            round_trip: extras.round_trip.filter(|_| extras.page.as_ref() == Some(&frames[0].url)),
            frames,
            has_scripts: false,
            errors,
            errors_without_api: extras.errors_without_api,
            first_tool_after: first_tool_at.or(extras.first_tool_at),
        })
    }

    async fn read_scripts(&self, frames: &[Frame], mut loaded: Vec<Url>) -> Vec<Arc<Script>> {
        let mut scripts = Vec::new();
        for frame in frames {
            scripts.extend(self.scripts.of_frame(frame, std::mem::take(&mut loaded)).await);
        }
        scripts.into_iter().map(|used| used.script).collect()
    }

    async fn load(&self, url: &Url, mode: Mode, detour: Option<&Url>) -> Result<Load, ScanError> {
        let scripts = (mode == Mode::Visitor).then_some(&self.scripts as &dyn ScriptReader);
        let load = || async {
            self.browsers.get().await?.load(url, Errand { mode, scripts, detour }, self.visit).await
        };
        match load().await {
            // One page, or the system, can take the browser down under all the others.
            Err(ScanError::Unreadable(Unreadable::BrowserLost(_))) => load().await,
            outcome => outcome,
        }
    }

    async fn extras(&self, url: &Url, visitor: &Load, robots: &Robots) -> Extras {
        let may_run_scripts = |frame: &Frame| {
            let source = frame.source.to_ascii_lowercase();
            !frame.markup.scripts.is_empty() || source.contains("<script") || source.contains("onload")
        };
        if !visitor.frames.iter().any(may_run_scripts) {
            return Extras::default();
        }
        let shared = {
            let mut known = self.extras_by_fingerprint.lock();
            Arc::clone(known.entry(twins::fingerprint(visitor)).or_default())
        };
        let twins = shared.get_or_init(|| self.run_extra_loads(url, visitor, robots, None)).await;
        match twins.hold_for(&visitor.frames) {
            true => twins.clone(),
            false => self.run_extra_loads(url, visitor, robots, Some(twins)).await,
        }
    }

    async fn run_extra_loads(
        &self,
        url: &Url,
        visitor: &Load,
        robots: &Robots,
        twin: Option<&Extras>,
    ) -> Extras {
        let top = &visitor.frames[0];
        let mut extras = Extras {
            page: Some(top.url.clone()),
            source_hash: twins::hash(&*top.source),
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
                        .extra_load(url, Mode::WithoutApi, None)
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
        let detour = frontier::detour(top, robots);
        let (Some(intent), ()) =
            tokio::join!(self.extra_load(url, Mode::Intent, detour.as_ref()), head_start)
        else {
            return extras;
        };
        extras.first_tool_at = intent.first_tool_at;
        let note = |error: &_| {
            self.gaps.note(url, format!("moving to another route and back was not checked: {error}"))
        };
        extras.round_trip = intent.round_trip.inspect_err(note).unwrap_or_default();
        extras.intents = intents_by_frame(intent.frames);

        if extras.intents.values().any(|intent| !intent.removed_apis.is_empty())
            && let Some(revived) = self.extra_load(url, Mode::RemovedApis, None).await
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

    async fn extra_load(&self, url: &Url, mode: Mode, detour: Option<&Url>) -> Option<Load> {
        let unchecked = match mode {
            Mode::WithoutApi => "feature detection",
            _ => "what its scripts try to register",
        };
        let note = |error: &ScanError| self.gaps.note(url, format!("{unchecked} was not checked: {error}"));
        self.load(url, mode, detour).await.inspect_err(note).ok()
    }
}

fn intents_by_frame(frames: Vec<Frame>) -> HashMap<FrameKey, Intent> {
    frame_keys(&frames).into_iter().zip(frames.into_iter().map(|frame| frame.intent)).collect()
}

/// A tool that shows only once the removed APIs are back is lost to them. One that shows either way has a fallback.
fn add_lost_to_removed_apis(intent: &mut Intent, revived: Intent) {
    let Some(culprit) = intent.removed_apis.last().cloned() else { return };
    let known: HashSet<String> = intent.attempts.iter().map(|attempt| attempt.name.clone()).collect();
    for mut attempt in revived.attempts.into_iter().filter(|attempt| !known.contains(&attempt.name)) {
        if attempt.route == Route::Browser {
            attempt.route = Route::Removed(culprit.clone());
        }
        intent.attempts.push(attempt);
    }
}
