//! Ten minutes of ingest, scans and dashboard reads together, with a browser killed every minute.
//!
//! It fails unless totals are exact, every scan ends well, and no browser is left. `SOAK_SECONDS` changes its length.

use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use farol_harness::load::post_events;
use farol_harness::{Server, eventually};
use farol_testkit::pages::*;
use farol_testkit::{Site, tokens};
use serde_json::json;

const ROUNDS: u32 = 10;
const EVENTS_PER_REQUEST: usize = 5;

fn main() {
    let seconds = std::env::var("SOAK_SECONDS").map_or(600, |seconds| seconds.parse().expect("a number"));
    let round = Duration::from_secs(seconds) / ROUNDS;
    let shop = Site::start();
    shop.put_page(
        "*",
        &(script(&register(TOOL, "")) + &form(FORM_ATTRIBUTES) + "<a href=/a>A</a><a href=/b>B</a>"),
    );
    let profiles = tempfile::tempdir().unwrap();
    let mut server = Server::new(env!("CARGO_BIN_EXE_farol"));
    let site = server.add_site(&shop.origin());
    server.start_after(
        &format!("export TMPDIR={}", profiles.path().display()),
        &[
            "--roles=web,ingest,worker,scheduler",
            "--allow-private",
            "--no-rate-limit",
            "--trial-key",
            &tokens::trial_key(),
        ],
    );
    let event = |n: usize| json!({ "tool": format!("tool_{}", n % 50), "ms": n, "outcome": "ok" });
    let bodies: Vec<_> =
        (0..500).map(|n| site.body(&Vec::from_iter((n..n + EVENTS_PER_REQUEST).map(event)))).collect();
    let browsers = || processes_naming(&profiles.path().to_string_lossy());

    let mut acknowledged = 0;
    println!("{:>9} {:>7} {:>6} {:>10} {:>9}", "events", "scans", "views", "ingest p99", "resident");
    for _ in 0..ROUNDS {
        let end = Instant::now() + round;
        let until_the_end =
            |work: &dyn Fn()| (0..).take_while(|_| Instant::now() < end).map(|_| work()).count();
        let (tally, scans, views) = thread::scope(|scope| {
            let events = scope.spawn(|| post_events(&server.url, &site.origin, &bodies, 4, round));
            let scans = scope.spawn(|| until_the_end(&|| scan(&server, &shop)));
            let views = scope.spawn(|| {
                until_the_end(&|| {
                    server.usage(&site, "overview").expect(200);
                    server.usage(&site, "insights").expect(200);
                    thread::sleep(Duration::from_millis(50));
                })
            });
            thread::sleep(round / 2);
            let browser = browsers()
                .into_iter()
                .find(|(_, command)| command.starts_with("/usr/lib") && !command.contains("--type="));
            assert!(
                Command::new("kill")
                    .args(["-9", &browser.expect("a running browser").0])
                    .status()
                    .unwrap()
                    .success()
            );
            (events.join().unwrap(), scans.join().unwrap(), views.join().unwrap())
        });
        assert_eq!(tally.refused, 0);
        let events = tally.accepted.len() * EVENTS_PER_REQUEST;
        acknowledged += events as u64;
        let p99 = tally.accepted[tally.accepted.len() * 99 / 100];
        println!("{events:>9} {scans:>7} {views:>6} {p99:>10.1?} {:>6} MB", server.resident_megabytes());
    }
    assert_eq!(server.calls(&site), Some(acknowledged));
    server.kill();
    eventually((0, 0), || (browsers().len(), profiles.path().read_dir().unwrap().count()));
    println!("{acknowledged} events, all counted; no browser or profile left");
}

fn scan(server: &Server, shop: &Site) {
    let asked =
        server.request("POST", "/api/v1/scans").json(json!({ "url": shop.origin(), "fresh": true })).send();
    let path = format!("/api/v1/scans/{}?wait=50", asked.expect(202).json()["id"].as_str().unwrap());
    let report = server.request("GET", &path).send().json()["report"].take();
    assert_eq!(
        (&report["score"], report["pages"].as_array().map(Vec::len)),
        (&json!(100), Some(3)),
        "{report}"
    );
}

/// The id and command line of each process that has `text` in it.
fn processes_naming(text: &str) -> Vec<(String, String)> {
    let listing = String::from_utf8(
        Command::new("ps").args(["-A", "-ww", "-o", "pid=,args="]).output().unwrap().stdout,
    )
    .unwrap();
    let lines =
        listing.lines().filter(|line| line.contains(text)).filter_map(|line| line.trim().split_once(' '));
    lines.map(|(id, command)| (id.to_owned(), command.to_owned())).collect()
}
