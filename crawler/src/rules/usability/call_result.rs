use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::quote;

pub(in crate::rules) static EMPTY: Rule = Rule {
    id: "result-empty",
    title: "A trial call returned nothing",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 5,
    when: "With `--call`, a read-only tool returns nothing, empty text or an empty object. An empty list is a \
        note, since the trial's input may match nothing.",
    why: "A tool that only reads has nothing to give but its result. From an empty one, an agent can't tell \
        \"none found\" from a fault.",
    example: r#"return teas.length ? { teas } : "No tea matches. Try a shorter word.";"#,
    check: empty,
};

pub(in crate::rules) static TOO_LONG: Rule = Rule {
    id: "result-too-long",
    title: "A trial call returned too much",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 4,
    when: "With `--call`, a read-only tool's result is past Chrome's budget of 1,500 characters.",
    why: "A result goes into the model's context, and agents may cut what is over the budget.",
    example: "return { total: teas.length, teas: teas.slice(0, 10).map(({ id, name, price }) => ({ id, name, price })) };",
    check: too_long,
};

const RESULT_BUDGET: usize = 1_500;

fn empty(survey: &Survey) -> Vec<Hit> {
    let hits = survey.unhindered_calls().filter_map(|(tool, call)| {
        let (what, severity) = match call.result_text()?.trim() {
            // The last is what Chrome tells the agent in place of nothing.
            "" | "null" | "undefined" | "{}" | "Operation succeeded" => ("nothing", Severity::Warning),
            "[]" => ("an empty list", Severity::Note),
            _ => return None,
        };
        let hit = Hit::on_tool(
            tool,
            format!("Called with {}, {} returned {what}.", call.input, quote(tool.name())),
        );
        let advice = format!(
            "Have {} return what it found, or a sentence that says why there is nothing.",
            tool.name()
        );
        Some(hit.severity(severity).fix(advice).code(EMPTY.example))
    });
    hits.collect()
}

fn too_long(survey: &Survey) -> Vec<Hit> {
    let hits = survey.unhindered_calls().filter_map(|(tool, call)| {
        let length = Some(call.result_text()?.chars().count()).filter(|&length| length > RESULT_BUDGET)?;
        let message = format!(
            "{} returned {length} characters, and the budget is {RESULT_BUDGET}.",
            quote(tool.name())
        );
        let advice =
            format!("Have {} return fewer items and fields, and say how to get the rest.", tool.name());
        Some(Hit::on_tool(tool, message).fix(advice).code(TOO_LONG.example))
    });
    hits.collect()
}
