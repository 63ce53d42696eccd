//! A list of addresses, one on each line, as an editor or a spreadsheet saves it.

use std::path::Path;

use farol_crawler::Target;
use farol_crawler::text::clip;

use super::input::{InputError, InputFile};

const HEADINGS: &[&str] =
    &["url", "urls", "address", "addresses", "page", "pages", "link", "links", "site", "sites"];

pub enum Entry {
    Address(Target),
    /// A path such as `/cart`, on the site that was named last.
    Page(String),
}

/// `follows_a_site` is true when one was named before the list.
pub fn read(path: &Path, follows_a_site: bool) -> Result<Vec<Entry>, InputError> {
    let file = InputFile::read(path)?;
    let mut entries = Vec::new();
    for (number, line) in (1..).zip(file.text.lines()) {
        let uncommented = line.split(" #").next().unwrap_or_default();
        let cell =
            uncommented.trim_matches(|c: char| c.is_whitespace() || ",;\"'\u{feff}\u{200b}\x1a".contains(c));
        let is_heading =
            entries.is_empty() && HEADINGS.iter().any(|heading| cell.eq_ignore_ascii_case(heading));
        if cell.is_empty() || cell.starts_with('#') || is_heading {
            continue;
        }
        let entry = entry(cell, follows_a_site || !entries.is_empty());
        entries.push(
            entry
                .map_err(|problem| file.error_on_line(number, format!("{:?}: {problem}", clip(cell, 60))))?,
        );
    }
    if entries.is_empty() {
        return Err(file.error_on_line(1, "the list has no address"));
    }
    Ok(entries)
}

fn entry(cell: &str, follows_a_site: bool) -> Result<Entry, String> {
    if cell.contains(char::REPLACEMENT_CHARACTER) {
        return Err("save the list as UTF-8".into());
    }
    if cell.contains(char::is_whitespace) || cell.contains([';', '"']) || cell.contains(",http") {
        return Err("expected one address on the line, and nothing else".into());
    }
    if cell.starts_with('/') && !cell.starts_with("//") {
        return follows_a_site
            .then(|| Entry::Page(cell.into()))
            .ok_or("a path needs its site's address before it".into());
    }
    let target: Target = cell.parse().map_err(|error| format!("{error}"))?;
    let is_a_word = !cell.contains(['.', ':']) && cell != "localhost";
    match is_a_word || target.url().host_str().is_some_and(|host| host.contains([',', '='])) {
        true => Err("that is not a web address".into()),
        false => Ok(Entry::Address(target)),
    }
}
