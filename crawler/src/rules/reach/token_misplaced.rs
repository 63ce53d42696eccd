use crate::report::{Carrier, Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Fault, Survey};
use crate::token::TokenStatus;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "token-misplaced",
    title: "The trial token comes too late",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 12,
    when: "A good token is outside `<head>`, or comes after the script or form that needs it.",
    why: "A token counts from the moment that Chrome sees it, and only in `<head>` or a header. A script \
        that ran earlier found no API, and a form that was parsed earlier stays a plain form.",
    example: r#"<head>
  <meta http-equiv="origin-trial" content="YOUR_TOKEN">
  <script src="/app.js"></script>
</head>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tokens.iter().filter(|seen| seen.token.status == TokenStatus::Valid).filter_map(|seen| {
        let late = Fault::LateToken(seen.text.clone());
        let lost: Vec<_> = survey.tools.iter().filter(|tool| tool.faults.contains(&late)).collect();
        let hit = match seen.carrier {
            Carrier::OutsideHead => {
                let message = "The token is good, but it is outside <head>, where Chrome doesn't read it. \
                    An element that doesn't belong in <head> ends it early, with the same effect.";
                super::dead_token::with_losses(Hit::on_token(seen, message), seen, survey)
            }
            _ if lost.is_empty() => return None,
            Carrier::Script => Hit::on_token(seen, "A script adds the token after the page has already defined its tools.").with_tools(lost),
            _ => Hit::on_token(seen, "The token comes after the script that looks for the API.").with_tools(lost),
        };
        let advice = "Put the token in the HTML that the server sends, first in <head> and before any script, \
            or send it in an Origin-Trial header.";
        let is_third_party = seen.token.claims.as_ref().is_some_and(|claims| claims.third_party);
        Some(match is_third_party {
            true => hit.fix("Add the token from a script that loads first in <head>, without async or defer."),
            false => hit.fix(advice).code(super::token_tag(&seen.text)),
        })
    });
    hits.collect()
}
