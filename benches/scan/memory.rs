//! Runs `farol` while watching its memory, without the browser's. Linux only.

use std::fmt;
use std::io::{Read, Seek};
use std::process::Command;
use std::time::{Duration, Instant};

const CAP_MIB: u64 = 1_024;

pub struct Run {
    pub took: Duration,
    pub peak_mib: u64,
    /// Empty for a process that was killed at the cap.
    pub printed: String,
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2?}, {} MiB, {} KiB printed", self.took, self.peak_mib, self.printed.len() >> 10)
    }
}

pub fn run_capped(command: &mut Command) -> Run {
    let mut output = tempfile::tempfile().expect("a temporary file");
    command.stdout(output.try_clone().expect("a second handle")).stderr(std::process::Stdio::null());
    let (start, mut child) = (Instant::now(), command.spawn().expect("the program starts"));
    let mut peak_mib = 0;
    while child.try_wait().expect("a child of ours").is_none() {
        peak_mib = peak_mib.max(peak_kib(child.id()).unwrap_or(0) >> 10);
        if peak_mib > CAP_MIB {
            child.kill().expect("a child of ours");
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    let (took, mut printed) = (start.elapsed(), String::new());
    output.rewind().and_then(|()| output.read_to_string(&mut printed)).expect("what was printed");
    Run { took, peak_mib, printed }
}

fn peak_kib(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.split_whitespace().next()?.parse().ok()
}
