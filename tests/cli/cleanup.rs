//! No browser process or profile outlives the command.

use std::path::Path;
use std::process::{Command, Stdio};

use farol_harness::eventually;
use farol_testkit::Site;
use farol_testkit::pages::script;

use crate::{Outcome, farol};

/// Browser processes and files under a scan's own temporary folder.
fn leftovers(folder: &Path) -> (usize, usize) {
    let processes = Outcome::of(Command::new("ps").args(["-A", "-ww", "-o", "args"])).stdout;
    (processes.matches(folder.to_str().unwrap()).count(), folder.read_dir().unwrap().count())
}

#[test]
fn nothing_is_left_after_a_scan() {
    let (site, folder) = (Site::start(), tempfile::tempdir().unwrap());
    site.put_page("/", "");
    assert_eq!(Outcome::of(farol(&["scan", &site.origin()]).env("TMPDIR", folder.path())).status, 0);
    assert_eq!(leftovers(folder.path()).1, 0);
    eventually((0, 0), || leftovers(folder.path()));
}

#[test]
fn nothing_is_left_after_ctrl_c_or_kill_9() {
    for (signal, browser) in
        [("INT", "chromium-headless-shell"), ("KILL", "chromium-headless-shell"), ("KILL", "chromium")]
    {
        let (site, folder) = (Site::start(), tempfile::tempdir().unwrap());
        site.put_page("/", &("<script src=/started.js></script>".to_owned() + &script("for (;;);")));
        let mut command = farol(&["scan", &site.origin(), "--block-outside", "--browser", browser]);
        let mut scan = command.env("TMPDIR", folder.path()).stdout(Stdio::null()).spawn().unwrap();
        eventually(true, || site.requests_to("/started.js") > 0);
        assert_ne!(leftovers(folder.path()).0, 0);

        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill -s {signal} {}", scan.id())])
                .status()
                .unwrap()
                .success()
        );
        assert!(!scan.wait().unwrap().success());
        eventually((0, 0), || leftovers(folder.path()));
    }
}
