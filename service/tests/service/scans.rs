//! What time does to scans.

use farol_crawler::net::Reach;
use farol_service::Error;
use farol_service::scans::{Scan, ScanStatus};
use farol_store::Priority;
use farol_testkit::Site;
use jiff::SignedDuration;

use crate::rig::Rig;

async fn rig_and_site() -> (Rig, Site) {
    let site = Site::start();
    site.put("/", "<title>Shop</title>");
    (Rig::with(|options| options.scans.scanner.reach = Reach::StartOnly).await, site)
}

async fn scan(rig: &Rig, site: &Site) -> Scan {
    let requested = rig.request_scan(&site.origin(), false, |_| Ok::<_, Error>(())).await.unwrap();
    rig.run_next_scan(Priority::Now).await.unwrap();
    rig.scan(&requested.scan.id).await.unwrap()
}

#[tokio::test]
async fn a_report_is_reused_for_a_minute_and_kept_for_90_days() {
    let (rig, site) = rig_and_site().await;
    let wait = |seconds| rig.clock.set(rig.clock.now() + SignedDuration::from_secs(seconds));
    let first = scan(&rig, &site).await;
    assert_eq!(first.status, ScanStatus::Done);
    wait(59);
    assert_eq!(scan(&rig, &site).await.id, first.id);
    wait(1);
    let second = scan(&rig, &site).await;
    assert_ne!(second.id, first.id);

    wait(90 * 86_400 - 60);
    rig.sweep().await.unwrap();
    assert!(matches!(rig.scan(&first.id).await, Err(Error::NotFound(_))));
    assert!(rig.scan(&second.id).await.is_ok());
}

#[tokio::test]
async fn looking_at_an_old_badge_starts_one_scan_in_the_background() {
    let (rig, site) = rig_and_site().await;
    let host = site.origin().replace("http://", "");
    assert!(rig.badge(&host).await.unwrap().is_none());
    scan(&rig, &site).await;
    for (hours, scans) in [(24, 0), (7 * 24, 1)] {
        rig.wait_hours(hours);
        for _ in 0..2 {
            assert_eq!(rig.badge(&host).await.unwrap().unwrap().grade, "F");
        }
        assert!(!rig.run_next_scan(Priority::Now).await.unwrap());
        let ran =
            [rig.run_next_scan(Priority::Background).await, rig.run_next_scan(Priority::Background).await];
        assert_eq!(ran.into_iter().flatten().filter(|&ran| ran).count(), scans);
    }
}

#[tokio::test]
async fn a_visitor_who_joins_a_badges_refresh_does_not_wait_in_the_background() {
    let (rig, site) = rig_and_site().await;
    scan(&rig, &site).await;
    rig.wait_hours(8 * 24);
    rig.badge(&site.origin().replace("http://", "")).await.unwrap();
    assert_eq!(scan(&rig, &site).await.status, ScanStatus::Done);
}

#[tokio::test]
async fn one_teams_new_sites_neither_fill_the_checkers_queue_nor_flood_a_host() {
    let (rig, site) = rig_and_site().await;
    let (owner, team) = rig.newcomer("owner@shop.example").await;
    for number in 0..110 {
        rig.add_site(&owner, &team, &format!("{}/{number}", site.origin()), Default::default())
            .await
            .unwrap();
    }
    assert_eq!(rig.scan_queue_depth().await.unwrap(), 30);
    let visitors = rig.request_scan(&site.origin(), false, |_| Ok::<_, Error>(())).await.unwrap();
    assert_eq!(visitors.scan.ahead_in_queue, 1);
}

#[tokio::test]
async fn a_nul_in_an_id_is_the_senders_fault_on_either_database() {
    let status = Rig::new().await.scan("a\0").await.unwrap_err().status();
    assert!((400..500).contains(&status), "{status}");
}
