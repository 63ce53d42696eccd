//! Comparing two scans.

use farol_crawler::Report;
use farol_crawler::report::Changes;
use farol_testkit::pages::*;
use farol_testkit::{Reply, Site};

use crate::scan;

#[tokio::test]
async fn only_pages_that_both_scans_read_are_compared() {
    let site = Site::start();
    let home = |code: &str| script(code) + "<a href=/help>Help</a>";
    site.put_page("/", &home(&(register(TOOL, "description: 'Bikes'") + &register("old", ""))));
    site.put_page("/help", &form("toolname=ask tooldescription=Ask"));
    let before = scan(&site).await;
    site.put_page(
        "/",
        &home(&(register(TOOL, "") + &register("new", "description: 'Lists the newest models.'"))),
    );
    site.put("/help", Reply::from("").status(503));
    let after: Report = serde_json::from_value(serde_json::to_value(scan(&site).await).unwrap()).unwrap();

    let changes = Changes::between(&before, &after).unwrap();
    assert_eq!([changes.tools_added, changes.tools_lost, changes.tools_changed], [["new"], ["old"], [TOOL]]);
    assert_eq!(
        changes.findings_fixed.iter().map(|finding| finding.key()).collect::<Vec<_>>(),
        [("description-vague", TOOL)]
    );
    assert_eq!(changes.score, None, "part of the rise is only a page that was down");
    assert!(Changes::between(&after, &after).unwrap().is_empty());
    assert_eq!(Changes::between(&Report { rules_version: 0, ..before }, &after), None);
}
