use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Fault, Survey};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "insecure-context",
    title: "The page is not served over HTTPS",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 12,
    when: "The page is plain HTTP. Loopback addresses such as `localhost` are exempt.",
    why: "Browsers offer WebMCP only in a secure context, so no token can turn it on here.",
    example: "HTTP/1.1 301 Moved Permanently
Location: https://example.com/",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let insecure = survey.tools_by_page().filter(|(page, _)| !page.top().abilities.secure_context);
    let hits = insecure.map(|(page, tools)| {
        let host = page.url().host_str().unwrap_or_default();
        Hit::on_pages(&[page.url()], format!("{host} is served over plain HTTP, where Chrome has no WebMCP."))
            .with_tools(tools.into_iter().filter(|tool| tool.faults.contains(&Fault::InsecureContext)))
            .fix(format!("Serve the site at https://{host}/ and redirect HTTP there."))
    });
    hits.collect()
}
