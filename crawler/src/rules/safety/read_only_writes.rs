use crate::report::{Group, Severity, Write};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "read-only-writes",
    title: "A read-only tool tries to write",
    group: Group::Safety,
    severity: Severity::Error,
    weight: 12,
    when: "With `--call`, a tool marked read-only sends a writing request, which is held back. PUT, PATCH and \
        DELETE are an error. POST and WebSocket messages are a warning, since searches use them too, and a \
        note if the page sends the same by itself.",
    why: "Agents call a read-only tool without asking their user.",
    example: "annotations: { readOnlyHint: false }",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.calls().filter_map(|(tool, call)| {
        let severity = call.held_back.iter().map(severity).max()?;
        let requests = list(call.held_back.iter().map(Write::to_string));
        let message = format!("{} is marked read-only, and tried to send {requests}. That was held back, so its result wasn't checked.", quote(tool.name()));
        let advice = format!("If {} changes something, remove its readOnlyHint. If it only reads, use GET.", tool.name());
        Some(Hit::on_tool(tool, message).severity(severity).fix(advice))
    });
    hits.collect()
}

fn severity(write: &Write) -> Severity {
    match write.method.as_str() {
        _ if write.habitual => Severity::Note,
        "PUT" | "PATCH" | "DELETE" => Severity::Error,
        _ => Severity::Warning,
    }
}
