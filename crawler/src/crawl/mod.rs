//! Gathers the evidence about a site: the page that was asked for, then the others most likely to differ.

mod frontier;
mod page;
mod preflight;
mod robots;
mod scripts;
mod sitemap;
mod twins;

use std::collections::HashSet;

use futures_util::StreamExt;
use futures_util::stream::FuturesOrdered;
use jiff::Timestamp;
use tokio::time::Instant;
use url::Url;

use self::frontier::Frontier;
use self::page::PageReader;
pub(crate) use self::robots::Robots;
use crate::browser::{BrowserPool, Visit};
use crate::evidence::{Page, Site, TextFile};
use crate::limits::{MAX_PAGES, PAGES_AT_ONCE, TEXT_FILE_BYTES};
use crate::net::{self, Fetcher, Guard, Proxy, SiteHeaders};
use crate::report::Skipped;
use crate::{Progress, ScanError, ScanOptions, Settings, Target, Unreadable};

pub(crate) async fn gather(
    target: &Target,
    settings: &Settings,
    options: &ScanOptions,
    browsers: &BrowserPool,
) -> Result<Site, ScanError> {
    let outcome = gather_from(target.url(), settings, options, browsers).await;
    // A TLS failure is an answer, unless the typed port simply doesn't speak TLS.
    let no_https = match &outcome {
        Err(ScanError::Unreadable(Unreadable::Connection(_))) => true,
        Err(ScanError::Unreadable(Unreadable::Tls(_))) => target.url().port().is_some(),
        _ => false,
    };
    match target.over_plain_http().filter(|_| no_https) {
        Some(plain) => gather_from(&plain, settings, options, browsers).await.or(outcome),
        None => outcome,
    }
}

async fn gather_from(
    start: &Url,
    settings: &Settings,
    options: &ScanOptions,
    browsers: &BrowserPool,
) -> Result<Site, ScanError> {
    let guard = Guard::new(start, settings.reach, &settings.pinned_hosts).await.map_err(Unreadable::from)?;
    let site_headers = SiteHeaders { origin: start.origin(), headers: options.headers.clone() };
    let fetcher = Fetcher::new(guard.clone(), &settings.signature(), site_headers.clone())?;
    let proxy = Proxy::start(guard).await.map_err(|error| Unreadable::Connection(error.to_string()))?;
    let reader = PageReader::new(&fetcher, browsers, Visit::new(proxy, settings.signature(), site_headers));
    let crawl = Crawl { reader, fetcher: &fetcher, options };

    crawl.announce(Progress::Opening(start.clone()));
    let (first, robots) = crawl.read_first_page(start).await?;
    crawl.announce_read(&first);
    let llms_txt = first.url().join("/llms.txt").expect("a valid path");
    let ((pages, mut skipped), llms_txt) =
        tokio::join!(crawl.read_the_rest(first, &robots), text_file(&fetcher, &llms_txt));
    skipped.extend(crawl.reader.into_gaps());
    Ok(Site {
        at: Timestamp::now(),
        trial_keys: settings.trial_keys.clone(),
        pages,
        robots_txt: robots.into_text(),
        llms_txt,
        skipped,
    })
}

struct Crawl<'a> {
    reader: PageReader<'a>,
    fetcher: &'a Fetcher,
    options: &'a ScanOptions,
}

