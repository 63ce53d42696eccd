//! A site's settings, its share link, and deleting it.

use actix_web::web::{Form, ServiceConfig};
use actix_web::{get, post};
use askama::Template;
use farol_service::sites::{ScanFrequency, SettingsChange};
use farol_service::{Error, Role};

use crate::app::entry::{Entry, choice};
use crate::app::visit::SiteVisit;
use crate::error::Result;
use crate::page::Page;

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub fn routes(config: &mut ServiceConfig) {
    config.service((settings_page, save, share, delete));
}

#[derive(Template)]
#[template(path = "app/site/settings.html")]
struct SettingsPage<'a> {
    visit: &'a SiteVisit,
    entry: &'a Entry,
}

fn show(visit: &SiteVisit, entry: Entry) -> Result<Page> {
    if !visit.may_edit() {
        return Err(Error::NEEDS_EDITOR.into());
    }
    let settings = &visit.site.settings;
    let entry = entry
        .or("origins", settings.origins.join("\n"))
        .or("page_patterns", settings.page_patterns.join("\n"))
        .or("time_zone", &settings.time_zone)
        .or("retention_months", settings.retention_months.to_string())
        .or("ignored_rules", settings.ignored_rules.join("\n"))
        .or(
            "scan_frequency",
            if settings.scan_frequency == ScanFrequency::Daily { "daily" } else { "weekly" },
        )
        .or("report_weekday", settings.report_weekday.to_string())
        .or("report_hour", settings.report_hour.to_string());
    Ok(entry.show(&SettingsPage { visit, entry: &entry }))
}

#[get("/sites/{site}/settings")]
async fn settings_page(visit: SiteVisit) -> Result<Page> {
    show(&visit, Entry::default())
}

#[post("/sites/{site}/settings")]
async fn save(visit: SiteVisit, entry: Form<Entry>) -> Result<Page> {
    match async { visit.service.change_settings(&visit.caller, &visit.site.id, parse(&entry)?).await }.await {
        Ok(_) => Ok(visit.redirect("/settings?done=saved")),
        Err(error) => show(&visit, entry.refused(error)?),
    }
}

fn parse(entry: &Entry) -> Result<SettingsChange, Error> {
    let list = |name| Some(vec![entry.get(name).to_owned()]);
    Ok(SettingsChange {
        origins: list("origins"),
        page_patterns: list("page_patterns"),
        time_zone: Some(entry.get("time_zone").into()),
        retention_months: Some(entry.number("retention_months")?),
        ignored_rules: list("ignored_rules"),
        scan_frequency: Some(choice("scan_frequency", entry.get("scan_frequency"))?),
        report_weekday: Some(entry.number("report_weekday")?),
        report_hour: Some(entry.number("report_hour")?),
    })
}

#[post("/sites/{site}/share")]
async fn share(visit: SiteVisit, entry: Form<Entry>) -> Result<Page> {
    visit.service.set_shared(&visit.caller, &visit.site.id, entry.has("shared", "yes")).await?;
    Ok(visit.redirect("/settings#sharing"))
}

#[post("/sites/{site}/delete")]
async fn delete(visit: SiteVisit, entry: Form<Entry>) -> Result<Page> {
    if !entry.get("confirm").trim().eq_ignore_ascii_case(&visit.site.name) {
        return show(
            &visit,
            entry.refused(Error::invalid("confirm", format!("Type {} to confirm.", visit.site.name)))?,
        );
    }
    visit.service.delete_site(&visit.caller, &visit.site.id).await?;
    Ok(Page::redirect("/sites?done=deleted"))
}
