use crate::report::{Definition, Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::quote;
use crate::words::{Effect, Words};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "consequential-hint-missing",
    title: "A tool with lasting effects doesn't say so",
    group: Group::Safety,
    severity: Severity::Warning,
    weight: 7,
    when: "A script's tool buys, sends or deletes, going by its name or description, and lacks \
        `consequentialHint`.",
    why: "The hint is how an agent knows to ask its user before it calls the tool.",
    example: "annotations: { consequentialHint: true }",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits =
        survey.scripted_tools().filter(|tool| !tool.definition.hints.consequential).filter_map(|tool| {
            let claim = if tool.definition.hints.read_only {
                "is marked read-only"
            } else {
                "isn't marked consequential"
            };
            let message =
                format!("{} {}, and {claim}.", quote(tool.name()), effect(&tool.definition)?.describe());
            let hit = Hit::on_tool(tool, message).fix(format!("Mark {} as consequential.", tool.name()));
            Some(hit.code(schema::annotations(&tool.definition, Some("consequentialHint"))? + ","))
        });
    hits.collect()
}

fn effect(tool: &Definition) -> Option<Effect> {
    let name = Words::of(&tool.name);
    let description = Words::of(&tool.description).without_fillers();
    let only_leads = description.only_leads() || description.starts_with("shows muestra mostra");
    description.announced_effect().or(name.effect().filter(|_| !only_leads)).filter(|_| !name.only_reads())
}
