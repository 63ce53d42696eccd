//! Serves built files as static hosts do.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use http::header::{CONTENT_TYPE, HeaderName, HeaderValue, LOCATION};
use http::{HeaderMap, Method, Response, StatusCode};
use percent_encoding::percent_decode_str;
use url::{Position, Url};
use walkdir::WalkDir;

use super::bare;
use crate::Unreadable;
use crate::limits::{LOAD_BYTES, SITEMAP_URLS};
use crate::markup::declared_encoding;

const INDEX: &str = "index.html";
const NOT_FOUND_PAGE: &str = "404.html";

pub(super) struct Folder {
    root: PathBuf,
    /// Ends in a slash.
    mount: String,
    /// From a `_headers` file: a path, in which `*` stands for any rest, with its headers.
    headers: Vec<(String, HeaderMap)>,
}

impl Folder {
    pub fn open(root: &Path, mount: &str) -> Result<Self, Unreadable> {
        let root = root.canonicalize().map_err(|error| Unreadable::Folder(error.to_string()))?;
        let rules = std::fs::read(root.join("_headers")).unwrap_or_default();
        let headers = header_rules(&crate::text::decode(&rules));
        Ok(Self { root, mount: format!("{}/", mount.trim_end_matches('/')), headers })
    }

    pub fn pages(&self, home: &Url) -> Vec<Url> {
        let entries = WalkDir::new(&self.root).sort_by_file_name().min_depth(1).into_iter();
        let entries = entries.filter_entry(|entry| {
            entry.file_name().to_str().is_some_and(|name| !is_private(name) && name != "node_modules")
        });
        let pages = entries.flatten().filter_map(|entry| {
            let name = entry
                .file_name()
                .to_str()
                .filter(|name| name.ends_with(".html") && *name != NOT_FOUND_PAGE)?;
            let folders =
                entry.path().parent()?.strip_prefix(&self.root).ok()?.iter().filter_map(|part| part.to_str());
            let mut url = home.join(&self.mount).ok()?;
            url.path_segments_mut().ok()?.pop().extend(folders).push(if name == INDEX { "" } else { name });
            Some(url)
        });
        pages.take(SITEMAP_URLS).collect()
    }

    pub fn answer(&self, method: &Method, url: &Url) -> Response<Vec<u8>> {
        if !method.is_safe() {
            return bare(StatusCode::METHOD_NOT_ALLOWED);
        }
        let mut response = match self.file_for(url) {
            // Relative links in a folder's index need the slash.
            Some(file) if file.is_dir() => {
                let location = format!("{}/{}", url.path(), &url[Position::AfterPath..Position::AfterQuery]);
                let redirect =
                    Response::builder().status(StatusCode::MOVED_PERMANENTLY).header(LOCATION, location);
                redirect.body(Vec::new()).expect("an address is a valid header")
            }
            Some(file) => read(&file).unwrap_or_else(|_| bare(StatusCode::INTERNAL_SERVER_ERROR)),
            None => bare(StatusCode::NOT_FOUND),
        };
        for (pattern, headers) in &self.headers {
            let matches = match pattern.split_once('*') {
                Some((start, end)) => url.path().starts_with(start) && url.path().ends_with(end),
                None => url.path() == pattern,
            };
            for (name, value) in headers.iter().filter(|_| matches) {
                response.headers_mut().append(name, value.clone());
            }
        }
        response
    }

    /// The file behind an address, or a folder that the address names without its closing slash.
    pub fn file_for(&self, url: &Url) -> Option<PathBuf> {
        if url.path() == self.mount.trim_end_matches('/') {
            return Some(self.root.clone());
        }
        let path = percent_decode_str(url.path().strip_prefix(&self.mount)?).decode_utf8().ok()?;
        if path.split('/').any(is_private) {
            return None;
        }
        // Scripts of the page can read whatever is served, so links may not lead out of the folder.
        let inside =
            |path: &str| self.root.join(path).canonicalize().ok().filter(|file| file.starts_with(&self.root));
        let file = |path: &str| inside(path).filter(|file| file.is_file());
        let named = match path.is_empty() || path.ends_with('/') {
            true => file(&format!("{path}{INDEX}")),
            false => file(&path)
                .or_else(|| file(&format!("{path}.html")))
                .or_else(|| file(&format!("{path}/{INDEX}")).and(inside(&path))),
        };
        // A build without a page for missing files is a single-page app, whose routes all get its shell.
        let is_route = || Path::new(&*path).extension().is_none() && file(NOT_FOUND_PAGE).is_none();
        named.or_else(|| file(INDEX).filter(|_| is_route()))
    }
}

fn is_private(name: &str) -> bool {
    name.starts_with('.') && name != ".well-known"
}

fn read(file: &Path) -> io::Result<Response<Vec<u8>>> {
    let mut body = Vec::new();
    File::open(file)?.take(LOAD_BYTES as u64 + 1).read_to_end(&mut body)?;
    let content_type = match mime_guess::from_path(file).first_raw().unwrap_or("application/octet-stream") {
        "text/html" => format!("text/html; charset={}", declared_encoding("", &body).name()),
        other => other.to_owned(),
    };
    Ok(Response::builder()
        .header(CONTENT_TYPE, content_type)
        .body(body)
        .expect("a media type is a valid header"))
}

/// The format of Netlify and Cloudflare Pages: a path on a line, then its headers.
fn header_rules(text: &str) -> Vec<(String, HeaderMap)> {
    let mut rules: Vec<(String, HeaderMap)> = Vec::new();
    for line in text.lines().map(str::trim) {
        if line.starts_with('/') || line.starts_with("https://") {
            rules.push((line.to_owned(), HeaderMap::new()));
        } else if let Some(((_, headers), (name, value))) = rules.last_mut().zip(line.split_once(':'))
            && let (Ok(name), Ok(value)) =
                (HeaderName::try_from(name.trim()), HeaderValue::try_from(value.trim()))
        {
            headers.append(name, value);
        }
    }
    rules
}
