//! The trial token is running out.

use farol_crawler::Report;
use farol_crawler::report::Owner;
use farol_crawler::text::count;
use farol_crawler::token::{Claims, REGISTRATION_PAGE, TokenStatus};
use jiff::Timestamp;

use super::{AlertKind, News};

const WARN_AT_DAYS: [i64; 3] = [30, 7, 1];
const SECONDS_PER_DAY: i64 = 24 * 60 * 60;

/// The longest-lived token of those that work, or once did, and who can renew it.
pub fn last_token(report: &Report) -> Option<(&Claims, &Owner)> {
    let tokens = report.tokens.iter().filter(|seen| seen.works || seen.token.status == TokenStatus::Expired);
    tokens
        .filter_map(|seen| Some((seen.token.claims.as_ref()?, &seen.owner)))
        .max_by_key(|(claims, _)| claims.expires)
}

pub(super) fn check(report: &Report, now: Timestamp, news: &mut News) {
    // Without a live token there is nothing to count down. An open alert stays open until one is back.
    let Some((claims, owner)) = last_token(report).filter(|(claims, _)| claims.expires > now) else { return };
    let days_left = (claims.expires.as_second() - now.as_second() + SECONDS_PER_DAY - 1) / SECONDS_PER_DAY;
    let date = claims.expiry_date();
    let passed = WARN_AT_DAYS.into_iter().filter(|&days| days_left <= days).map(|days| days.to_string());
    let started = |_| {
        let renewal = match owner {
            Owner::Site => format!("It is the site's own token, so you renew it, at {REGISTRATION_PAGE}."),
            other => format!("It belongs to {other}, and only they can renew it. Ask them."),
        };
        let detail = format!(
            "On {date}, Chrome stops offering the site's tools. {renewal} A renewal exists only if Chrome extends the trial."
        );
        (format!("The trial token expires within {}", count(days_left as usize, "day")), detail)
    };
    let ended = |_| ("The trial token was renewed".into(), format!("The new token runs until {date}."));
    news.update(AlertKind::TokenExpiring, passed.collect(), started, ended);
}
