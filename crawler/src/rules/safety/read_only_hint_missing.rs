use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::quote;
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "read-only-hint-missing",
    title: "A reading tool isn't marked read-only",
    group: Group::Safety,
    severity: Severity::Note,
    weight: 0,
    when: "A script's tool is named like one that only looks things up, and doesn't set `readOnlyHint`.",
    why: "An agent may ask its user before every call of a tool that could change something.",
    example: "annotations: { readOnlyHint: true }",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let unmarked = survey.scripted_tools().filter(|tool| {
        let has_decided =
            tool.attempt.is_some_and(|attempt| attempt.annotations.contains_key("readOnlyHint"));
        let hints = tool.definition.hints;
        !has_decided
            && !hints.read_only
            && !hints.consequential
            && Words::of(tool.name()).only_reads()
            && !Words::of(&tool.definition.description).only_leads()
    });
    let hits = unmarked.filter_map(|tool| {
        let hit = Hit::on_tool(
            tool,
            format!("{} seems only to read, and isn't marked read-only.", quote(tool.name())),
        );
        let hit = hit.fix(format!("If {} changes nothing, say so.", tool.name()));
        Some(hit.code(schema::annotations(&tool.definition, Some("readOnlyHint"))? + ","))
    });
    hits.collect()
}
