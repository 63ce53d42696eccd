//! Every error leaves the API as an RFC 9457 problem document.

use actix_web::http::StatusCode;
use actix_web::{HttpResponse, ResponseError, web};
use farol_web::Problem;
use utoipa_actix_web::service_config::ServiceConfig;

pub type Result<T, E = ApiError> = std::result::Result<T, E>;

/// Lets handlers use `?` on the service's errors and on [`Problem`]s alike.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ApiError(#[from] pub Problem);

impl From<farol_service::Error> for ApiError {
    fn from(error: farol_service::Error) -> Self {
        Self(Problem::of(error.status(), error.field(), &error))
    }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        self.0.status_code()
    }

    fn error_response(&self) -> HttpResponse {
        self.0.error_response()
    }
}

/// For a request that matches no route.
pub fn not_found() -> HttpResponse {
    let advice = "Nothing answers this method at this address. /api/v1/openapi.json lists what does.";
    Problem::new(StatusCode::NOT_FOUND, advice).error_response()
}

pub fn answer_with_problems(config: &mut ServiceConfig) {
    config
        .app_data(
            web::JsonConfig::default()
                .limit(64 * 1024)
                .content_type_required(false)
                .error_handler(|error, _| Problem::restate(&error).into()),
        )
        .app_data(web::QueryConfig::default().error_handler(|error, _| Problem::restate(&error).into()));
}
