use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::count;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "token-expiring",
    title: "The trial token expires soon",
    group: Group::Reach,
    severity: Severity::Warning,
    weight: 10,
    when: "The working token that lasts longest has 30 days or fewer left.",
    why: "When it expires, every tool disappears for every visitor, and nothing on the page shows it.",
    example: r#"<meta http-equiv="origin-trial" content="YOUR_TOKEN">"#,
    check,
};

const WARNING_DAYS: i64 = 30;

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tokens.iter().filter(|seen| seen.works && seen.decides).filter_map(|seen| {
        let claims = seen.token.claims.as_ref()?;
        let days = claims.days_left(survey.site.judge.now);
        let left = if days < 1 { "less than a day".into() } else { count(days as usize, "day") };
        (days <= WARNING_DAYS).then(|| {
            Hit::on_token(seen, format!("The token expires on {}, in {left}.", claims.expiry_date()))
                .fix(super::renewal_advice(seen))
                .code(super::token_tag("YOUR_NEW_TOKEN"))
        })
    });
    hits.collect()
}
