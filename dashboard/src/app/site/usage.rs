//! A site's first page: are agents using my tools, which ones fail, and what should I fix first?

use actix_web::web::{Query, ServiceConfig};
use actix_web::{HttpResponse, get};
use askama::Template;
use farol_service::figures::{self, Figure};
use farol_service::insights::Insights;
use farol_service::readiness::{BeaconStatus, Readiness};
use farol_service::usage::{Export, ExportRequest, Overview, RangeRequest};
use farol_web::download;

use super::tool_table::ToolTable;
use crate::app::chart::Chart;
use crate::app::entry::Entry;
use crate::app::period::{self, Picker};
use crate::app::visit::SiteVisit;
use crate::error::Result;
use crate::page::Page;

const INSIGHTS_SHOWN: usize = 5;
const FIXES_SHOWN: usize = 3;
const NAMES_SHOWN: usize = 10;

pub fn routes(config: &mut ServiceConfig) {
    config.service((usage_page, export));
}

#[derive(Template)]
#[template(path = "app/site/usage.html")]
struct UsagePage<'a> {
    visit: &'a SiteVisit,
    query: &'a Entry,
    overview: &'a Overview,
    readiness: &'a Readiness,
    insights: Insights,
    tools: ToolTable<'a>,
}

impl UsagePage<'_> {
    fn has_reachable_tool(&self) -> bool {
        self.readiness.tools.iter().any(|tool| tool.reachable)
    }

    fn label(name: &str) -> &str {
        if name.is_empty() { "(no pattern)" } else { name }
    }
}

#[get("/sites/{site}")]
async fn usage_page(visit: SiteVisit, Query(mut query): Query<Entry>) -> Result<Page> {
    let (service, caller, site) = (&visit.service, &visit.caller, &visit.site.id);
    let overview = period::load(&mut query, async |range, interval| {
        service.overview(caller, site, range, interval).await
    })
    .await?;
    let (readiness, insights) =
        (service.readiness(caller, site).await?, service.insights(caller, site).await?);
    let tools = ToolTable::new(&visit.home, &query, &overview, &readiness);
    Ok(query.show(&UsagePage {
        visit: &visit,
        query: &query,
        overview: &overview,
        readiness: &readiness,
        insights,
        tools,
    }))
}

#[get("/sites/{site}/export")]
async fn export(
    visit: SiteVisit,
    range: Query<RangeRequest>,
    request: Query<ExportRequest>,
) -> Result<HttpResponse> {
    let Export { file_name, content_type, body } =
        visit.service.export(&visit.caller, &visit.site.id, &range, *request).await?;
    Ok(download(file_name, content_type, body))
}