impl Crawl<'_> {
    /// The page, and the robots.txt of the origin that it turned out to be on.
    async fn read_first_page(&self, start: &Url) -> Result<(Page, Robots), ScanError> {
        let robots = Robots::fetch(self.fetcher, start).await?;
        let page = match preflight::check(self.fetcher, start, |_| true).await {
            Ok(_) => self.reader.read(start).await?,
            // Chrome completes certificate chains that other clients refuse, so it gets the last word.
            Err(error @ Unreadable::Tls(_)) => self.reader.read(start).await.map_err(|_| error)?,
            Err(error) => return Err(error.into()),
        };
        let moved = page.url().origin() != start.origin();
        let robots = if moved { Robots::fetch(self.fetcher, page.url()).await? } else { robots };
        Ok((page, robots))
    }

    async fn read_the_rest(&self, first: Page, robots: &Robots) -> (Vec<Page>, Vec<Skipped>) {
        let max_pages = self.options.max_pages.min(MAX_PAGES);
        let mut skipped = Vec::new();
        if max_pages <= 1 {
            return (vec![first], skipped);
        }
        if let Some(reason) = robots.obstacle() {
            skipped.push(Skipped {
                url: first.url().clone(),
                reason: format!("no other page was read: {reason}"),
            });
            return (vec![first], skipped);
        }
        let home = first.url().clone();
        let mut frontier = Frontier::new(&home, robots);
        frontier.add_wanted(&self.options.first_pages);
        frontier.add_links(&first);
        frontier.add_listed(sitemap::urls(self.fetcher, &home, robots).await);

        let mut read = HashSet::from([home.clone()]);
        let mut pages = vec![first];
        // Pages are taken in the order in which they were picked, so that the same site gives the same crawl.
        let mut open = FuturesOrdered::new();
        let mut next_start = Instant::now();
        let mut tries = 0..max_pages * 2;
        loop {
            while open.len() < PAGES_AT_ONCE.min(max_pages - pages.len())
                && let Some((url, _)) = frontier.next().zip(tries.next())
            {
                next_start = Instant::now().max(next_start + robots.delay());
                open.push_back(self.read_linked_page(url, next_start, &home, robots));
            }
            match open.next().await {
                None => break,
                Some((_, Ok(page))) if read.insert(page.url().clone()) => {
                    self.announce_read(&page);
                    frontier.add_links(&page);
                    pages.push(page);
                }
                Some((_, Ok(_redirected_to_a_known_page))) => {}
                Some((url, Err(error))) => {
                    self.announce(Progress::Skipped { url: url.clone(), reason: error.to_string() });
                    skipped.push(Skipped { url, reason: error.to_string() });
                    if matches!(error, ScanError::Unreadable(Unreadable::RateLimited)) {
                        tries = 0..0;
                    }
                }
            }
        }
        (pages, skipped)
    }

    async fn read_linked_page(
        &self,
        url: Url,
        at: Instant,
        home: &Url,
        robots: &Robots,
    ) -> (Url, Result<Page, ScanError>) {
        tokio::time::sleep_until(at).await;
        self.announce(Progress::Opening(url.clone()));
        let read = async {
            preflight::check(self.fetcher, &url, |next| frontier::may_visit(next, home, robots)).await?;
            let page = self.reader.read(&url).await?;
            match page.url().origin() == home.origin() {
                true => Ok(page),
                false => Err(Unreadable::RedirectedAway(page.url().to_string()).into()),
            }
        };
        let outcome = read.await;
        (url, outcome)
    }

    fn announce_read(&self, page: &Page) {
        let tools = page.frames.iter().map(|frame| frame.held.len()).sum();
        self.announce(Progress::Read { url: page.url().clone(), tools });
    }

    fn announce(&self, progress: Progress) {
        if let Some(listener) = &self.options.progress {
            let _ = listener.send(progress);
        }
    }
}

async fn text_file(fetcher: &Fetcher, url: &Url) -> TextFile {
    let Ok(response) = fetcher.open(url, |_| true).await else { return TextFile::Unknown };
    if response.status().is_server_error() {
        return TextFile::Unknown;
    }
    if !response.status().is_success() {
        return TextFile::Missing;
    }
    let Ok(bytes) = net::read_start(response, TEXT_FILE_BYTES).await else { return TextFile::Unknown };
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    // Single-page apps answer every path with their shell.
    let start = text.trim_start().get(..5).unwrap_or_default().to_ascii_lowercase();
    if matches!(start.as_str(), "<!doc" | "<html") {
        TextFile::Missing
    } else {
        TextFile::Found(text.into_owned())
    }
}

/// Runs work that takes long enough to hold up other tasks.
pub(crate) async fn compute<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    tokio::task::spawn_blocking(work)
        .await
        .unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}
