//! `farol token`.

use farol_crawler::Target;
use farol_crawler::token::{self, Token, TokenStatus};
use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;
use serde_json::json;

use super::{Status, TextOrJson};
use crate::scanner_args::TrustArgs;
use crate::terminal::{self, BAD, DIM, GOOD, paint, plain, wrap};

/// Decode an origin trial token and say whether it works
#[derive(clap::Args)]
#[command(after_help = "Exit status: 0 whatever the verdict, 2 for a wrong call.")]
pub struct Args {
    /// The token, or the whole <meta> tag or header
    token: String,

    /// The site that it is meant for [default: the one that it was issued for]
    #[arg(long, value_name = "URL")]
    origin: Option<Target>,

    /// Judge it as on this day or at this moment, in UTC [default: now]
    #[arg(long, value_name = "DATE", value_parser = moment)]
    at: Option<Timestamp>,

    #[arg(long, value_enum, default_value_t = TextOrJson::Text, ignore_case = true)]
    format: TextOrJson,

    #[command(flatten)]
    trust: TrustArgs,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let now = args.at.unwrap_or_else(Timestamp::now);
    let page = args.origin.as_ref().map(Target::url);
    let token = Token::judge(&token::from_pasted(&args.token), page, now, &args.trust.trial_keys);
    match args.format {
        TextOrJson::Json => {
            terminal::print_json(
                &json!({ "status": token.status, "explanation": token.explain(now), "claims": token.claims }),
            )?;
        }
        TextOrJson::Text => terminal::print(&describe(&token, now))?,
    }
    Ok(Status::Success)
}

fn describe(token: &Token, now: Timestamp) -> String {
    let status = paint(if token.status == TokenStatus::Valid { GOOD } else { BAD }, token.status);
    let facts = token.claims.iter().flat_map(|claims| claims.facts());
    let facts =
        facts.map(|(label, value)| format!("\n{} {}", paint(DIM, format!("{label:<12}")), plain(value)));
    format!("{status}\n{}\n{}", wrap(&plain(token.explain(now)), 0), facts.collect::<String>())
}

fn moment(text: &str) -> Result<Timestamp, &'static str> {
    let in_utc = |_| TimeZone::UTC.to_timestamp(text.trim().parse::<DateTime>()?);
    text.trim()
        .parse()
        .or_else(in_utc)
        .map_err(|_| "expected a date such as 2027-03-30, with a time if you like")
}
