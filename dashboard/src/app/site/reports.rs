//! Weekly reports, and where they and the alerts go.

use actix_web::web::{Data, Form, Path, ServiceConfig};
use actix_web::{get, post};
use askama::Template;
use farol_service::Error;
use farol_service::delivery::{
    Delivery, DeliveryStatus, NewWebhook, Notifications, Topic, WebhookFormat, WebhookInfo,
};
use farol_service::notice::Notice;
use farol_service::weekly::Digest;
use jiff::civil::Date;
use url::Url;

use crate::app::Throttle;
use crate::app::entry::{Entry, choice};
use crate::app::visit::SiteVisit;
use crate::error::Result;
use crate::page::Page;

pub fn routes(config: &mut ServiceConfig) {
    config.service((
        reports_page,
        weekly_report,
        send_now,
        add_recipient,
        remove_recipient,
        add_webhook,
        test_webhook,
        remove_webhook,
    ));
}

#[derive(Template)]
#[template(path = "app/site/reports.html")]
struct ReportsPage<'a> {
    visit: &'a SiteVisit,
    entry: &'a Entry,
    weeks: Vec<Date>,
    /// Only editors see these.
    notifications: Option<Notifications>,
}

/// The rest of a webhook's address is often its secret.
fn host_of(webhook: &WebhookInfo) -> String {
    Url::parse(&webhook.url)
        .map(|url| url.authority().rsplit('@').next().unwrap_or_default().into())
        .unwrap_or_default()
}

fn recipient_of(delivery: &Delivery, webhooks: &[WebhookInfo]) -> String {
    webhooks
        .iter()
        .find(|webhook| webhook.id == delivery.recipient)
        .map_or(delivery.recipient.clone(), host_of)
}

async fn show(visit: &SiteVisit, entry: &Entry) -> Result<Page> {
    let (service, caller, site) = (&visit.service, &visit.caller, &visit.site.id);
    let notifications =
        if visit.may_edit() { Some(service.notifications(caller, site).await?) } else { None };
    Ok(entry.show(&ReportsPage {
        visit,
        entry,
        weeks: service.reported_weeks(caller, site).await?,
        notifications,
    }))
}

async fn conclude<T>(
    visit: &SiteVisit,
    entry: &Entry,
    done: &str,
    outcome: Result<T, Error>,
) -> Result<Page> {
    match outcome {
        Ok(_) => Ok(visit.redirect(&format!("/reports?done={done}"))),
        Err(error) => show(visit, &entry.refused(error)?).await,
    }
}

#[get("/sites/{site}/reports")]
async fn reports_page(visit: SiteVisit) -> Result<Page> {
    show(&visit, &Entry::default()).await
}

/// The mail itself. `week` is any of its days, or `latest`.
#[get("/sites/{site}/reports/{week}")]
async fn weekly_report(visit: SiteVisit, path: Path<(String, String)>) -> Result<Page> {
    let day = Some(&path.1)
        .filter(|week| *week != "latest")
        .map(|week| week.parse())
        .transpose()
        .map_err(|_| Error::NotFound("week"))?;
    let report = visit.service.weekly_report(&visit.caller, &visit.site.id, day).await?;
    Ok(Page::of_mail(Digest::new(vec![report]).html(None)))
}

#[post("/sites/{site}/reports/send")]
async fn send_now(visit: SiteVisit, throttle: Data<Throttle>) -> Result<Page> {
    throttle.mail(&visit.request, visit.email())?;
    visit.service.send_report_now(&visit.caller, &visit.site.id).await?;
    Ok(visit.redirect("/reports?done=mailed"))
}

#[post("/sites/{site}/recipients")]
async fn add_recipient(visit: SiteVisit, throttle: Data<Throttle>, entry: Form<Entry>) -> Result<Page> {
    throttle.mail(&visit.request, entry.get("email"))?;
    let added = visit.service.add_recipient(&visit.caller, &visit.site.id, entry.get("email")).await;
    conclude(&visit, &entry, "mailed", added).await
}

#[post("/sites/{site}/recipients/remove")]
async fn remove_recipient(visit: SiteVisit, entry: Form<Entry>) -> Result<Page> {
    let removed = visit.service.remove_recipient(&visit.caller, &visit.site.id, entry.get("recipient")).await;
    conclude(&visit, &entry, "saved", removed).await
}

#[post("/sites/{site}/webhooks")]
async fn add_webhook(visit: SiteVisit, entry: Form<Entry>) -> Result<Page> {
    let added = async {
        let webhook =
            NewWebhook { url: entry.get("url").into(), format: choice("format", entry.get("format"))? };
        visit.service.add_webhook(&visit.caller, &visit.site.id, webhook).await
    };
    conclude(&visit, &entry, "saved", added.await).await
}

#[post("/sites/{site}/webhooks/{webhook}/test")]
async fn test_webhook(
    visit: SiteVisit,
    throttle: Data<Throttle>,
    path: Path<(String, String)>,
) -> Result<Page> {
    throttle.message(&visit.request)?;
    visit.service.test_webhook(&visit.caller, &visit.site.id, &path.1).await?;
    Ok(visit.redirect("/reports?done=queued"))
}

#[post("/sites/{site}/webhooks/{webhook}/remove")]
async fn remove_webhook(visit: SiteVisit, path: Path<(String, String)>) -> Result<Page> {
    visit.service.remove_webhook(&visit.caller, &visit.site.id, &path.1).await?;
    Ok(visit.redirect("/reports?done=saved"))
}
