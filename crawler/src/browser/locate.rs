//! Finds a browser on this machine.

use std::path::{Path, PathBuf};

use super::BrowserError;

/// The headless shell comes first: it gives the same answers and starts in half the time.
const CANDIDATES: &[&str] = &[
    "chromium-headless-shell",
    "chrome-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/usr/bin/chromium-headless-shell",
    "/usr/bin/chromium",
    "/usr/lib64/chromium-browser/headless_shell",
    "/opt/google/chrome/chrome",
    "/snap/bin/chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
];

pub(super) fn locate(setting: Option<&Path>) -> Result<PathBuf, BrowserError> {
    match setting {
        Some(path) => which::which(path).map_err(|_| BrowserError::NotAt(path.to_owned())),
        None => CANDIDATES.iter().find_map(|name| which::which(name).ok()).ok_or(BrowserError::NotFound),
    }
}
