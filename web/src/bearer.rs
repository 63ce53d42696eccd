use actix_web::HttpRequest;
use actix_web::http::header::AUTHORIZATION;

/// The token in `Authorization: Bearer TOKEN`.
pub fn bearer_token(request: &HttpRequest) -> Option<&str> {
    let (scheme, token) = request.headers().get(AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| token.trim())
}
