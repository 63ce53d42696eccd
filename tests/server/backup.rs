//! Backups taken under load restore to the same numbers.

use std::process::Output;
use std::time::Duration;
use std::{fs, thread};

use farol_harness::{Engine, Server, eventually, load};
use serde_json::json;

use crate::{serve_a_site, stopped_server};

fn refusal(output: Output) -> String {
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

/// Backs up a server that runs with `flags`, and restores it once for each of `restored_with`.
fn round_trip(flags: &[&str], restored_with: &[&[&str]]) {
    let (mut server, quiet) = serve_a_site(&[&["--no-rate-limit"], flags].concat());
    let busy = server.add_site("https://busy.example");
    let events: Vec<_> = (0..40)
        .map(|n| json!({ "tool": "search", "ms": n, "outcome": if n < 3 { "error" } else { "ok" } }))
        .collect();
    server.send(&quiet, &events).expect(202);
    eventually(Some(40), || server.calls(&quiet));
    // After a restart, what ClickHouse has is no longer in the data folder.
    server.start(&[&["--no-rate-limit"], flags].concat());
    let expected = server.usage(&quiet, "tools").json()["tools"].take();

    let folder = server.data_dir().with_file_name("backup");
    let folder = folder.to_str().unwrap();
    let (url, bodies) = (server.url.clone(), [busy.body(&[json!({ "tool": "a" })])]);
    let (before, acknowledged) = thread::scope(|scope| {
        let load =
            scope.spawn(|| load::post_events(&url, &busy.origin, &bodies, 4, Duration::from_secs(100)));
        eventually(true, || server.calls(&busy) > Some(200));
        let before = server.calls(&busy).unwrap();
        let output = server.run(&[&["backup", folder], flags].concat());
        server.kill();
        assert!(output.status.success(), "{output:?}");
        let tally = load.join().unwrap();
        assert_eq!(tally.refused, 0);
        (before, tally.accepted.len() as u64)
    });

    let mut totals = Vec::new();
    for flags in restored_with {
        let mut restored = stopped_server();
        let output = restored.run(&[&["restore", folder], *flags].concat());
        assert!(output.status.success(), "{output:?}");
        restored.start(flags);
        assert_eq!(restored.usage(&quiet, "tools").json()["tools"], expected);
        totals.push(restored.calls(&busy).unwrap());
    }
    assert!(
        totals.iter().all(|&total| total == totals[0] && (before..=acknowledged + 4).contains(&total)),
        "{totals:?}"
    );
}

fn clickhouse(engine: Engine) -> String {
    format!("{}/{}", engine.url(), Engine::unused_database())
}

#[test]
fn a_one_machine_backup_restores_anywhere() {
    round_trip(&[], &[&[], &["--clickhouse-url", &clickhouse(Engine::Embedded)]]);
}

#[test]
fn a_backup_holds_what_clickhouse_holds() {
    let (old, new) = (clickhouse(Engine::Server), clickhouse(Engine::Embedded));
    // The second restore into one ClickHouse must count nothing twice.
    round_trip(&["--clickhouse-url", &old], &[&[], &["--clickhouse-url", &new], &["--clickhouse-url", &new]]);
}

#[test]
fn nothing_is_overwritten_and_nothing_half_done_is_left() {
    let server = stopped_server();
    let folder = server.data_dir().with_file_name("backup");
    let path = folder.to_str().unwrap();
    assert!(refusal(server.run(&["backup", path])).contains("there is no data"));
    server.add_site("https://shop.example");
    assert!(server.run(&["backup", path]).status.success());
    assert!(refusal(server.run(&["backup", path])).contains("exists already"));
    assert!(refusal(server.run(&["restore", path])).contains("holds data already"));

    fs::write(folder.join("farol.db"), "not a database, though long enough to have a header").unwrap();
    let empty = stopped_server();
    assert!(refusal(empty.run(&["restore", path])).contains("not a database"));
    assert_eq!(fs::read_dir(empty.data_dir()).unwrap().count(), 0);
}

#[test]
fn data_from_a_newer_version_is_refused_untouched() {
    let from_the_future = [
        (
            "farol.db",
            "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) VALUES (9999, '', 1, x'', 0)",
        ),
        ("usage.db", "PRAGMA user_version = 9999"),
    ];
    for (file, change) in from_the_future {
        let server: Server = stopped_server();
        server.add_site("https://shop.example");
        let path = server.data_dir().join(file);
        rusqlite::Connection::open(&path).unwrap().execute_batch(change).unwrap();
        let before = fs::read(&path).unwrap();
        assert!(refusal(server.run(&["serve", "--listen", "127.0.0.1:0"])).contains("newer version"));
        assert!(fs::read(&path).unwrap() == before, "{file} changed");
    }
}
