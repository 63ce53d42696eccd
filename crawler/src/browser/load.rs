//! One load of one page, read once it has settled.

use futures_util::future::BoxFuture;
use futures_util::{StreamExt, stream};
use url::Url;

use super::tab::{Mode, Tab, Visit};
use super::{Browser, inspect, round_trip};
use crate::evidence::{Frame, PageError, RoundTrip};
use crate::limits::LOAD_TIME;
use crate::{ScanError, Unreadable};

/// Each may be 20 MiB.
const SCRIPTS_AT_ONCE: usize = 2;

/// Takes the scripts that a page loaded, one by one, so that they need never be in memory together.
pub(crate) trait ScriptReader: Sync {
    fn wants(&self, url: &Url) -> bool;
    fn add<'a>(&'a self, url: &'a Url, text: String) -> BoxFuture<'a, ()>;
}

/// What to bring back from a load, besides its frames.
#[derive(Clone, Copy)]
pub(crate) struct Errand<'a> {
    pub mode: Mode,
    pub scripts: Option<&'a dyn ScriptReader>,
    /// A link to follow and come back from, if a router handles it.
    pub detour: Option<&'a Url>,
}

pub(crate) struct Load {
    pub frames: Vec<Frame>,
    pub errors: Vec<PageError>,
    /// Milliseconds on the page's clock.
    pub first_tool_at: Option<u32>,
    pub scripts: Vec<Url>,
    /// Requests that never answered.
    pub abandoned: Vec<String>,
    pub round_trip: Result<Option<RoundTrip>, Unreadable>,
}

impl Browser {
    pub async fn load(&self, url: &Url, errand: Errand<'_>, visit: &Visit) -> Result<Load, ScanError> {
        let load = async {
            let (tab, events) = self.open_tab(url, errand.mode, visit).await?;
            Ok(tab.while_recording(events, read(&tab, url, errand)).await?)
        };
        tokio::time::timeout(LOAD_TIME, load).await.map_err(|_| Unreadable::Timeout(LOAD_TIME.as_secs()))?
    }
}

async fn read(tab: &Tab<'_>, url: &Url, errand: Errand<'_>) -> Result<Load, Unreadable> {
    let mut settler = tab.visit(url).await?;
    let frames = match errand.mode {
        Mode::Visitor => inspect::read_frames(&tab.record).await?,
        _ => inspect::read_intents(&tab.record).await?,
    };
    let (errors, first_tool_at, scripts) = {
        let document = &tab.record.borrow().document;
        (document.errors.clone(), document.first_tool_at, document.scripts.clone())
    };
    let hand_over = |(url, download)| async move {
        if let Some(reader) = errand.scripts.filter(|reader| reader.wants(&url))
            && let Some(text) = inspect::body(&download).await
        {
            reader.add(&url, text).await;
        }
        url
    };
    let scripts = stream::iter(scripts).map(hand_over).buffered(SCRIPTS_AT_ONCE).collect().await;
    let abandoned = std::mem::take(&mut settler.abandoned);
    let round_trip = match errand.detour.filter(|_| !frames[0].held.is_empty()) {
        Some(via) => round_trip::take(tab, &mut settler, &frames[0], via).await,
        None => Ok(None),
    };
    Ok(Load { frames, errors, first_tool_at, scripts, abandoned, round_trip })
}
