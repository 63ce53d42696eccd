use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

/// A server that one of the Python scripts beside this crate runs. It stops when this is dropped, or
/// when this process ends.
pub struct Sidecar {
    pub url: String,
    process: Child,
}

impl Sidecar {
    pub fn start(script: &str, arguments: &[&str]) -> Self {
        let here = env!("CARGO_MANIFEST_DIR");
        let mut command = Command::new(format!("{here}/../target/python/bin/python"));
        command.arg(format!("{here}/{script}")).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let advice = format!("{script} did not start; scripts/test installs what it needs");
        let mut process = command.spawn().expect(&advice);
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().expect(&advice).unwrap();
        Self { url, process }
    }
}

impl Drop for Sidecar {
    fn drop(&mut self) {
        // Waiting closes its input, which is its cue.
        self.process.wait().unwrap();
    }
}
