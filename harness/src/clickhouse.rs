use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::Request;

/// A real ClickHouse, started on first use. It stops when this process ends.
#[derive(Clone, Copy, Debug)]
pub enum Engine {
    /// Debian's `clickhouse-server`: old, with the real wire format.
    Server,
    /// `chdb`: a current engine.
    Embedded,
}

impl Engine {
    pub fn url(self) -> &'static str {
        static RUNNING: [OnceLock<(Child, String)>; 2] = [const { OnceLock::new() }; 2];
        &RUNNING[self as usize].get_or_init(|| self.start()).1
    }

    /// The name of a database that no other test uses.
    pub fn unused_database() -> String {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        format!("test_{}", COUNT.fetch_add(1, Ordering::Relaxed))
    }

    /// Runs `sql`, and returns its result as tab-separated text.
    pub fn query(self, sql: &str) -> String {
        Request::new("POST", self.url()).body(sql).send().expect(200).text
    }

    fn start(self) -> (Child, String) {
        let here = env!("CARGO_MANIFEST_DIR");
        let (python, name) = match self {
            Self::Server => ("python3".into(), "server"),
            Self::Embedded => (format!("{here}/../target/chdb/bin/python"), "embedded"),
        };
        let mut command = Command::new(python);
        command.arg(format!("{here}/clickhouse.py")).arg(name).stdin(Stdio::piped()).stdout(Stdio::piped());
        let advice = "ClickHouse did not start; scripts/test installs it";
        let mut child = command.spawn().expect(advice);
        let url = BufReader::new(child.stdout.take().unwrap()).lines().next().expect(advice).unwrap();
        (child, url)
    }
}
