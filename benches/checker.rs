//! The public checker on a warm server: a scan, a stored report, and both beside a full queue.

use std::time::Instant;

use farol_harness::{Server, show_times};
use farol_testkit::pages::*;
use farol_testkit::{Site, tokens};
use serde_json::{Value, json};

const WAITING_SCANS: usize = 50;

fn main() {
    let mut server = Server::new(env!("CARGO_BIN_EXE_farol"));
    server.start(&[
        "--roles=web,ingest,worker",
        "--allow-private",
        "--no-rate-limit",
        "--trial-key",
        &tokens::trial_key(),
    ]);
    let counted = server.add_site("https://shop.example");
    let (small, large) = (shop(1, 1), shop(10, 300));

    let small_report = finish(&server, &start(&server, &small.origin()));
    show_times("submit to report, one page", 20, || drop(finish(&server, &start(&server, &small.origin()))));
    let large_report = finish(&server, &start(&server, &large.origin()));
    let read = |path: &str| drop(server.request("GET", path).send().expect(200));
    for (what, id) in [("1 page, 2 tools", &small_report), ("10 pages, 301 tools each", &large_report)] {
        show_times(&format!("report page, {what}"), 200, || read(&format!("/reports/{id}")));
        show_times(&format!("report in the API, {what}"), 200, || read(&format!("/api/v1/scans/{id}")));
    }

    let send_event = || drop(server.send(&counted, &[json!({ "tool": "search" })]).expect(202));
    show_times("POST /e, idle", 500, send_event);
    let began = Instant::now();
    let queue: Vec<_> =
        (0..2 * WAITING_SCANS).map(|n| start(&server, &format!("{}/?{n}", small.origin()))).collect();
    show_times("POST /e, queue full", 500, send_event);
    show_times("report page, queue full", 200, || read(&format!("/reports/{small_report}")));
    assert_eq!(scan(&server, &queue[WAITING_SCANS], 0)["status"], "queued", "the queue ran low too soon");
    queue.iter().for_each(|id| drop(finish(&server, id)));
    println!("one-page scans a minute: {:.0}", queue.len() as f64 * 60.0 / began.elapsed().as_secs_f64());
}

fn shop(pages: usize, tools: usize) -> Site {
    let site = Site::start();
    let tools = (0..tools)
        .map(|n| register(&format!("stock_{n}"), &format!("description: 'Gives the stock of part {n}.'")));
    let links: String = (1..pages).map(|n| format!("<a href=/bikes/{n}>Bike</a>")).collect();
    site.put_page("*", &(form(FORM_ATTRIBUTES) + &script(&tools.collect::<String>()) + &links));
    site
}

fn start(server: &Server, url: &str) -> String {
    let answer = server.request("POST", "/api/v1/scans").json(json!({ "url": url, "fresh": true })).send();
    answer.expect(202).json()["id"].as_str().unwrap().to_owned()
}

fn scan(server: &Server, id: &str, wait: u32) -> Value {
    server.request("GET", &format!("/api/v1/scans/{id}?wait={wait}")).send().json()
}

fn finish(server: &Server, id: &str) -> String {
    assert_eq!(scan(server, id, 50)["status"], "done");
    id.to_owned()
}
