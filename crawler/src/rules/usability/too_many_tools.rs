use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{CHATGPT_TOOL_LIMIT, Survey};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "too-many-tools",
    title: "The page has too many tools",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 6,
    when: "One page has more than 30 tools.",
    why: "Models choose worse from a long list, and ChatGPT's browser is reported to drop all of a page's \
        tools when there are very many.",
    example: r#"name: "get_tea",
inputSchema: { type: "object", properties: { id: { type: "string", description: "The id from search_teas." } } }"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let crowded = survey.tools_by_page().filter(|(_, tools)| tools.len() > CHATGPT_TOOL_LIMIT);
    let hits = crowded.map(|(page, tools)| {
        Hit::on_pages(&[page.url()], format!("The page has {} tools; about {CHATGPT_TOOL_LIMIT} is as many as agents handle well.", tools.len()))
            .fix("Merge similar tools into one with a parameter, and register the others only on the pages that need them.")
    });
    hits.collect()
}
