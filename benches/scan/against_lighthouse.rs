//! One small page and a 50-page site, beside Lighthouse's agentic-browsing category in the same run.

use std::process::Command;

use farol_testkit::pages::*;
use farol_testkit::{Site, tokens};

use crate::{scan, time};

const PAGES: usize = 50;
const LIGHTHOUSE_PAGES: usize = 5;
const LIGHTHOUSE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/lighthouse");

/// Prints the milliseconds per page, after one page to warm the browser.
const WARM_LIGHTHOUSE: &str = "
    import lighthouse from 'lighthouse';
    import { launch } from 'chrome-launcher';
    const [flags, first, ...urls] = process.argv.slice(1);
    const chrome = await launch({ chromeFlags: JSON.parse(flags) });
    const audit = (url) => lighthouse(url, { port: chrome.port, onlyCategories: ['agentic-browsing'] });
    await audit(first);
    const start = performance.now();
    for (const url of urls) await audit(url);
    console.log((performance.now() - start) / urls.length);
    await chrome.kill();";

pub fn run() {
    let site = shop();
    let home = site.origin();
    let flags = [
        "--headless",
        // Only pages of this benchmark are opened, and root can't have the sandbox.
        "--no-sandbox",
        "--disable-gpu",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost",
        &format!("--origin-trial-public-key={}", tokens::trial_key()),
    ];

    let (farol, _) = time(9, &mut scan(&home, 1));
    let quoted = flags
        .map(|flag| flag.split_once('=').map_or(flag.into(), |(name, value)| format!("{name}=\"{value}\"")));
    let mut cli =
        node(&["node_modules/lighthouse/cli/index.js", &home, "--only-categories=agentic-browsing"]);
    cli.args([
        "--output=json",
        "--quiet",
        "--no-enable-error-reporting",
        &format!("--chrome-flags={}", quoted.join(" ")),
    ]);
    let (lighthouse, _) = time(3, &mut cli);
    println!(
        "one page, whole process: {farol:.0?}; Lighthouse {lighthouse:.1?}; {:.1} times faster",
        lighthouse.div_duration_f64(farol)
    );

    let (whole_site, report) = time(3, &mut scan(&home, PAGES));
    let report: serde_json::Value = serde_json::from_str(&report).expect("a report");
    assert_eq!(report["pages"].as_array().map(Vec::len), Some(PAGES));
    let mut warm =
        node(&["--input-type=module", "--eval", WARM_LIGHTHOUSE, &serde_json::json!(flags).to_string()]);
    warm.args((0..=LIGHTHOUSE_PAGES).map(|n| format!("{home}/bikes/{n}")));
    let lighthouse: f64 = time(1, &mut warm).1.trim().parse().expect("milliseconds");
    let farol = whole_site.as_secs_f64() * 1e3 / PAGES as f64;
    println!(
        "{PAGES} pages, per page: {farol:.0}ms; warm Lighthouse {lighthouse:.0}ms; {:.1} times faster",
        lighthouse / farol
    );
}

fn node(args: &[&str]) -> Command {
    let mut command = Command::new("node");
    command.args(args).current_dir(LIGHTHOUSE);
    command
}

/// Every page has a form tool, a tool from a shared script, and inline data of its own.
fn shop() -> Site {
    let site = Site::start();
    site.put("/app.js", register(TOOL, ""));
    let links: String = (0..PAGES).map(|n| format!("<a href=/bikes/{n}>Bike {n}</a>")).collect();
    let head = site.meta() + "<script defer src=/app.js></script>";
    site.handle("*", move |request| {
        let data = script(&format!("window.page = '{}'", request.path));
        page(&head, &format!("{}{data}{links}", form(FORM_ATTRIBUTES))).into()
    });
    site
}
