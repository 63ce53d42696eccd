//! The limits on a request's size, just under and far over, in a server with a cap on its memory.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::json;

use crate::stopped_server;

const KIB: usize = 1 << 10;
const FAR_OVER: usize = 2 << 30;

#[test]
fn a_body_just_under_its_limit_is_taken_and_an_endless_one_is_cut_off() {
    let mut server = stopped_server();
    server.start_after(&format!("ulimit -d {}", 1024 * KIB), &["--no-rate-limit"]);
    let site = server.add_site("https://shop.example");
    let events = site.body(&vec![json!({ "tool": "a".repeat(128), "ms": 86_400_000 }); 500]);
    let (json, form) = ("application/json", "application/x-www-form-urlencoded");
    let listing = json!({ "jsonrpc": "2.0", "id": 1, "method": "tools/list" }).to_string();
    for (method, path, kind, body, limit, status) in [
        ("POST", "/e".into(), json, &*events, 256 * KIB, 202),
        ("PATCH", format!("/api/v1/sites/{}", site.id), json, "{}", 64 * KIB, 200),
        ("POST", "/mcp".into(), json, &listing, 256 * KIB, 200),
        ("POST", "/reset".into(), form, "email=ana@shop.example&rest=", 64 * KIB, 303),
    ] {
        let send = |length: usize| {
            let request = server.request(method, &path).bearer(&site.key).header("content-type", kind);
            let request = request.header("accept", "application/json, text/event-stream");
            request.body(body.to_owned() + &" ".repeat(length - body.len())).send()
        };
        send(limit).expect(status);
        send(limit + 1).expect(413);

        let mut stream = TcpStream::connect(server.url.trim_start_matches("http://")).unwrap();
        let head = format!(
            "authorization: Bearer {}\r\ncontent-type: {kind}\r\ntransfer-encoding: chunked",
            site.key
        );
        write!(stream, "{method} {path} HTTP/1.1\r\nhost: a\r\n{head}\r\n\r\n{FAR_OVER:x}\r\n").unwrap();
        let sent = std::io::copy(&mut std::io::repeat(b' ').take(FAR_OVER as u64), &mut stream);
        assert!(sent.is_err(), "{path} took it all");
    }
    assert_eq!(server.calls(&site), Some(500));
}
