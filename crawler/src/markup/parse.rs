//! From bytes to a tree, within limits: some markup takes a parser time that grows with its square.

use std::time::Instant;

use html5ever::tendril::TendrilSink;
use scraper::{Html, HtmlTreeSink};

use crate::limits::{MARKUP_NESTING, MARKUP_NODES, MARKUP_TIME};

/// The limits are checked after this many bytes.
const STRIDE: usize = 4_096;

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum MarkupError {
    #[error("the page's elements are nested more than {MARKUP_NESTING} deep")]
    TooDeep,
    #[error("the page has more than {MARKUP_NODES} elements and texts")]
    TooManyNodes,
    #[error("the page's markup takes over {} seconds to parse", MARKUP_TIME.as_secs())]
    TooSlow,
}

pub(super) fn parse(html: &str) -> Result<Html, MarkupError> {
    let started = Instant::now();
    let mut parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
    let mut rest = html;
    while !rest.is_empty() {
        let (stride, after) = rest.split_at(rest.ceil_char_boundary(STRIDE));
        parser.process(stride.into());
        rest = after;

        let document = parser.tokenizer.sink.sink.0.borrow();
        let mut nodes = document.tree.nodes();
        if nodes.len() > MARKUP_NODES {
            return Err(MarkupError::TooManyNodes);
        }
        if nodes.next_back().is_some_and(|newest| newest.ancestors().nth(MARKUP_NESTING).is_some()) {
            return Err(MarkupError::TooDeep);
        }
        if started.elapsed() > MARKUP_TIME {
            return Err(MarkupError::TooSlow);
        }
    }
    Ok(parser.finish())
}
