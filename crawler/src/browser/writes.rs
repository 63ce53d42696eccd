//! A page's requests that may change something, and holding them back.

use indexmap::IndexSet;
use url::{Position, Url};

use crate::report::Write;

const MAX_REMEMBERED: usize = 100;

impl Write {
    pub(super) const SOCKET: &str = "SEND";
}

/// Each request is a method and an address without its query.
#[derive(Default)]
pub(super) struct Writes {
    /// What the page sent while it was free to.
    sent: IndexSet<(String, String)>,
    /// `None` while it is free to.
    held: Option<IndexSet<(String, String)>>,
}

impl Writes {
    pub fn hold(&mut self) {
        self.held.get_or_insert_default();
    }

    pub fn note_sent(&mut self, method: &str, url: &Url) {
        if self.held.is_none() && is_write(method) {
            remember(&mut self.sent, method, url);
        }
    }

    /// True when the request must not go out.
    pub fn stops(&mut self, method: &str, url: &Url) -> bool {
        self.held.as_mut().filter(|_| is_write(method)).map(|held| remember(held, method, url)).is_some()
    }

    pub fn held_back(&self) -> Vec<Write> {
        let describe = |request @ (method, url): &(String, String)| Write {
            method: method.clone(),
            url: url.clone(),
            habitual: self.sent.contains(request),
        };
        self.held.iter().flatten().map(describe).collect()
    }
}

fn is_write(method: &str) -> bool {
    !matches!(method, "GET" | "HEAD" | "OPTIONS" | "QUERY")
}

fn remember(requests: &mut IndexSet<(String, String)>, method: &str, url: &Url) {
    if requests.len() < MAX_REMEMBERED {
        requests.insert((method.to_owned(), url[..Position::AfterPath].to_owned()));
    }
}
