//! The JSON API and its OpenAPI document. A handler parses, calls [`farol_service::Service`], and answers.

mod caller;
mod document;
mod error;
mod health;
mod mcp;
mod scans;
mod sites;
mod team;
mod usage;

pub use document::base_document;
pub use error::not_found;
use utoipa_actix_web::service_config::ServiceConfig;

/// Adds the routes. The app must hold the `Service` and the finished `OpenApi` as `web::Data`.
pub fn routes(config: &mut ServiceConfig) {
    config
        .configure(error::answer_with_problems)
        .service(health::health)
        .service(document::get_document)
        .configure(scans::routes)
        .map(|plain| plain.service(mcp::endpoint))
        .configure(sites::routes)
        .configure(team::routes)
        .configure(usage::routes);
}
