//! Pages that explain: the rules, trial tokens, and the crawler itself.

use actix_web::web::{Data, Path, Query, ServiceConfig};
use actix_web::{ResponseError, get};
use askama::Template;
use farol_crawler::report::Group;
use farol_crawler::rules::{self, Rule};
use farol_crawler::token::TokenStatus;
use farol_service::Service;
use farol_service::scans::TokenCheck;
use farol_web::Problem;
use serde::Deserialize;

use crate::error::{PageError, Result};
use crate::page::Page;

pub fn routes(config: &mut ServiceConfig) {
    config
        .service(rule_list)
        .service(rule_page)
        .service(token_page)
        .service(bot_page)
        .service(robots_txt)
        .service(llms_txt);
}

#[derive(Template)]
#[template(path = "rules.html")]
struct RuleList;

#[get("/rules")]
async fn rule_list() -> Page {
    Page::new(&RuleList)
}

#[derive(Template)]
#[template(path = "rule.html")]
struct RulePage {
    rule: &'static Rule,
}

#[get("/rules/{id}")]
async fn rule_page(id: Path<String>) -> Result<Page> {
    let rule = rules::look_up(&id).map_err(|_| farol_service::Error::NotFound("rule"))?;
    Ok(Page::new(&RulePage { rule }))
}

#[derive(Deserialize)]
struct TokenForm {
    token: Option<String>,
    #[serde(default)]
    origin: String,
}

#[derive(Template)]
#[template(path = "token.html")]
struct TokenPage<'a> {
    form: &'a TokenForm,
    check: Option<TokenCheck>,
    refusal: Option<&'a Problem>,
}

impl TokenPage<'_> {
    fn fault_in(&self, field: &str) -> Option<&str> {
        self.refusal.filter(|problem| problem.field == Some(field)).map(|problem| problem.detail.as_str())
    }
}

/// A GET, since tokens are public: every visitor to a site receives its token.
#[get("/token")]
async fn token_page(service: Data<Service>, form: Query<TokenForm>) -> Page {
    match form.token.as_ref().map(|token| service.check_token(token, &form.origin)).transpose() {
        Ok(check) => Page::new(&TokenPage { form: &form, check, refusal: None }),
        Err(error) => {
            let PageError(problem) = error.into();
            Page::with_status(
                problem.status_code(),
                &TokenPage { form: &form, check: None, refusal: Some(&problem) },
            )
        }
    }
}

pub fn verdict(status: TokenStatus) -> &'static str {
    match status {
        TokenStatus::Malformed => "Not a token",
        TokenStatus::BadSignature => "Not signed by Chrome",
        TokenStatus::OtherTrial => "For another trial",
        TokenStatus::ThirdParty => "For a third party",
        TokenStatus::WrongOrigin => "For another origin",
        TokenStatus::Expired => "Expired",
        TokenStatus::Valid => "Valid",
    }
}

#[derive(Template)]
#[template(path = "bot.html")]
struct BotPage {
    report_days: u16,
}

#[get("/bot")]
async fn bot_page(service: Data<Service>) -> Page {
    Page::new(&BotPage { report_days: service.scan_settings().report_days })
}

#[get("/robots.txt")]
async fn robots_txt() -> &'static str {
    "User-agent: *\nDisallow: /api/\n"
}

#[get("/llms.txt")]
async fn llms_txt(service: Data<Service>) -> String {
    let base = service.base_url();
    format!(
        "# Farol\n\n> Checks which WebMCP tools a site's visitors really get, and says how to fix the rest.\n\n\
         ## Pages\n\n- [Checker]({base}/): offers the tool scan_site\n- [Rules]({base}/rules)\n\
         - [Token decoder]({base}/token)\n- [API]({base}/api/v1/openapi.json): MCP is at {base}/mcp\n"
    )
}
