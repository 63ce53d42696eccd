//! The browser as a process: started with a pipe, and removed with its profile however Farol ends.

use std::io;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use command_fds::{CommandFdExt, FdMapping};
use tokio::net::unix::pipe;
use tokio::process::{Child, Command};

use crate::limits::HEAP_MIB;

const FLAGS: &[&str] = &[
    "--headless",
    "--remote-debugging-pipe",
    "--window-size=1366,900",
    "--no-first-run",
    "--no-startup-window",
    "--mute-audio",
    "--block-new-web-contents",
    "--password-store=basic",
    "--use-mock-keychain",
    // Traffic leaves through each context's proxy or not at all: no DNS, no UDP, no calls home.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    // Every tab is in the foreground, as a visitor's is.
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    // Work that no page can notice.
    "--disable-gpu",
    "--disable-breakpad",
    "--disable-extensions",
    "--disable-dev-shm-usage",
    "--disable-features=BackForwardCache,MediaRouter,OptimizationHints,RenderDocument,SpareRendererForSitePerProcess,Translate,WebRtcHideLocalIpsWithMdns",
];

/// All that the browser learns of Farol's environment, which may hold secrets.
const INHERITED_VARIABLES: &[&str] = &[
    "PATH",
    "HOME",
    "LANG",
    "TZ",
    "LD_LIBRARY_PATH",
    "FONTCONFIG_FILE",
    "FONTCONFIG_PATH",
    "CHROME_DEVEL_SANDBOX",
];

/// Waits for its input to close, as it does even on `kill -9`, then ends the process group `$1` and removes `$2`.
const JANITOR: &str = r#"read -r _; kill -s KILL -- "-$1"; rm -rf "$2" || { sleep 1; rm -rf "$2"; }"#;

const NICENESS: i32 = 10;

/// False as root, where Chrome refuses to start with its sandbox.
pub fn sandboxed() -> bool {
    !rustix::process::geteuid().is_root()
}

pub(super) struct Process {
    /// Held and never waited for, so that its id can't be reused before the janitor acts.
    _browser: Child,
    janitor: Child,
    log: PathBuf,
}

impl Process {
    /// Returns the process, the pipe that it reads commands from, and the pipe that it answers on.
    pub fn start(
        program: &Path,
        flags: &[String],
        low_priority: bool,
    ) -> io::Result<(Self, pipe::Sender, pipe::Receiver)> {
        let profile = tempfile::Builder::new().prefix("farol-browser-").tempdir()?;
        let log = profile.path().join("stderr");
        let (commands_in, commands_out) = io::pipe()?;
        let (answers_in, answers_out) = io::pipe()?;
        let browser = Command::new(program)
            .args(FLAGS)
            .args(flags)
            .args((!sandboxed()).then_some("--no-sandbox"))
            .arg(format!("--js-flags=--max-old-space-size={HEAP_MIB}"))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .arg("--log-level=3")
            .env_clear()
            .envs(INHERITED_VARIABLES.iter().filter_map(|name| Some((name, std::env::var_os(name)?))))
            .env("TMPDIR", profile.path())
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(&log)?)
            .process_group(0)
            .fd_mappings(vec![
                FdMapping { parent_fd: commands_in.into(), child_fd: 3 },
                FdMapping { parent_fd: answers_out.into(), child_fd: 4 },
            ])
            .map_err(io::Error::other)?
            .spawn()?;
        let group = browser.id().expect("a child that was not waited for has an id");
        if low_priority {
            // Raising one's own niceness needs no rights, and a scan works without it.
            let _ = rustix::process::setpriority_pgrp(rustix::process::Pid::from_raw(group as i32), NICENESS);
        }
        let janitor = Command::new("/bin/sh")
            .args(["-c", JANITOR, "farol-janitor", &group.to_string()])
            .arg(profile.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        let _removed_by_janitor = profile.keep();
        let commands = pipe::Sender::from_owned_fd(OwnedFd::from(commands_out))?;
        let answers = pipe::Receiver::from_owned_fd(OwnedFd::from(answers_in))?;
        Ok((Self { _browser: browser, janitor, log }, commands, answers))
    }

    /// The last thing that the browser wrote to its error output.
    pub fn last_words(&self) -> Option<String> {
        std::fs::read_to_string(&self.log).ok()?.lines().rfind(|line| !line.trim().is_empty()).map(Into::into)
    }

    /// Dropping the process does the same, without waiting for it to be gone.
    pub async fn stop(mut self) {
        let _ = self.janitor.wait().await;
    }
}
