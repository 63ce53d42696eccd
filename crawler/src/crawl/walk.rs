//! Goes from page to page, several at once and always in the same order.

use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use tokio::time::Instant;
use url::Url;

use super::access::Access;
use super::archive::Archive;
use super::frontier::{self, Frontier};
use super::rendered::BrowserReader;
use super::unrendered::SourceReader;
use super::{Gaps, Robots, preflight, sitemap};
use crate::evidence::Page;
use crate::limits::{FILES_AT_ONCE, MAX_PAGES, PAGE_TOOL_BYTES, PAGES_AT_ONCE};
use crate::memory::Kept;
use crate::net::{self, Build};
use crate::{Progress, ScanError, ScanOptions, Unreadable};

pub(super) enum Reader<'a> {
    Browser(BrowserReader<'a>),
    Source(SourceReader<'a>),
}

pub(super) struct Walk<'a> {
    pub reader: Reader<'a>,
    pub access: &'a Access,
    pub options: &'a ScanOptions,
    pub gaps: &'a Gaps,
    pub kept: &'a Kept,
    pub started: Instant,
}

impl Walk<'_> {
    /// The page, and the robots.txt of the origin that it turned out to be on.
    pub async fn read_first_page(&self, start: &Url) -> Result<(Page, Robots), ScanError> {
        let robots = self.robots(start).await?;
        let page = match (self.read(start, &robots, |_| true).await, &self.reader) {
            // Chrome completes certificate chains that other clients refuse, so it gets the last word.
            (Err(error @ ScanError::Unreadable(Unreadable::Tls(_))), Reader::Browser(reader)) => {
                reader.read(start, &robots).await.map_err(|_| error)?
            }
            (outcome, _) => outcome?,
        };
        let moved = page.url().origin() != start.origin();
        let robots = if moved { self.robots(page.url()).await? } else { robots };
        Ok((page, robots))
    }

    pub async fn read_the_rest(&self, first: Page, robots: &Robots) -> Vec<Page> {
        let home = first.url().clone();
        let (mut frontier, mut archive) = (Frontier::new(&home, robots), Archive::default());
        let max_pages = self.plan(&mut frontier, &first, robots).await;
        self.keep(first, &mut archive);

        let at_once = match (&self.reader, &self.options.build) {
            (Reader::Source(_), Some(Build::Folder { .. })) => FILES_AT_ONCE,
            _ => PAGES_AT_ONCE,
        };
        let mut open = FuturesOrdered::new();
        let mut next_start = Instant::now();
        let mut tries = 0..max_pages * 2;
        loop {
            while open.len() < at_once.min(max_pages - archive.pages.len())
                && let Some((url, _)) = frontier.next().zip(tries.next())
            {
                next_start = Instant::now().max(next_start + robots.delay());
                if let Some(reason) = self.reason_to_stop(next_start) {
                    self.gaps.note(&url, format!("this and further pages were left out: {reason}"));
                    tries = 0..0;
                    break;
                }
                open.push_back(self.read_linked_page(url, next_start, &home, robots));
            }
            match open.next().await {
                None => return archive.pages,
                Some((_, Ok(page))) if archive.has(page.url()) => {}
                Some((_, Ok(page))) => {
                    frontier.add_links(&page);
                    self.keep(page, &mut archive);
                }
                Some((url, Err(error))) => {
                    self.gaps.note(&url, error.to_string());
                    self.announce(Progress::Skipped { url, reason: error.to_string() });
                    if matches!(error, ScanError::Unreadable(Unreadable::RateLimited)) {
                        tries = 0..0;
                    }
                }
            }
        }
    }

    fn reason_to_stop(&self, next_start: Instant) -> Option<String> {
        match self.options.time_limit {
            Some(limit) if next_start - self.started > limit => {
                Some(format!("the scan's {} seconds were up", limit.as_secs()))
            }
            _ => self.kept.obstacle(),
        }
    }

    /// Fills the frontier, and returns how many pages the scan may have.
    async fn plan(&self, frontier: &mut Frontier<'_>, first: &Page, robots: &Robots) -> usize {
        let ScanOptions { max_pages, named_pages, first_pages, .. } = self.options;
        let named = (1 + named_pages.len()).min(MAX_PAGES);
        let obstacle = robots.obstacle().filter(|_| *max_pages > named);
        if let Some(reason) = &obstacle {
            self.gaps.note(first.url(), format!("no other page was looked for: {reason}"));
        }
        if obstacle.is_some() || *max_pages <= named {
            frontier.add_wanted(named_pages, &[]);
            frontier.close();
            return named;
        }
        frontier.add_wanted(named_pages, first_pages);
        frontier.add_links(first);
        let in_folder = match &self.access.stand_in {
            Some(stand_in) => stand_in.pages(first.url()).await,
            None => None,
        };
        frontier.add_listed(match in_folder {
            Some(pages) => pages,
            None => sitemap::urls(&self.access.fetcher, first.url(), robots).await,
        });
        MAX_PAGES.min(*max_pages)
    }

    async fn read_linked_page(
        &self,
        url: Url,
        at: Instant,
        home: &Url,
        robots: &Robots,
    ) -> (Url, Result<Page, ScanError>) {
        net::wait_until(at).await;
        let is_named = self.options.named_pages.contains(&url);
        let may_follow = |next: &Url| is_named || frontier::may_visit(next, home, robots);
        let outcome = self.read(&url, robots, may_follow).await.and_then(|page| {
            match page.url().origin() == home.origin() {
                true => Ok(page),
                false => Err(Unreadable::RedirectedAway(page.url().to_string()).into()),
            }
        });
        (url, outcome)
    }

    async fn read(
        &self,
        url: &Url,
        robots: &Robots,
        may_follow: impl Fn(&Url) -> bool,
    ) -> Result<Page, ScanError> {
        self.announce(Progress::Opening(url.clone()));
        let document = preflight::check(&self.access.fetcher, url, &may_follow).await?;
        let page = match &self.reader {
            Reader::Source(reader) => reader.read(document, may_follow).await?,
            Reader::Browser(reader) => {
                drop(document);
                reader.read(url, robots).await?
            }
        };
        if page.tool_weight() > PAGE_TOOL_BYTES { Err(Unreadable::ToolsTooLarge.into()) } else { Ok(page) }
    }

    async fn robots(&self, page: &Url) -> Result<Robots, Unreadable> {
        match self.access.stand_in.as_ref().is_some_and(|stand_in| stand_in.serves(page)) {
            true => Ok(Robots::fetch_unbinding(&self.access.fetcher, page).await),
            false => Robots::fetch(&self.access.fetcher, page).await,
        }
    }

    fn keep(&self, page: Page, archive: &mut Archive) {
        let tools = page.frames.iter().map(|frame| frame.held.len()).sum();
        self.announce(Progress::Read { url: page.url().clone(), tools });
        archive.add(page, self.kept);
    }

    fn announce(&self, progress: Progress) {
        if let Some(listener) = &self.options.progress {
            let _ = listener.send(progress);
        }
    }
}
