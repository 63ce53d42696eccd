//! Page patterns that fit a site, guessed from the pages that a scan read.

use std::collections::BTreeSet;

const MAX_PATTERNS: usize = 20;
/// Anything longer is one article's own address, and would only swell the snippet.
const MAX_LENGTH: usize = 40;

/// `paths` has the most important page first.
pub fn guess<'a>(paths: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut patterns = BTreeSet::new();
    for pattern in paths.into_iter().map(pattern_of).filter(|pattern| pattern.len() <= MAX_LENGTH) {
        if patterns.len() < MAX_PATTERNS {
            patterns.insert(pattern);
        }
    }
    patterns.into_iter().collect()
}

/// Keeps a page's section, and its language if that comes first.
fn pattern_of(path: &str) -> String {
    let mut segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
    let is_language = |segment: &&str| segment.split('-').all(|part| part.len() == 2);
    let kept = if segments.first().is_some_and(is_language) { 2 } else { 1 };
    if segments.len() > kept {
        segments.splice(kept.., ["*"]);
    }
    format!("/{}", segments.join("/"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn pages_of_one_section_share_a_pattern() {
        let paths = ["/", "/teas/", "/teas/green/7", "/teas/oolong", "/cart", "/pt-br/chas/verde"];
        assert_eq!(super::guess(paths), ["/", "/cart", "/pt-br/chas/*", "/teas", "/teas/*"]);
    }
}
