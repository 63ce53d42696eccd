use std::net::{SocketAddr, UdpSocket};

use farol_service::Caller::Operator;
use farol_service::readiness::BeaconStatus::*;
use farol_service::sites::{SettingsChange, SiteInfo};
use serde_json::json;
use tokio::sync::watch;

use crate::rig::Rig;
use crate::shop::Shop;

async fn unverified_site(rig: &Rig, address: &str) -> SiteInfo {
    rig.add_site(&Operator, "operator", address, SettingsChange::default()).await.unwrap()
}

async fn is_verified(rig: &Rig, site: &SiteInfo) -> bool {
    rig.site(&Operator, &site.id).await.unwrap().verified
}

#[tokio::test]
async fn the_install_check_names_what_is_wrong() {
    let rig = Rig::new().await;
    let site = rig.site_in("UTC").await;
    let status = async || rig.readiness(&Operator, &site.id).await.unwrap().beacon.status;
    assert_eq!(status().await, Unchecked);
    let tag = |id: &str, ran, blocked, late| {
        Some(json!({"site": id, "ran": ran, "blocked": blocked, "late": late}))
    };
    for (beacon, expected) in [
        (None, Missing),
        (tag("another", true, false, false), WrongSite),
        (tag(&site.id, true, true, false), Blocked),
        (tag(&site.id, false, false, false), NotLoaded),
        (tag(&site.id, true, false, true), Late),
        (tag(&site.id, true, false, false), Working),
    ] {
        rig.scanned(&site, Shop { beacon, ..Shop::of(&site) }.report(rig.clock.now())).await;
        assert_eq!(status().await, expected);
    }
    let elsewhere = SettingsChange { origins: Some(vec!["other.example".into()]), ..Default::default() };
    rig.change_settings(&Operator, &site.id, elsewhere).await.unwrap();
    assert_eq!(status().await, WrongOrigin);
}

#[tokio::test]
async fn a_tag_proves_only_the_site_that_carries_it() {
    let rig = Rig::new().await;
    let (own, redirecting) =
        (unverified_site(&rig, "www.shop.example").await, unverified_site(&rig, "victim.example").await);
    rig.scanned(&own, Shop::of(&redirecting).report(rig.clock.now())).await;
    rig.scanned(&redirecting, Shop::of(&redirecting).report(rig.clock.now())).await;
    assert_eq!([is_verified(&rig, &own).await, is_verified(&rig, &redirecting).await], [false; 2]);

    let mut report = Shop { beacon: None, ..Shop::of(&own) }.report(rig.clock.now());
    report.pages[0].verifications.push(own.id.clone());
    rig.scanned(&own, report).await;
    assert!(is_verified(&rig, &own).await);
}

/// Answers every question on loopback with one TXT record.
fn name_server(text: watch::Receiver<String>) -> SocketAddr {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap();
    std::thread::spawn(move || {
        let mut query = [0; 512];
        while let Ok((_, asker)) = socket.recv_from(&mut query) {
            let question_end = 12 + query[12..].iter().position(|&byte| byte == 0).unwrap() + 5;
            let text = text.borrow().clone().into_bytes();
            let header = [query[0], query[1], 0x81, 0x80, 0, 1, 0, 1, 0, 0, 0, 0];
            let record = [0xc0, 12, 0, 16, 0, 1, 0, 0, 0, 0, 0, text.len() as u8 + 1, text.len() as u8];
            socket.send_to(&[&header[..], &query[12..question_end], &record, &text].concat(), asker).unwrap();
        }
    });
    address
}

#[tokio::test]
async fn a_dns_record_proves_ownership() {
    let (publish, published) = watch::channel("farol-verification=someone-else".to_owned());
    let rig = Rig::with(|options| options.name_server = Some(name_server(published))).await;
    let site = unverified_site(&rig, "shop.example").await;
    assert!(
        rig.verify_by_dns(&Operator, &site.id).await.unwrap_err().to_string().contains("no such TXT record")
    );

    let record = rig.installation(&Operator, &site.id).await.unwrap().proofs.dns_record.unwrap();
    assert_eq!(record.name, "_farol.shop.example");
    publish.send_replace(record.value);
    rig.verify_by_dns(&Operator, &site.id).await.unwrap();
    assert!(is_verified(&rig, &site).await);
}
