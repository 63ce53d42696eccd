//! robots.txt, as it applies to Farol.

use std::time::Duration;

use texting_robots::Robot;
use url::Url;

use super::text_file;
use crate::Unreadable;
use crate::evidence::TextFile;
use crate::limits::LONGEST_PAUSE;
use crate::net::Fetcher;

const AGENT: &str = "Farol";

pub(crate) struct Robots {
    file: TextFile,
    rules: Option<Robot>,
}

impl Robots {
    /// Rules for every crawler hold for the pages that a crawl finds. The page that a person asked
    /// for is refused only by rules that name Farol, which is how a site opts out.
    pub(super) async fn fetch(fetcher: &Fetcher, page: &Url) -> Result<Self, Unreadable> {
        let robots = Self::new(text_file(fetcher, &address(page)).await, AGENT);
        let names_farol = |line: &str| {
            let (key, value) =
                line.split('#').next().and_then(|rule| rule.split_once(':')).unwrap_or_default();
            key.trim().eq_ignore_ascii_case("user-agent") && value.trim().eq_ignore_ascii_case(AGENT)
        };
        match &robots.file {
            TextFile::Found(text) if !robots.allows(page) && text.lines().any(names_farol) => {
                Err(Unreadable::OptedOut)
            }
            _ => Ok(robots),
        }
    }

    pub fn new(file: TextFile, agent: &str) -> Self {
        let rules = match &file {
            TextFile::Found(text) => Robot::new(agent, with_few_anchors(text).as_bytes()).ok(),
            _ => None,
        };
        Self { file, rules }
    }

    /// For a person's own build, whose robots.txt is there to be checked and not to be obeyed.
    pub(super) async fn fetch_unbinding(fetcher: &Fetcher, page: &Url) -> Self {
        let mut robots = Self::new(text_file(fetcher, &address(page)).await, AGENT);
        let sitemaps = robots.sitemaps().iter().map(|url| format!("Sitemap: {url}\n")).collect::<String>();
        robots.rules = Robot::new(AGENT, sitemaps.as_bytes()).ok();
        robots
    }

    pub fn allows(&self, url: &Url) -> bool {
        self.rules.as_ref().is_none_or(|rules| rules.allowed(url.as_str()))
    }

    /// Why no page beyond the first may be read, if so.
    pub(super) fn obstacle(&self) -> Option<String> {
        match self.file {
            TextFile::Unknown => Some("robots.txt gave an error, so what it allows is unknown".into()),
            _ if self.delay() > LONGEST_PAUSE => {
                Some(format!("robots.txt asks for over {} seconds between pages", LONGEST_PAUSE.as_secs()))
            }
            _ => None,
        }
    }

    pub(super) fn delay(&self) -> Duration {
        let seconds = self.rules.as_ref().and_then(|rules| rules.delay).unwrap_or(0.0);
        Duration::try_from_secs_f32(seconds).unwrap_or_default()
    }

    pub(super) fn sitemaps(&self) -> &[String] {
        self.rules.as_ref().map_or(&[], |rules| &rules.sitemaps)
    }

    pub(super) fn into_text(self) -> Option<String> {
        match self.file {
            TextFile::Found(text) => Some(text),
            _ => None,
        }
    }
}

fn address(page: &Url) -> Url {
    page.join("/robots.txt").expect("a valid path")
}

/// Each rule that ends in `$` costs a regular expression. Past the first few, rules lose that sign
/// and so match a little more.
fn with_few_anchors(text: &str) -> String {
    const ANCHORS: usize = 200;
    let (kept, rest) = text.split_at(text.match_indices('$').nth(ANCHORS).map_or(text.len(), |(at, _)| at));
    kept.to_owned() + &rest.replace('$', "")
}
