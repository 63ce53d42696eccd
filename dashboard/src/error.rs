//! Every error leaves as a page.

use actix_web::http::StatusCode;
use actix_web::{HttpResponse, ResponseError, web};
use askama::Template;
use farol_web::Problem;

use crate::page::Page;

pub type Result<T, E = PageError> = std::result::Result<T, E>;

/// Lets handlers use `?` on the service's errors and on [`Problem`]s alike.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct PageError(#[from] pub Problem);

impl From<farol_service::Error> for PageError {
    fn from(error: farol_service::Error) -> Self {
        Self(Problem::of(error.status(), error.field(), &error))
    }
}

#[derive(Template)]
#[template(path = "error.html")]
struct ErrorPage<'a> {
    problem: &'a Problem,
}

impl ResponseError for PageError {
    fn status_code(&self) -> StatusCode {
        self.0.status_code()
    }

    fn error_response(&self) -> HttpResponse {
        Page::with_status(self.status_code(), &ErrorPage { problem: &self.0 }).retry_after(&self.0).into()
    }
}

/// For a browser's request that matches no route.
pub fn not_found() -> HttpResponse {
    PageError(Problem::new(StatusCode::NOT_FOUND, "There is no page at this address.")).error_response()
}

pub fn answer_with_pages(config: &mut web::ServiceConfig) {
    config.app_data(
        web::FormConfig::default()
            .limit(64 * 1024)
            .error_handler(|error, _| PageError(Problem::restate(&error)).into()),
    );
    config.app_data(
        web::QueryConfig::default().error_handler(|error, _| PageError(Problem::restate(&error)).into()),
    );
}
