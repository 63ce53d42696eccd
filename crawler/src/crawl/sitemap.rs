//! The pages that a site lists in its sitemaps.

use std::collections::VecDeque;
use std::io::Read;

use flate2::read::MultiGzDecoder;
use quick_xml::Reader;
use quick_xml::events::Event;
use url::Url;

use super::Robots;
use crate::blocking::compute;
use crate::limits::{SITEMAP_BYTES, SITEMAP_FILES, SITEMAP_URLS};
use crate::net::Fetcher;

#[derive(Debug, Default, PartialEq)]
pub(super) struct Sitemap {
    is_index: bool,
    urls: Vec<Url>,
}

pub(super) async fn urls(fetcher: &Fetcher, home: &Url, robots: &Robots) -> Vec<Url> {
    let mut files: VecDeque<Url> = robots.sitemaps().iter().filter_map(|url| home.join(url).ok()).collect();
    if files.is_empty() {
        files.extend(home.join("/sitemap.xml"));
    }
    let mut pages = Vec::new();
    for _ in 0..SITEMAP_FILES {
        let Some(file) = files.pop_front().filter(|_| pages.len() < SITEMAP_URLS) else { break };
        let Ok(bytes) = fetcher.download(&file, SITEMAP_BYTES).await else { continue };
        let mut sitemap = compute(move || parse(&bytes)).await;
        if sitemap.is_index {
            // `products-2.xml` holds nothing new after `products-1.xml`, and `pages.xml` may come last.
            sitemap.urls.dedup_by_key(|url| url.path().replace(|c: char| c.is_ascii_digit(), ""));
            files.extend(sitemap.urls);
        } else {
            pages.extend(sitemap.urls);
        }
    }
    pages
}

/// Keeps what comes before any fault in the file.
pub(super) fn parse(bytes: &[u8]) -> Sitemap {
    let mut unpacked = Vec::new();
    let _ = MultiGzDecoder::new(bytes).take(SITEMAP_BYTES as u64).read_to_end(&mut unpacked);
    let text = crate::text::decode(if unpacked.is_empty() { bytes } else { &unpacked });

    let mut sitemap = Sitemap::default();
    let mut reader = Reader::from_str(&text);
    reader.config_mut().allow_dangling_amp = true;
    while sitemap.urls.len() < SITEMAP_URLS {
        match reader.read_event() {
            Ok(Event::Start(tag)) if tag.name().as_ref() == "sitemapindex" => sitemap.is_index = true,
            // Not `image:loc` and its like, which name no page.
            Ok(Event::Start(tag)) if tag.name().as_ref() == "loc" => {
                let Ok(raw) = reader.read_text(tag.name()) else { break };
                let raw = raw.trim().trim_start_matches("<![CDATA[").trim_end_matches("]]>");
                sitemap.urls.extend(Url::parse(&quick_xml::escape::unescape(raw).unwrap_or(raw.into())));
            }
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    sitemap
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(farol_testkit::seeded(100))]

        #[test]
        fn finds_every_page_however_it_is_written(
            paths in prop::collection::vec(("[a-z]{1,6}(\\?a=1&b=2)?", 0..3), 0..8),
            gzip: bool,
            cut in 0..30usize,
        ) {
            let entry = |(path, style): &(String, i32)| match style {
                0 => format!("<url><loc>https://t.example/{}</loc></url>", path.replace('&', "&amp;")),
                1 => format!("<url><loc><![CDATA[https://t.example/{path}]]></loc></url>"),
                _ => format!("<url><loc>\r\n https://t.example/{path}\r\n</loc><image:loc>https://t.example/i</image:loc></url>"),
            };
            let xml = format!("\u{feff}<urlset>{}<!-- the file may be cut here --></urlset>", paths.iter().map(entry).collect::<String>());
            let xml = &xml.as_bytes()[..xml.len() - cut];
            let found = parse(&if gzip { farol_testkit::gzip(xml) } else { xml.to_vec() }).urls;
            let expected = paths.iter().map(|(path, _)| format!("https://t.example/{path}").parse().unwrap());
            prop_assert_eq!(found, expected.collect::<Vec<Url>>());
        }
    }
}
