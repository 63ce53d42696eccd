//! Where a finding is, for programs that mark it in a repository.

use farol_crawler::report::{Finding, Place};
use url::Url;

use super::Scanned;

pub struct Location<'a> {
    pub url: Url,
    /// For a scanned folder under the working directory, the file's path from there.
    pub file: Option<String>,
    pub place: Option<&'a Place>,
}

impl<'a> Location<'a> {
    pub fn of(finding: &'a Finding, scan: &Scanned) -> Self {
        let placed = finding
            .place
            .as_ref()
            .and_then(|place| Some((Url::parse(&place.url).ok().filter(Url::has_host)?, place)));
        let (url, place) = placed.unzip();
        let url = url.unwrap_or_else(|| finding.pages.first().unwrap_or(&scan.report.url).clone());
        let file =
            scan.build.as_ref().filter(|_| url.origin() == scan.report.url.origin()).and_then(|build| {
                let here = std::env::current_dir().ok()?.canonicalize().ok()?;
                Some(build.file_for(&url)?.strip_prefix(here).ok()?.to_str()?.to_owned())
            });
        Self { url, file, place }
    }
}
