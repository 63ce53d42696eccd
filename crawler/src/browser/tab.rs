//! One load of one page, in a browser context of its own: a first-time visitor's.

use futures_util::future::join_all;
use serde_json::{Value, json};
use tokio::sync::{mpsc, watch};
use url::Url;

use super::cdp::{CdpError, Session};
use super::intercept::Interceptor;
use super::recorder::{Record, Recorder};
use super::settle::Settler;
use super::traffic::{OpenEnded, Traffic};
use super::{Browser, BrowserError, inspect};
use crate::evidence::{Frame, PageError};
use crate::limits::{LOAD_BYTES, LOAD_TIME, SCRIPT_BYTES};
use crate::net::{Proxy, SiteHeaders};
use crate::{ScanError, Unreadable};

const PROBE: &str = include_str!("probe.js");

/// What a load is meant to find out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// What an ordinary visitor gets. Nothing is changed that the page could notice.
    Visitor,
    /// What the page tries to define, with the API forced on and its content security policy off.
    Intent,
    /// The same, with the APIs that Chrome has removed put back.
    RemovedApis,
    /// Whether the page survives in a browser without the API.
    WithoutApi,
}

impl Mode {
    fn probe(self) -> Option<&'static str> {
        match self {
            Self::Visitor => None,
            Self::Intent => Some("watch"),
            Self::RemovedApis => Some("revive"),
            Self::WithoutApi => Some("hide"),
        }
    }

    fn forces_api(self) -> bool {
        matches!(self, Self::Intent | Self::RemovedApis)
    }
}

/// What the loads of one scan share.
pub(crate) struct Visit {
    proxy: Proxy,
    /// Added to the browser's own user agent.
    signature: String,
    site_headers: SiteHeaders,
    open_ended: OpenEnded,
}

impl Visit {
    pub fn new(proxy: Proxy, signature: String, site_headers: SiteHeaders) -> Self {
        Self { proxy, signature, site_headers, open_ended: OpenEnded::default() }
    }
}

pub(crate) struct Load {
    pub frames: Vec<Frame>,
    pub errors: Vec<PageError>,
    /// Milliseconds on the page's clock.
    pub first_tool_at: Option<u32>,
    /// Each script file, with its text where that was wanted and the browser had it.
    pub scripts: Vec<(Url, Option<String>)>,
    /// Requests that never answered.
    pub abandoned: Vec<String>,
}

/// What the tab, and each of its frames in another process, is told before it runs anything.
pub(super) struct Setup<'a> {
    mode: Mode,
    user_agent: String,
    pub interceptor: Interceptor<'a>,
}

impl Setup<'_> {
    pub fn apply(&self, session: &Session) {
        for domain in ["Page", "Runtime", "Log", "WebMCP", "Inspector"] {
            session.post(&format!("{domain}.enable"), json!({}));
        }
        session.post(
            "Network.enable",
            json!({ "maxResourceBufferSize": SCRIPT_BYTES, "maxTotalBufferSize": LOAD_BYTES }),
        );
        session.post("Emulation.setUserAgentOverride", json!({ "userAgent": self.user_agent }));
        session.post(
            "Target.setAutoAttach",
            json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true }),
        );
        self.interceptor.enable(session);
        if let Some(probe) = self.mode.probe() {
            let source = format!("(() => {{ {PROBE}\nprobe('{probe}'); }})()");
            session.post("Page.addScriptToEvaluateOnNewDocument", json!({ "source": source }));
        }
        if self.mode.forces_api() {
            session.post("Page.setBypassCSP", json!({ "enabled": true }));
        }
    }
}

/// Closes the context's tabs and forgets its cookies, storage and cache when dropped.
struct Context<'a> {
    browser: &'a Session,
    id: Value,
}

impl Drop for Context<'_> {
    fn drop(&mut self) {
        self.browser.post("Target.disposeBrowserContext", json!({ "browserContextId": self.id }));
    }
}

impl Browser {
    /// Loads `url` and reads it once it has settled. `wants_text` picks the scripts to bring back whole.
    pub async fn load(
        &self,
        url: &Url,
        mode: Mode,
        visit: &Visit,
        wants_text: impl Fn(&Url) -> bool,
    ) -> Result<Load, ScanError> {
        self.count_load();
        let load = tokio::time::timeout(LOAD_TIME, self.load_in_new_context(url, mode, visit, wants_text));
        load.await.map_err(|_| Unreadable::Timeout(LOAD_TIME.as_secs()))?
    }

