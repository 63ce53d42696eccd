use farol_harness::{Engine, eventually};
use serde_json::json;

use crate::serve_a_site;

const MARK: &str = "7731442q";
const ADDRESS: &str = "192.0.2.77";

#[test]
fn nothing_about_a_visitor_is_stored_or_logged() {
    let database = Engine::unused_database();
    let url = format!("{}/{database}", Engine::Server.url());
    let mut traces = String::new();
    for store in [&[][..], &["--clickhouse-url", &url]] {
        let (server, site) =
            serve_a_site(&[&["--log", "trace", "--trusted-proxy", "127.0.0.1"], store].concat());
        let good = site.body(&[
            json!({"tool": format!("cancel_order_{MARK}"), "page": format!("/orders/{MARK}"), "input": MARK, "error": MARK}),
            json!({"tool": "find", "page": format!("/find?q={MARK}"), "url": MARK, "client": MARK}),
            json!({"tool": format!("mail {MARK}"), "outcome": MARK}),
        ]);
        let requests =
            [(good.clone(), 202), (good.replace(&site.id, MARK), 404), (format!("{MARK}{good}"), 400)];
        for (body, status) in requests {
            let request = server.request("POST", &format!("/e?{MARK}")).header("origin", &site.origin);
            let request = ["user-agent", "cookie", "referer"]
                .into_iter()
                .fold(request, |request, name| request.header(name, MARK));
            request.header("x-forwarded-for", ADDRESS).body(body).send().expect(status);
        }
        eventually(Some(2), || server.calls(&site));
        traces += &server.traces();
        assert!(!traces.contains(&site.key), "keys are stored only as digests");
    }
    traces += &Engine::Server.query(&format!("SELECT * FROM {database}.farol_totals"));

    assert!(traces.contains("cancel_order_*"), "the search sees what is stored");
    for mark in [MARK, ADDRESS] {
        assert!(!traces.contains(mark), "{mark} was kept");
    }
}
