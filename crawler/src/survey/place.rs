//! Finds things in a site's source, and quotes the line.

use url::Url;

use super::Tool;
use crate::evidence::{Page, Position};
use crate::report::{Owner, Place};
use crate::text::clip;

/// Of a long or minified line, this many characters before the place are shown.
const LEAD_CHARS: usize = 30;
const EXCERPT_CHARS: usize = 140;

/// Where the tool's name is written, or else the call that registers it.
pub(super) fn of_tool(tool: &Tool) -> Option<Place> {
    let mut sources: Vec<(&Url, &str)> = sources(tool.page).collect();
    let is_involved = |url: &Url| tool.stack.iter().any(|position| position.url == url.as_str());
    sources.sort_by_key(|(url, _)| (!is_involved(url), **url != tool.frame.url));
    let by_name = sources.iter().find_map(|(url, text)| Some(place_in(url, text, find_name(text, tool)?)));
    by_name.or_else(|| {
        let own =
            tool.stack.iter().find(|position| super::owner_of(&position.url, tool.page.url()) == Owner::Site);
        Some(place_at(own.or(tool.stack.last())?, tool.page))
    })
}

/// The offset of `name: "the_name"` in a script, or of `toolname="the_name"` in markup.
fn find_name(text: &str, tool: &Tool) -> Option<usize> {
    const QUOTES: [char; 3] = ['"', '\'', '`'];
    let separator = if tool.form.is_some() { '=' } else { ':' };
    text.match_indices(tool.name()).filter(|_| !tool.name().is_empty()).find_map(|(start, name)| {
        let key = text[..start]
            .trim_end_matches(QUOTES)
            .trim_end()
            .strip_suffix(separator)?
            .trim_end()
            .trim_end_matches(QUOTES);
        let is_name_key = key.get(key.len().checked_sub(4)?..)?.eq_ignore_ascii_case("name");
        let is_whole =
            text[start + name.len()..].starts_with(|c| QUOTES.contains(&c) || c == ' ' || c == '>');
        let key_start = key.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '-').len();
        let is_tools_key = tool.form.is_none() || key.len() - key_start > 4;
        (is_name_key && is_whole && is_tools_key).then_some(key_start)
    })
}

fn sources(page: &Page) -> impl Iterator<Item = (&Url, &str)> {
    let files =
        page.scripts.iter().filter(|script| !script.inline).map(|script| (&script.url, script.text.as_str()));
    page.frames.iter().map(|frame| (&frame.url, frame.source.as_str())).chain(files)
}

pub(crate) fn place_at(position: &Position, page: &Page) -> Place {
    let source = sources(page).find(|(url, _)| url.as_str() == position.url);
    let quoted = source.and_then(|(url, text)| Some(place_in(url, text, offset_of(text, position)?)));
    quoted.unwrap_or(Place {
        url: position.url.clone(),
        line: position.line,
        column: position.column,
        excerpt: None,
    })
}

pub(crate) fn place_in(url: &Url, text: &str, offset: usize) -> Place {
    let line_start = text[..offset].rfind('\n').map_or(0, |newline| newline + 1);
    let before = &text[line_start..offset];
    let shown_from = before.char_indices().rev().nth(LEAD_CHARS).map_or(0, |(index, _)| index);
    let shown = text[line_start + shown_from..].lines().next().unwrap_or_default().trim();
    Place {
        url: url.to_string(),
        line: text[..line_start].matches('\n').count() + 1,
        column: before.chars().count() + 1,
        excerpt: Some(format!("{}{}", if shown_from > 0 { "…" } else { "" }, clip(shown, EXCERPT_CHARS))),
    }
}

pub(crate) fn offset_of(text: &str, position: &Position) -> Option<usize> {
    let line = text.split('\n').nth(position.line.checked_sub(1)?)?;
    let line_start = line.as_ptr() as usize - text.as_ptr() as usize;
    Some(
        line_start
            + line
                .char_indices()
                .nth(position.column.saturating_sub(1))
                .map_or(line.len(), |(index, _)| index),
    )
}
