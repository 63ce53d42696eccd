//! Counts of tool calls.

use actix_web::get;
use actix_web::web::{Data, Json, Path, Query};
use farol_service::Service;
use farol_service::usage::{Dimension, NamedUsage, Range, RangeRequest, Series, SeriesRequest};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::caller::Bearer;
use crate::error::Result;

pub fn routes(config: &mut ServiceConfig) {
    config.service(list_tools).service(list_pages).service(list_clients).service(get_timeseries);
}

#[derive(Serialize, ToSchema)]
struct UsageByTool {
    #[serde(flatten)]
    range: Range,
    tools: Vec<NamedUsage>,
}

/// Calls per tool
#[utoipa::path(tag = "Usage", params(RangeRequest), responses((status = 200, description = "The busiest first", body = UsageByTool)))]
#[get("/api/v1/sites/{site}/tools")]
async fn list_tools(
    service: Data<Service>,
    caller: Bearer,
    site: Path<String>,
    range: Query<RangeRequest>,
) -> Result<Json<UsageByTool>> {
    let (range, tools) = service.usage_by(&caller, &site, Dimension::Tool, &range).await?;
    Ok(Json(UsageByTool { range, tools }))
}

#[derive(Serialize, ToSchema)]
struct UsageByPage {
    #[serde(flatten)]
    range: Range,
    pages: Vec<NamedUsage>,
}

/// Calls per page pattern
#[utoipa::path(tag = "Usage", params(RangeRequest), responses((status = 200, description = "The busiest first", body = UsageByPage)))]
#[get("/api/v1/sites/{site}/pages")]
async fn list_pages(
    service: Data<Service>,
    caller: Bearer,
    site: Path<String>,
    range: Query<RangeRequest>,
) -> Result<Json<UsageByPage>> {
    let (range, pages) = service.usage_by(&caller, &site, Dimension::Page, &range).await?;
    Ok(Json(UsageByPage { range, pages }))
}

#[derive(Serialize, ToSchema)]
struct UsageByClient {
    #[serde(flatten)]
    range: Range,
    clients: Vec<NamedUsage>,
}

/// Calls per client family
#[utoipa::path(tag = "Usage", params(RangeRequest), responses((status = 200, description = "The busiest first", body = UsageByClient)))]
#[get("/api/v1/sites/{site}/clients")]
async fn list_clients(
    service: Data<Service>,
    caller: Bearer,
    site: Path<String>,
    range: Query<RangeRequest>,
) -> Result<Json<UsageByClient>> {
    let (range, clients) = service.usage_by(&caller, &site, Dimension::Client, &range).await?;
    Ok(Json(UsageByClient { range, clients }))
}

#[derive(Serialize, ToSchema)]
struct UsageOverTime {
    #[serde(flatten)]
    range: Range,
    #[serde(flatten)]
    series: Series,
}

/// Calls over time
#[utoipa::path(tag = "Usage", params(RangeRequest, SeriesRequest), responses((status = 200, description = "The oldest step first", body = UsageOverTime)))]
#[get("/api/v1/sites/{site}/timeseries")]
async fn get_timeseries(
    service: Data<Service>,
    caller: Bearer,
    site: Path<String>,
    range: Query<RangeRequest>,
    series: Query<SeriesRequest>,
) -> Result<Json<UsageOverTime>> {
    let (range, series) = service.usage_over_time(&caller, &site, &range, &series).await?;
    Ok(Json(UsageOverTime { range, series }))
}
