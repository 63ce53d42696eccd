use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::quote;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "description-missing",
    title: "The tool has no description",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 10,
    when: "A tool's description is absent or empty.",
    why: "The description is what an agent chooses a tool by. Chrome refuses a script's tool without one, \
        and a form that lacks the attribute.",
    example: r#"description: "Searches the tea catalogue by keyword and returns up to ten teas with their prices.""#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits =
        survey.defined_tools().filter(|tool| tool.definition.description.trim().is_empty()).map(|tool| {
            let outcome =
                if tool.reachable { "an agent can't tell when to use it" } else { "Chrome refuses it" };
            Hit::on_tool(tool, format!("{} has no description, so {outcome}.", quote(tool.name())))
                .fix(format!("Say what {} does and what it returns.", tool.name()))
                .code(tool.snippet("description", &tool.draft_description()))
        });
    hits.collect()
}
