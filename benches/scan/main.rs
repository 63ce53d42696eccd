//! How fast `farol scan` is. `scripts/bench` installs what this needs and runs it.

mod against_lighthouse;
mod limits;
mod made_up;
mod memory;
mod sizes;

use std::process::Command;
use std::time::{Duration, Instant};

use farol_testkit::tokens;

/// `cargo bench --bench scan -- NAME` runs one part.
fn main() {
    let parts: [(&str, fn()); 4] = [
        ("no-browser", sizes::without_browser),
        ("lighthouse", against_lighthouse::run),
        ("sizes", sizes::with_browser),
        ("limits", limits::run),
    ];
    let named: Vec<String> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (_, run) in
        parts.iter().filter(|(name, _)| named.is_empty() || named.iter().any(|other| other == name))
    {
        run();
    }
}

/// The median wall time of a whole process, and what it printed last.
fn time(runs: usize, command: &mut Command) -> (Duration, String) {
    let mut printed = String::new();
    let mut times: Vec<Duration> = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        let output = command.output().expect("the program starts");
        times.push(start.elapsed());
        assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
        printed = String::from_utf8_lossy(&output.stdout).into_owned();
    }
    times.sort();
    (times[runs / 2], printed)
}

fn scan(target: &str, pages: usize) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_farol"));
    command.args(["scan", target, "--block-outside", "--format", "json", "--max-pages", &pages.to_string()]);
    command.env("FAROL_TRIAL_KEY", tokens::trial_key());
    command
}
