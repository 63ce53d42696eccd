//! The OpenAPI document. Routes add themselves to it as they are registered.

use actix_web::{get, web};
use farol_web::Problem;
use utoipa::OpenApi as _;
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{Content, OpenApi, Ref, ResponseBuilder};

#[derive(utoipa::OpenApi)]
#[openapi(
    info(title = "Farol", description = "Readiness scans and usage analytics for WebMCP tools."),
    components(schemas(Problem)),
    security(("key" = [])),
)]
struct Base;

/// The document before any route is in it.
pub fn base_document() -> OpenApi {
    let mut document = Base::openapi();
    let key = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    document.components.get_or_insert_default().add_security_scheme("key", key);
    document
}

/// Get this document
#[utoipa::path(tag = "Server", security(()), responses((status = 200, description = "OpenAPI 3.1", body = Object)))]
#[get("/api/v1/openapi.json")]
pub async fn get_document(document: web::Data<OpenApi>) -> web::Json<OpenApi> {
    web::Json(with_problems(OpenApi::clone(&document)))
}

/// Any operation can fail, and always in the same form.
fn with_problems(mut document: OpenApi) -> OpenApi {
    let problem = Content::new(Some(Ref::from_schema_name("Problem")));
    let failure = ResponseBuilder::new()
        .description("Why it failed")
        .content("application/problem+json", problem)
        .build();
    for path in document.paths.paths.values_mut() {
        for operation in [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete]
            .into_iter()
            .flatten()
        {
            operation.responses.responses.insert("default".into(), failure.clone().into());
        }
    }
    document
}
