//! Finding a token in text.

use crate::markup::Markup;

/// Where the token stands in the HTML that the server sent, and whether that is a `<meta>` tag.
pub(crate) fn find_in_html(text: &str, source: &str) -> Option<(usize, bool)> {
    // Templates may write the token's `+` and `/` as entities. Its end is the same in a renewed token.
    let signature = text.get(..80).unwrap_or(text);
    let run = signature.split(|c: char| !c.is_ascii_alphanumeric()).max_by_key(|run| run.len())?;
    let found = source.find(run).filter(|_| !run.is_empty())?;
    let is_meta =
        |&start: &usize| source.get(start..start + 5).is_some_and(|tag| tag.eq_ignore_ascii_case("<meta"));
    let meta = source[..found].rfind('<').filter(is_meta);
    Some((meta.unwrap_or(found), meta.is_some()))
}

/// The token in something pasted: bare, quoted, wrapped over lines, or a whole `<meta>` tag or header.
pub fn from_pasted(pasted: &str) -> String {
    let in_tag = Markup::read(pasted).unwrap_or_default().tokens.into_iter().next().map(|meta| meta.text);
    let text = in_tag.as_deref().unwrap_or(pasted);
    let value = text.split_once(':').filter(|(name, _)| name.trim().eq_ignore_ascii_case("origin-trial"));
    value.map_or(text, |(_, value)| value).replace(|c: char| c.is_whitespace() || "\"'".contains(c), "")
}
