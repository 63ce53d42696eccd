//! Why a scan, or one page of it, gave no result.

use crate::browser::BrowserError;
use crate::limits::{BUSY_TIME, HEAP_MIB, MESSAGE_BYTES, PAGE_TOOL_BYTES, REDIRECTS};
use crate::markup::MarkupError;
use crate::net::GuardError;
use crate::target::TargetError;

#[derive(Debug, thiserror::Error)]
pub enum ScanError {
    #[error(transparent)]
    Target(#[from] TargetError),
    /// The fault is this machine's, not the site's.
    #[error(transparent)]
    Browser(#[from] BrowserError),
    #[error(transparent)]
    Unreadable(#[from] Unreadable),
}

#[derive(Debug, thiserror::Error)]
pub enum CallError {
    #[error(transparent)]
    Scan(#[from] ScanError),
    #[error("the page gives its visitors no tool {name:?}; {}", what_it_has(.offered))]
    NoSuchTool { name: String, offered: Vec<String> },
}

impl From<Unreadable> for CallError {
    fn from(cause: Unreadable) -> Self {
        Self::Scan(cause.into())
    }
}

fn what_it_has(tools: &[String]) -> String {
    match tools {
        [] => "it has none at all, and a scan says why".into(),
        tools => format!("it has {}", crate::text::list(tools)),
    }
}

/// Why a page could not be read.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Unreadable {
    #[error(transparent)]
    Guard(#[from] GuardError),
    #[error("the server could not be reached: {0}")]
    Connection(String),
    #[error("the folder could not be opened: {0}")]
    Folder(String),
    #[error("the TLS connection failed: {0}")]
    Tls(String),
    #[error("the page did not finish loading within {0} seconds")]
    Timeout(u64),
    #[error("the page redirects in a loop (more than {REDIRECTS} redirects)")]
    RedirectLoop,
    #[error("the page redirects to {0}, which is outside this scan")]
    RedirectedAway(String),
    #[error("the server answered {0}")]
    Status(reqwest::StatusCode),
    #[error("the server kept answering 429 Too Many Requests")]
    RateLimited,
    #[error("a bot wall ({0}) turned the scanner away")]
    BotWall(&'static str),
    #[error("the site's robots.txt asks Farol to stay away")]
    OptedOut,
    #[error("this is {0}, not a web page")]
    NotHtml(String),
    #[error("the download is larger than the limit of {} MiB", .0 >> 20)]
    TooLarge(usize),
    #[error("the definitions of the page's tools take more than {} MiB", PAGE_TOOL_BYTES >> 20)]
    ToolsTooLarge,
    #[error("the page makes a text of more than {} MiB", MESSAGE_BYTES >> 20)]
    MessageTooLarge,
    #[error(transparent)]
    Markup(#[from] MarkupError),
    #[error("the browser could not load the page: {0}")]
    Navigation(String),
    #[error("a script on the page ran for over {} seconds without ending", BUSY_TIME.as_secs())]
    Busy,
    #[error("the page keeps opening dialogs")]
    Dialogs,
    #[error("the page crashed its browser tab, which may use {HEAP_MIB} MiB for scripts")]
    Crashed,
    #[error("the browser stopped answering: {0}")]
    BrowserLost(String),
}