    async fn load_in_new_context(
        &self,
        url: &Url,
        mode: Mode,
        visit: &Visit,
        wants_text: impl Fn(&Url) -> bool,
    ) -> Result<Load, ScanError> {
        let context = self.new_context(visit).await.map_err(Unreadable::from)?;
        let (top_frame, session_id) = self.new_tab(&context).await.map_err(Unreadable::from)?;
        let (listener, events) = mpsc::unbounded_channel();
        let weak_listener = listener.downgrade();
        let tab = self.session.attach(&session_id, listener);
        let setup = Setup {
            mode,
            user_agent: format!("{} {}", self.user_agent, visit.signature),
            interceptor: Interceptor {
                site_headers: &visit.site_headers,
                issuer: mode.forces_api().then_some(&self.issuer),
            },
        };
        setup.apply(&tab);
        if let Err(CdpError::Refused(_)) = tab.call::<Value>("WebMCP.enable", json!({})).await {
            return Err(BrowserError::TooOld(self.product.clone()).into());
        }

        let traffic = Traffic::new(url.clone(), visit.open_ended.clone());
        let record = watch::Sender::new(Record::new(top_frame, tab.clone(), traffic));
        let recorder = Recorder { setup: &setup, record: &record, listener: weak_listener };
        tokio::select! {
            // Events go first, so that an answer is never read ahead of the events that came before it.
            biased;
            failure = recorder.run(events) => Err(failure.into()),
            load = drive(&tab, &record, url, mode, wants_text) => Ok(load?),
        }
    }

    async fn new_context(&self, visit: &Visit) -> Result<Context<'_>, CdpError> {
        // Chrome goes round a proxy for loopback unless told not to.
        let params = json!({ "proxyServer": visit.proxy.url(), "proxyBypassList": "<-loopback>" });
        let mut created = self.session.call::<Value>("Target.createBrowserContext", params).await?;
        let id = created["browserContextId"].take();
        self.session
            .post("Browser.setDownloadBehavior", json!({ "behavior": "deny", "browserContextId": id }));
        Ok(Context { browser: &self.session, id })
    }

    /// The ids of the tab's top frame and of its session.
    async fn new_tab(&self, context: &Context<'_>) -> Result<(String, String), CdpError> {
        let params = json!({ "url": "about:blank", "browserContextId": context.id });
        let target = self.session.call::<Value>("Target.createTarget", params).await?["targetId"].take();
        let params = json!({ "targetId": target, "flatten": true });
        let session = self.session.call::<Value>("Target.attachToTarget", params).await?["sessionId"].take();
        Ok((serde_json::from_value(target)?, serde_json::from_value(session)?))
    }
}

async fn drive(
    tab: &Session,
    record: &watch::Sender<Record>,
    url: &Url,
    mode: Mode,
    wants_text: impl Fn(&Url) -> bool,
) -> Result<Load, Unreadable> {
    let navigation = tab.call::<Value>("Page.navigate", json!({ "url": url })).await?;
    if let Some(error) = navigation["errorText"].as_str() {
        return Err(Unreadable::Navigation(error.into()));
    }
    let abandoned = Settler::new(tab, record).settle().await?;
    let status = record.borrow().frames.get(&record.borrow().top_frame).and_then(|frame| frame.status);
    if let Some(Ok(status)) = status.filter(|&code| code >= 400).map(|code| (code as u16).try_into()) {
        return Err(Unreadable::Status(status));
    }
    let frames = inspect::read_frames(record, mode).await?;
    let (errors, first_tool_at, scripts) = {
        let document = &record.borrow().document;
        (document.errors.clone(), document.first_tool_at, document.scripts.clone())
    };
    let scripts = join_all(scripts.into_iter().map(|(url, download)| {
        let wanted = wants_text(&url);
        async move { (url, if wanted { inspect::body(&download).await } else { None }) }
    }));
    Ok(Load { frames, errors, first_tool_at, scripts: scripts.await, abandoned })
}
