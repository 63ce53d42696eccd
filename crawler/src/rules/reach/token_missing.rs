use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Fault, Survey};
use crate::target::is_development_host;
use crate::token::REGISTRATION_PAGE;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "token-missing",
    title: "There is no trial token",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 12,
    when: "Tools are defined, the API is off, and the page or frame has no WebMCP token.",
    why: "WebMCP is in an origin trial. Without a token, Chrome has no `document.modelContext` and treats \
        annotated forms as plain ones. It works on a developer's machine only because a flag is on \
        there.",
    example: r#"<head>
  <meta http-equiv="origin-trial" content="YOUR_TOKEN">
</head>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.faults().filter_map(|(tool, fault)| {
        let Fault::NoToken { frame } = fault else { return None };
        let document = frame.as_ref().filter(|url| url.has_host()).unwrap_or(tool.page.url());
        let origin = document.origin().ascii_serialization();
        let hit = match frame {
            None => Hit::losing(tool, "The page has no WebMCP token, so Chrome keeps the API off and visitors get none of its tools."),
            Some(url) => Hit::losing(tool, format!("The frame {url} has no WebMCP token. Each frame needs its own."))
                .owned_by(crate::survey::owner_of(document.as_str(), tool.page.url())),
        };
        let advice = format!("Register {origin} for the WebMCP trial at {REGISTRATION_PAGE}, and put the token first in <head>.");
        let advice = match is_development_host(document) {
            true => format!("{advice} For a build of a public site, register that site and scan with --as-origin."),
            false => advice,
        };
        Some(hit.about(origin).fix(advice).code(super::token_tag("YOUR_TOKEN")))
    });
    hits.collect()
}
