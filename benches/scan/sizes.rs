//! Large inputs and ten times their size, with and without a browser.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use farol_testkit::Site;
use farol_testkit::pages::*;

use crate::made_up::{self, ORIGIN};
use crate::memory::run_capped;
use crate::{scan, time};

const MB: usize = 1_000_000;

pub fn without_browser() {
    for pages in [200, 2_000] {
        let took = folder(&format!("{pages} pages"), pages, false, |folder| made_up::shop(folder, pages));
        println!("    {:.0} pages a second", pages as f64 / took.as_secs_f64());
    }
    folder("a 5 MB bundle", 1, false, |folder| made_up::app(folder, 5 * MB, 10));
    folder("3,000 tools in a 5 MB bundle", 1, false, |folder| made_up::app(folder, 5 * MB, 3_000));
}

pub fn with_browser() {
    for size in [2, 19] {
        folder(&format!("an app of {size} MB, 10 routes"), 10, true, |folder| {
            made_up::app(folder, size * MB, 10)
        });
    }
    for tools in [300, 3_000] {
        folder(&format!("{tools} tools"), 1, true, |folder| made_up::app(folder, 2 * MB, tools));
    }
    for files in [1, 10] {
        let site = with_sitemaps(files);
        report(
            &format!("{} URLs in sitemaps, 10 pages", files * 50_000),
            10,
            3,
            &mut scan(&site.origin(), 10),
        );
    }
    for pages in [200, 2_000] {
        folder(&format!("{pages} pages"), pages, true, |folder| made_up::shop(folder, pages));
    }
}

fn folder(label: &str, pages: usize, in_browser: bool, fill: impl Fn(&Path)) -> Duration {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fill(folder.path());
    let mut command = scan(folder.path().to_str().expect("a plain path"), pages);
    command.args(["--as-origin", ORIGIN]).args((!in_browser).then_some("--no-browser"));
    match in_browser {
        true => report(label, pages, 1, &mut command),
        false => report(&format!("{label}, no browser"), pages, 5, &mut command),
    }
}

fn with_sitemaps(files: usize) -> Site {
    let site = Site::start();
    let origin = site.origin();
    site.put_page("*", &form(FORM_ATTRIBUTES));
    let names: Vec<String> = (b'a'..).take(files).map(|letter| format!("/{}.xml", letter as char)).collect();
    site.put(
        "/robots.txt",
        names.iter().map(|name| format!("Sitemap: {origin}{name}\n")).collect::<String>(),
    );
    for (file, name) in names.iter().enumerate() {
        let urls =
            (0..50_000).map(|n| format!("<url><loc>{origin}/range{}/bike-{file}-{n}</loc></url>", n % 40));
        site.put(name, format!("<urlset>{}</urlset>", urls.collect::<String>()));
    }
    site
}

fn report(label: &str, pages: usize, runs: usize, command: &mut Command) -> Duration {
    let (took, printed) = time(runs, command);
    let report: serde_json::Value = serde_json::from_str(&printed).expect("a report");
    assert_eq!(report["pages"].as_array().map(Vec::len), Some(pages), "{label}: {}", report["not_checked"]);
    println!("{label}: {took:.2?}, {} MiB", run_capped(command).peak_mib);
    took
}
