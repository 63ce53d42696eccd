use farol_crawler::net::Reach;
use farol_service::quotas::Quotas;
use farol_store::Priority;
use farol_testkit::Site;

use crate::rig::Rig;

#[tokio::test]
async fn a_teams_own_quota_overrides_the_default_and_scans_return_each_month() {
    let rig = Rig::with(|options| options.scans.scanner.reach = Reach::StartOnly).await;
    let (owner, team) = rig.newcomer("owner@shop.example").await;
    let shop = Site::start();
    shop.put("*", "<a href=/a>A</a><a href=/b>B</a>");
    let default = Quotas { sites: Some(1), pages: Some(5), scans: Some(1), events: None };
    rig.change_quotas(None, default, false).await.unwrap();
    rig.change_quotas(Some(&team), Quotas { pages: Some(2), ..Quotas::default() }, false).await.unwrap();

    let site = rig.add_site(&owner, &team, &shop.origin(), Default::default()).await.unwrap();
    let second = rig.add_site(&owner, &team, &shop.other_origin(), Default::default()).await;
    assert!(second.unwrap_err().to_string().contains("may have 1 site"));
    assert!(rig.run_next_scan(Priority::Background).await.unwrap());
    assert_eq!(rig.scan_history(&owner, &site.id).await.unwrap()[0].pages, 2);
    assert!(rig.rescan(&owner, &site.id).await.unwrap_err().to_string().contains("all its scans"));
    let used = rig.team(&owner, &team).await.unwrap().allowance;
    assert_eq!((used.sites, used.scans, used.quotas), (1, 1, Quotas { pages: Some(2), ..default }));

    rig.wait_hours(31 * 24);
    rig.rescan(&owner, &site.id).await.unwrap();
}
