//! What a crawl saw, as plain data. Nothing here is a judgement.

use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Map, Value};
use url::Url;

use crate::markup::Markup;
use crate::report::{Definition, Skipped};
use crate::script::Script;
use crate::token::TrialKey;

pub(crate) struct Site {
    pub at: Timestamp,
    pub trial_keys: Vec<TrialKey>,
    /// Never empty: the page that was asked for comes first.
    pub pages: Vec<Page>,
    pub robots_txt: Option<String>,
    pub llms_txt: TextFile,
    pub skipped: Vec<Skipped>,
}

impl Site {
    pub fn url(&self) -> &Url {
        self.pages[0].url()
    }
}

pub(crate) enum TextFile {
    Found(String),
    Missing,
    /// The server failed, so the file may or may not exist.
    Unknown,
}

pub(crate) struct Page {
    /// Never empty: the top frame comes first.
    pub frames: Vec<Frame>,
    /// The page's scripts that have to do with tools.
    pub scripts: Vec<Arc<Script>>,
    /// What went wrong for the visitor: uncaught exceptions, and loads that were blocked or failed.
    pub errors: Vec<PageError>,
    /// Exceptions that happen only in a browser without the API.
    pub errors_without_api: Vec<PageError>,
    /// Milliseconds on the page's clock from its load event to its first tool.
    pub first_tool_after: Option<u32>,
}

impl Page {
    pub fn top(&self) -> &Frame {
        &self.frames[0]
    }

    pub fn url(&self) -> &Url {
        &self.top().url
    }
}

/// One document of a page, once the page has settled.
#[derive(Clone)]
pub(crate) struct Frame {
    pub url: Url,
    /// Index into the page's frames; `None` for the top frame.
    pub parent: Option<usize>,
    pub headers: Headers,
    /// The HTML as the server sent it.
    pub source: String,
    /// The document as scripts left it.
    pub markup: Markup,
    pub abilities: Abilities,
    /// Where the page supplied its own stand-in for the API, such as `navigator.modelContext`.
    pub polyfill: Option<String>,
    pub blocked_by: Option<PolicyBlock>,
    /// Every token that Chrome looked at.
    pub tokens: Vec<TokenVerdict>,
    /// The tools that Chrome holds for an ordinary visitor.
    pub held: Vec<HeldTool>,
    /// What scripts do when the API is there.
    pub intent: Intent,
    pub beacons: Vec<BeaconTag>,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct BeaconTag {
    pub site: String,
    /// `None` when pasted inline.
    pub src: Option<String>,
    /// Where it sends its events.
    pub endpoint: String,
    pub ran: bool,
}

/// What the browser grants a document.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub(crate) struct Abilities {
    pub api: bool,
    pub secure_context: bool,
    pub origin_isolated: bool,
}

/// Response headers, with names in lower case and repeated values joined by commas.
#[derive(Debug, Clone, Default)]
pub(crate) struct Headers(pub Vec<(String, String)>);

impl Headers {
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }
}

/// What denies a frame the `tools` permission.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PolicyBlock {
    Header,
    FrameAttribute,
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct TokenVerdict {
    #[serde(rename = "rawTokenText")]
    pub text: String,
    /// Chrome's own word, such as `Success` or `Expired`.
    pub status: String,
}

#[derive(Debug, Clone)]
pub(crate) struct HeldTool {
    pub definition: Definition,
    pub stack: Vec<Position>,
}

/// A point in a source file, counted from 1.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub(crate) struct Position {
    pub url: String,
    pub line: usize,
    pub column: usize,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct PageError {
    pub cause: ErrorCause,
    pub message: String,
    pub at: Option<Position>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ErrorCause {
    Exception,
    ContentSecurityPolicy,
    /// A download failed, or the browser would not run it.
    Load,
}

/// The probe's record of one frame; see `browser/probe.js`.
#[derive(Debug, Clone, Default, Deserialize)]
pub(crate) struct Intent {
    pub attempts: Vec<Attempt>,
    /// The tokens in `<head>` when a script first looked for the API; `None` if none looked.
    pub tokens_at_first_use: Option<Vec<String>>,
    /// The removed APIs that scripts looked for, such as `navigator.modelContext`.
    pub removed_apis: Vec<String>,
}

/// One try at registering a tool, not withdrawn since.
#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Attempt {
    pub route: Route,
    pub name: String,
    pub description: String,
    /// The schema as JSON text.
    pub schema: Option<String>,
    pub annotations: Map<String, Value>,
    /// The names of the tool's members, each with whether its value is truthy.
    pub members: Vec<(String, bool)>,
    pub rejection: Option<Rejection>,
    pub stack: Vec<Position>,
}

/// What a tool was handed to.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
#[serde(tag = "to", content = "name", rename_all = "lowercase")]
pub(crate) enum Route {
    Browser,
    Polyfill(String),
    Removed(String),
}

#[derive(Debug, Clone, Deserialize)]
pub(crate) struct Rejection {
    pub name: String,
    pub message: String,
}
