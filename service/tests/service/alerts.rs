use farol_harness::Smtp;
use farol_service::Caller::Operator;
use farol_service::delivery::{NewWebhook, WebhookFormat};
use farol_service::sites::SiteInfo;
use farol_store::usage::Outcome;
use jiff::{Timestamp, ToSpan};

use crate::rig::Rig;
use crate::shop::Shop;

const ANA: &str = "ana@shop.example";

/// Starts on a Tuesday, so that no weekly report is near.
async fn watched_shop(smtp: &Smtp) -> (Rig, SiteInfo, Shop) {
    let rig = Rig::mailing_to(smtp).await;
    rig.set_time("2027-04-13T12:00Z");
    let site = rig.owned_site("shop.example", ANA, "UTC").await;
    let shop = Shop::of(&site);
    rig.tick(|now| shop.report(now)).await;
    (rig, site, shop)
}

fn titles(smtp: &Smtp) -> Vec<String> {
    smtp.subjects_to(ANA).iter().map(|subject| subject.replace("shop.example: ", "")).collect()
}

#[tokio::test]
async fn three_weeks_with_a_token_running_out_give_exactly_this_mail() {
    let smtp = Smtp::start();
    let rig = Rig::mailing_to(&smtp).await;
    rig.set_time("2027-03-16T12:00Z");
    let site = rig.owned_site("shop.example", ANA, "Europe/Lisbon").await;
    let shop = Shop { token_expires: "2027-03-26T00:00Z".parse().unwrap(), ..Shop::of(&site) };
    let renewed: Timestamp = "2027-04-01T00:00Z".parse().unwrap();
    let look = |now| if now < renewed { shop.report(now) } else { Shop::of(&site).report(now) };

    rig.run_until("2027-03-17T12:00Z", 4, look).await;
    rig.count(&site, "find", [rig.clock.now(); 3]).await;
    rig.run_until("2027-04-04T20:00Z", 4, look).await;
    // By the hour, since the scan that finds the new token may come as little as one before the report.
    rig.run_until("2027-04-05T08:00Z", 1, look).await;
    rig.run_until("2027-04-06T12:00Z", 4, look).await;
    assert_eq!(
        titles(&smtp),
        [
            "The trial token expires within 10 days",
            "The first tool call has arrived",
            "The trial token expires within 7 days",
            "shop.example, 15 Mar to 21 Mar 2027: grade A, 3 calls",
            "The trial token expires within 1 day",
            "Agents can no longer reach 2 tools",
            "shop.example, 22 Mar to 28 Mar 2027: grade F, 0 calls",
            "Agents can reach 2 tools again",
            "shop.example, 29 Mar to 4 Apr 2027: grade A, 0 calls",
        ]
    );
    let mails = smtp.mails();
    for (index, phrase) in [
        (0, "It belongs to Shopify, and only they can renew it."),
        (0, "A renewal exists only if"),
        (3, "The trial token has 3 days left."),
        (5, "The grade dropped from A to F"),
        (6, "buy and find"),
        (6, "No agent called a tool this week."),
        (6, "The week before had 3 calls."),
        (7, "The trial token was renewed"),
        (7, "The grade is back at A"),
        (8, "100 of 100, up 100"),
    ] {
        for part in ["plain", "html"] {
            assert!(
                mails[index][part].as_str().unwrap().contains(phrase),
                "{phrase} in {}",
                mails[index][part]
            );
        }
    }
}

#[tokio::test]
async fn one_failed_scan_is_retried_and_only_three_are_news() {
    let smtp = Smtp::start();
    let (rig, site, shop) = watched_shop(&smtp).await;
    rig.scanned(&site, Shop::down()).await;
    rig.run_until("2027-04-13T15:00Z", 1, |now| shop.report(now)).await;
    assert_eq!((titles(&smtp).len(), rig.scan_history(&Operator, &site.id).await.unwrap().len()), (0, 3));

    rig.scanned(&site, Shop::down()).await;
    rig.run_until("2027-04-13T23:00Z", 1, |_| Shop::down()).await;
    rig.scanned(&site, shop.report(rig.clock.now())).await;
    rig.tick(|now| shop.report(now)).await;
    assert_eq!(titles(&smtp), ["The site can't be scanned", "The site can be scanned again"]);
}

#[tokio::test]
async fn a_lost_beacon_is_told_once_however_many_scans_pass() {
    let smtp = Smtp::start();
    let (rig, site, shop) = watched_shop(&smtp).await;
    let bare = Shop { beacon: None, ..shop.clone() };
    for scans in [&[&bare, &bare][..], &[&bare], &[&shop], &[&shop]] {
        for shop in scans {
            rig.scanned(&site, shop.report(rig.clock.now())).await;
        }
        rig.tick(|now| shop.report(now)).await;
    }
    assert_eq!(titles(&smtp), ["Calls are no longer counted", "The beacon is back"]);
}

#[tokio::test]
async fn a_jump_in_errors_ends_only_when_they_do() {
    let smtp = Smtp::start();
    let (rig, site, shop) = watched_shop(&smtp).await;
    for failures in [0, 0, 1, 20, 20, 20, 20, 20, 20, 20, 20, 20, 0] {
        let time = rig.clock.now() + 23.hours();
        rig.count(&site, "buy", [time; 60]).await;
        rig.count_as(Outcome::Error, &site, "buy", vec![time; failures]).await;
        rig.wait_hours(24);
        rig.tick(|now| shop.report(now)).await;
    }
    let alerts: Vec<_> = titles(&smtp).into_iter().filter(|title| title.starts_with("Errors")).collect();
    assert_eq!(alerts, ["Errors jumped for buy", "Errors are back to normal for buy"]);
}

#[tokio::test]
async fn names_stay_text_in_an_alert() {
    let (smtp, slack) = (Smtp::start(), farol_testkit::Site::start());
    let (rig, site, mut shop) = watched_shop(&smtp).await;
    slack.put_page("/hook", "");
    let webhook = NewWebhook { url: format!("{}/hook", slack.origin()), format: WebhookFormat::Slack };
    rig.add_webhook(&Operator, &site.id, webhook).await.unwrap();
    for tools in [vec![("<!channel> <b>\r\nBcc: x@y.example", "")], vec![]] {
        shop.tools = [tools, Shop::of(&site).tools].concat();
        rig.scanned(&site, shop.report(rig.clock.now())).await;
        rig.tick(|now| shop.report(now)).await;
    }
    let [mail] = &*smtp.mails() else { panic!("{:?}", smtp.mails()) };
    assert!(mail["bcc"].is_null() && !mail["plain"].as_str().unwrap().contains("\nBcc"));
    assert!(mail["html"].as_str().unwrap().contains("&#60;!channel&#62; &#60;b&#62;"));
    assert_eq!(slack.requests_to("/hook"), 1);
}
