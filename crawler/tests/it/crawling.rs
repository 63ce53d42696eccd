//! Which pages a scan reads, and how politely.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use farol_crawler::{ScanError, ScanOptions, Unreadable};
use farol_testkit::pages::*;
use farol_testkit::{Reply, Site, gzip};

use crate::{faults, paths, scan, settings, try_scan, try_scan_with};

fn links(paths: &str) -> String {
    paths.split(' ').map(|path| format!("<a href={path}>More</a>")).collect()
}

#[tokio::test]
async fn reads_varied_pages_from_links_and_sitemaps_and_shows_each_fault_once() {
    let site = Site::start();
    let origin = site.origin();
    let shared = script(&register(TOOL, "description: 'Bikes'"));
    let posts: String = (0..30).map(|n| links(&format!("/blog/post-{n}"))).collect();
    site.put_page("*", &(shared + &posts + &links("/logout /private/a /away /contact")));
    site.put("/away", Reply::redirect("/private/b"));
    site.put("/robots.txt", format!("User-agent: *\nDisallow: /private\nSitemap: {origin}/maps.xml"));
    site.put(
        "/maps.xml",
        format!("<sitemapindex><sitemap><loc>{origin}/map.xml.gz</loc></sitemap></sitemapindex>"),
    );
    site.put(
        "/map.xml.gz",
        gzip(format!("<urlset><url><loc>{origin}/products/roadster</loc></url></urlset>").as_bytes()),
    );

    let report = try_scan_with(settings(), &origin, ScanOptions { max_pages: 4, ..ScanOptions::default() })
        .await
        .unwrap();
    assert_eq!(paths(&report), ["/", "/contact", "/products/roadster", "/blog/post-0"]);
    assert_eq!(
        (report.tools().len(), faults(&report), report.findings[0].pages.len()),
        (1, vec!["description-vague"], 4)
    );
    assert!(
        site.requests().iter().all(|request| !request.path.contains("private") && request.path != "/logout")
    );
    // The plain request and the visitor's load: a page with its twin's scripts needs no others.
    site.put_page("/contact", &(script(&register(TOOL, "description: 'Bikes'")) + "Write to us"));
    let before = site.requests_to("/contact");
    try_scan_with(settings(), &origin, ScanOptions { max_pages: 2, ..ScanOptions::default() }).await.unwrap();
    assert_eq!(site.requests_to("/contact") - before, 2);
}

#[tokio::test]
async fn every_page_meets_a_first_time_visitor() {
    let site = Site::start();
    let code = format!(
        "if (!document.cookie && !localStorage.seen) {{ {} }} document.cookie = 'seen=1'; localStorage.seen = 1;",
        register(TOOL, "")
    );
    site.put_page("*", &(script(&code) + &links("/a /b")));
    let report = scan(&site).await;
    assert_eq!((report.tools()[0].pages.len(), report.score), (3, Some(100)));
}

#[tokio::test]
async fn a_route_of_a_single_page_app_is_checked_by_itself() {
    let site = Site::start();
    let code = format!(
        "if (location.pathname == '/cart') document.modelContext?.registerTool({}).catch(() => {{}});",
        tool("show cart", "description: 'Lists what is in the cart.'")
    );
    site.put_page("*", &(script(&(register(TOOL, "") + &code)) + &links("/cart")));
    assert_eq!(faults(&scan(&site).await), ["name-invalid"]);
}

#[tokio::test]
async fn backs_off_on_429() {
    let site = Site::start();
    let (refused, home) =
        (AtomicBool::new(false), page(&site.meta(), &(form(FORM_ATTRIBUTES) + &links("/busy"))));
    site.handle("/", move |_| match refused.swap(true, Ordering::Relaxed) {
        false => Reply::from("").status(429).header("retry-after", "1"),
        true => home.clone().into(),
    });
    site.put("/busy", Reply::from("").status(429).header("retry-after", "3600"));
    let report = scan(&site).await;
    let times: Vec<_> =
        site.requests().into_iter().filter(|request| request.path == "/").map(|request| request.at).collect();
    assert!(times[1] - times[0] >= Duration::from_secs(1));
    assert_eq!((site.requests_to("/busy"), report.not_checked[0].reason.contains("429")), (1, true));
}

#[tokio::test]
async fn only_rules_that_name_farol_refuse_the_page_that_was_asked_for() {
    let site = Site::start();
    site.put_page("*", &links("/a"));
    site.put("/robots.txt", "User-agent: *\nDisallow: /");
    assert_eq!(paths(&scan(&site).await), ["/"]);

    site.put("/robots.txt", "User-agent: farol\nDisallow: /");
    let before = site.requests_to("/");
    assert!(matches!(try_scan(&site.origin()).await, Err(ScanError::Unreadable(Unreadable::OptedOut))));
    assert_eq!(site.requests_to("/"), before);
}

#[tokio::test]
async fn extra_headers_go_to_the_site_alone() {
    let (site, other) = (Site::start(), Site::start());
    site.put_page(
        "/",
        &format!(
            "<script src=/a.js></script><img src={0}/b><img src=/away><iframe src={0}/c></iframe>",
            other.origin()
        ),
    );
    site.put("/away", Reply::redirect(&format!("{}/d", other.origin())));
    let mut options = ScanOptions::default();
    options.headers.insert("x-pass", "open-sesame".parse().unwrap());
    let report = try_scan_with(settings(), &site.origin(), options).await.unwrap();
    assert!(
        site.requests()
            .iter()
            .all(|request| request.headers.contains_key("x-pass") || request.path == "/favicon.ico")
    );
    assert!(
        other.requests_to("/d") > 0
            && other.requests().iter().all(|request| !request.headers.contains_key("x-pass"))
    );
    assert!(!serde_json::to_string(&report).unwrap().contains("sesame"));
}

#[tokio::test]
async fn a_blocked_host_is_not_reached_through_a_redirect() {
    let site = Site::start();
    site.put("/", Reply::redirect(&format!("http://shop.test:{}/shop", site.address().port())));
    let options = ScanOptions { blocked_hosts: vec!["Test".into()], ..ScanOptions::default() };
    let refusal = try_scan_with(settings(), &site.origin(), options).await.unwrap_err().to_string();
    assert_eq!((refusal.contains("does not scan"), site.requests_to("/shop")), (true, 0));
}

#[tokio::test]
async fn a_scan_out_of_time_still_gives_its_report() {
    let site = Site::start();
    site.put_page("*", &(form(FORM_ATTRIBUTES) + &links("/a /b")));
    let options = ScanOptions { time_limit: Some(Duration::ZERO), ..ScanOptions::default() };
    let report = try_scan_with(settings(), &site.origin(), options).await.unwrap();
    assert_eq!((paths(&report), report.score, report.not_checked.len()), (vec!["/"], Some(100), 1));
}
