//! Clients that are slow, or that ask in unusual ways.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::json;

use crate::{serve, serve_a_site};

#[test]
fn a_client_that_stalls_is_dropped_and_holds_up_nobody() {
    let (server, site) = serve_a_site(&[]);
    let beginnings = [
        "",
        "GET / HTTP/1.1\r\nho",
        "GET /healthz HTTP/1.1\r\nhost: a\r\n\r\nGET / HT",
        "POST /e HTTP/1.1\r\nhost: a\r\ncontent-length: 100\r\n\r\n{",
        "POST /api/v1/scans HTTP/1.1\r\nhost: a\r\ncontent-length: 100\r\n\r\n{",
        "POST /login HTTP/1.1\r\nhost: a\r\ncontent-type: application/x-www-form-urlencoded\r\ncontent-length: 9\r\n\r\na",
        "POST /mcp HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\n5\r\na",
        "POST /nothing HTTP/1.1\r\nhost: a\r\ntransfer-encoding: chunked\r\n\r\n5\r\na",
    ];
    let stall = |beginning: &'static str| {
        let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(beginning.as_bytes()).unwrap();
        (beginning, stream)
    };
    let stalled: Vec<_> = beginnings.repeat(20).into_iter().map(stall).collect();
    server.send(&site, &[json!({ "tool": "a" })]).expect(202);
    for (beginning, mut stream) in stalled {
        let mut answer = String::new();
        let ending = stream.read_to_string(&mut answer).map_err(|error| error.kind());
        assert!(
            matches!(ending, Ok(_) | Err(std::io::ErrorKind::ConnectionReset)),
            "{beginning:?} is still open"
        );
        assert!(!answer.starts_with("HTTP/1.1 5"), "{beginning:?}: {answer}");
    }
}

#[test]
fn head_works_and_a_wrong_method_names_the_right_ones() {
    let server = serve(&[]);
    let head = server.request("HEAD", "/").send().expect(200);
    assert!(head.text.is_empty() && head.header("content-type").starts_with("text/html"));
    assert_eq!(
        server.request("PUT", "/api/v1/sites/x").send().expect(405).header("allow"),
        "GET, HEAD, PATCH, DELETE"
    );
    server.request("PUT", "/api/v1/nothing").send().expect(404);
}

#[test]
fn a_wrong_query_gets_a_page_from_pages_and_a_problem_from_the_api() {
    let server = serve(&[]);
    for (path, kind) in
        [("/reports/a?after=x", "text/html"), ("/api/v1/scans/a?wait=x", "application/problem")]
    {
        assert!(
            server.request("GET", path).send().expect(400).header("content-type").starts_with(kind),
            "{path}"
        );
    }
    assert!(server.request("GET", "/api/v1/scans/a?wait=x").send().text.contains("wait: invalid digit"));
}
