use crate::report::{Group, Severity};
use crate::rules::{Hit, NAME_BUDGET, Rule};
use crate::survey::{Survey, Tool};
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "over-budget",
    title: "A name or description is too long",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 3,
    when: "A text is past Chrome's budget: 30 characters for a name, 500 for a tool's description, 150 for \
        a parameter's.",
    why: "Every tool's text goes into the model's context on every turn, and agents may cut what is over \
        the budget.",
    example: r#"name: "search_teas",
description: "Searches the tea catalogue by keyword and returns up to ten teas.""#,
    check,
};

const DESCRIPTION_BUDGET: usize = 500;
const PARAMETER_DESCRIPTION_BUDGET: usize = 150;

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools.iter().filter_map(|tool| {
        let over = texts(tool).into_iter().filter(|(_, text, budget)| text.chars().count() > *budget);
        let (excess, cuts): (Vec<_>, Vec<_>) = over
            .map(|(what, text, budget)| {
                (format!("{what} has {} characters", text.chars().count()), format!("{what} to {budget}"))
            })
            .unzip();
        (!excess.is_empty()).then(|| {
            Hit::on_tool(tool, format!("In {}, {}.", quote(tool.name()), list(excess))).fix(format!(
                "In {}, shorten {} characters.",
                tool.name(),
                list(cuts)
            ))
        })
    });
    hits.collect()
}

/// Each text that the author wrote, with what it is and its budget.
fn texts<'a>(tool: &'a Tool) -> Vec<(String, &'a str, usize)> {
    let mut texts = vec![
        ("the name".into(), tool.name(), NAME_BUDGET),
        ("the description".into(), tool.definition.description.as_str(), DESCRIPTION_BUDGET),
    ];
    for parameter in tool.definition.parameters() {
        // Chrome adds a sentence of its own to a date field's description.
        let written = parameter.description().and_then(|text| text.split(" (Dates MUST").next());
        texts.push((
            format!("the description of {}", quote(parameter.name)),
            written.unwrap_or_default(),
            PARAMETER_DESCRIPTION_BUDGET,
        ));
        // A form field's name is the server's business.
        if tool.form.is_none() {
            texts.push((format!("the name {}", quote(parameter.name)), parameter.name, NAME_BUDGET));
        }
    }
    texts
}
