use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::sidecar::Sidecar;

/// A real SMTP server. It refuses `gone@…` for good, and `busy@…` while it is set to.
pub struct Smtp {
    server: Sidecar,
    folder: TempDir,
}

impl Smtp {
    pub fn start() -> Self {
        let folder = TempDir::new().unwrap();
        Self { server: Sidecar::start("smtp", &[folder.path().to_str().unwrap()]), folder }
    }

    pub fn url(&self) -> &str {
        &self.server.url
    }

    pub fn set_busy(&self, is_busy: bool) {
        self.set("busy", is_busy);
    }

    /// While it is locked, it asks everyone to log in.
    pub fn set_locked(&self, is_locked: bool) {
        self.set("locked", is_locked);
    }

    fn set(&self, flag: &str, is_on: bool) {
        let flag = self.folder.path().join(flag);
        if is_on { fs::write(flag, "") } else { fs::remove_file(flag) }.unwrap();
    }

    /// Every mail so far: its headers in lower case, `plain` and `html`.
    pub fn mails(&self) -> Vec<Value> {
        let inbox = fs::read_to_string(self.folder.path().join("inbox")).unwrap_or_default();
        inbox.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }

    pub fn subjects_to(&self, address: &str) -> Vec<String> {
        let theirs = self.mails().into_iter().filter(|mail| mail["to"] == address);
        theirs.map(|mail| mail["subject"].as_str().unwrap().into()).collect()
    }
}
