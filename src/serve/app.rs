//! Puts the HTTP crates together.

use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::web::{self, Data};
use actix_web::{App, Error};
use farol_ingest::Ingest;
use farol_service::Service;
use utoipa_actix_web::AppExt;

/// What all workers share.
#[derive(Clone)]
pub struct Shared {
    pub service: Data<Service>,
    pub ingest: Data<Ingest>,
}

pub fn app(
    shared: Shared,
) -> App<
    impl ServiceFactory<ServiceRequest, Config = (), Response = ServiceResponse, Error = Error, InitError = ()>,
> {
    // Routes are tried in order, so the busiest comes first.
    let (app, document) = App::new()
        .into_utoipa_app()
        .openapi(farol_api::base_document())
        .configure(farol_ingest::routes)
        .configure(farol_api::routes)
        .split_for_parts();
    app.app_data(Data::new(document))
        .app_data(shared.service)
        .app_data(shared.ingest)
        .default_service(web::to(farol_api::not_found))
}
