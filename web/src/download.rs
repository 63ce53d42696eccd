use actix_web::HttpResponse;
use actix_web::http::header::ContentDisposition;

/// An answer that the browser saves as a file.
pub fn download(file_name: String, content_type: &'static str, body: Vec<u8>) -> HttpResponse {
    let file_name = file_name.replace(|sign: char| !sign.is_ascii_alphanumeric() && sign != '.', "-");
    HttpResponse::Ok()
        .content_type(content_type)
        .insert_header(ContentDisposition::attachment(file_name))
        .body(body)
}
