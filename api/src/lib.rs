//! The JSON API and its OpenAPI document. A handler parses, calls [`farol_service::Service`], and answers.

mod caller;
mod document;
mod error;
mod health;
mod mcp;
mod notifications;
mod query;
mod readiness;
mod scans;
mod sites;
mod team;
mod usage;

pub use document::base_document;
pub use error::not_found;
use utoipa_actix_web::service_config::ServiceConfig;

/// Adds the routes that every role answers. The app must hold the `Service` as `web::Data`.
pub fn health_routes(config: &mut ServiceConfig) {
    config.service(health::health).service(health::liveness);
}

/// Adds the routes. The app must hold the `Service` and the finished `OpenApi` as `web::Data`.
pub fn routes(config: &mut ServiceConfig) {
    config
        .configure(error::answer_with_problems)
        .service(document::get_document)
        .configure(scans::routes)
        .map(|plain| plain.service(mcp::endpoint))
        .configure(notifications::routes)
        .configure(readiness::routes)
        .configure(sites::routes)
        .configure(team::routes)
        .configure(usage::routes);
}
