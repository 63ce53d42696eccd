//! Gathers the evidence about a site: the page that was asked for, then the others most likely to differ.

mod access;
mod archive;
mod calls;
mod forecast;
mod frontier;
pub mod fuzzing;
mod preflight;
mod rendered;
mod robots;
mod scripts;
mod sitemap;
mod twins;
mod unrendered;
mod walk;

use parking_lot::Mutex;
use url::Url;

use self::access::Access;
pub(crate) use self::calls::call;
use self::rendered::BrowserReader;
pub(crate) use self::robots::Robots;
use self::scripts::Scripts;
use self::unrendered::SourceReader;
use self::walk::{Reader, Walk};
use crate::browser::BrowserPool;
use crate::evidence::{Site, TextFile};
use crate::limits::TEXT_FILE_BYTES;
use crate::memory::Kept;
use crate::net::{self, Fetcher};
use crate::report::Skipped;
use crate::token::Judge;
use crate::{Depth, ScanError, ScanOptions, Settings, Target, Unreadable};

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
    match target.over_plain_http().filter(|_| no_https && options.build.is_none()) {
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
    let access = Access::new(start, settings, options).await?;
    let (judge, gaps, kept) = (Judge::new(&settings.trial_keys), Gaps::default(), Kept::default());
    let scripts = Scripts::new(&access.fetcher, &gaps, &kept, options.depth != Depth::Read);
    let visit = if options.depth == Depth::Read { None } else { Some(access.for_browser().await?) };
    let reader = match &visit {
        Some(visit) => Reader::Browser(BrowserReader::new(scripts, browsers, visit, &gaps)),
        None => {
            Reader::Source(SourceReader { fetcher: &access.fetcher, judge: &judge, gaps: &gaps, scripts })
        }
    };
    let walk = Walk {
        reader,
        access: &access,
        options,
        gaps: &gaps,
        kept: &kept,
        started: tokio::time::Instant::now(),
    };
    let (first, robots) = walk.read_first_page(start).await?;
    let llms_txt = first.url().join("/llms.txt").expect("a valid path");
    let (pages, llms_txt) =
        tokio::join!(walk.read_the_rest(first, &robots), text_file(&access.fetcher, &llms_txt));
    let calls = match visit.as_ref().filter(|_| options.depth == Depth::Call) {
        Some(visit) => calls::try_read_only(&pages, browsers, visit, &gaps).await,
        None => Vec::new(),
    };
    let skipped = gaps.0.into_inner();
    Ok(Site { judge, browser: None, pages, robots_txt: robots.into_text(), llms_txt, skipped, calls })
}

/// What a scan had to leave out.
#[derive(Default)]
struct Gaps(Mutex<Vec<Skipped>>);

impl Gaps {
    fn note(&self, url: &Url, reason: String) {
        self.0.lock().push(Skipped { url: url.clone(), reason });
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
    let text = crate::text::decode(&bytes);
    // Single-page apps answer every path with their shell.
    let start = text.trim_start().get(..5).unwrap_or_default().to_ascii_lowercase();
    if matches!(start.as_str(), "<!doc" | "<html") {
        TextFile::Missing
    } else {
        TextFile::Found(text.into_owned())
    }
}
