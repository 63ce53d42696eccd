use crate::limits::CALL_TIME;
use crate::report::{Group, Outcome, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::{clip, quote};

pub(in crate::rules) static THROWS: Rule = Rule {
    id: "call-throws",
    title: "A trial call failed",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 6,
    when: "With `--call`, a read-only tool throws or reports an error for input that its schema allows.",
    why: "An agent knows only the schema. If that allows input which the tool can't take, real calls fail in \
        the same way.",
    example: r#"id: { type: "string", description: "The id from search_teas.", examples: ["sencha"] }"#,
    check: throws,
};

pub(in crate::rules) static HANGS: Rule = Rule {
    id: "call-hangs",
    title: "A trial call never ended",
    group: Group::Usability,
    severity: Severity::Error,
    weight: 10,
    when: "With `--call`, a read-only tool gives no result within 10 seconds.",
    why: "The agent, and the person behind it, wait for an answer that doesn't come.",
    example: "const response = await fetch(url, { signal: AbortSignal.timeout(5000) });",
    check: hangs,
};

fn throws(survey: &Survey) -> Vec<Hit> {
    let hits = survey.unhindered_calls().filter_map(|(tool, call)| {
        let error = match &call.outcome {
            Outcome::Threw { message } => message.clone(),
            Outcome::Returned { .. } if call.has_failed() => call.result_text()?,
            _ => return None,
        };
        let input = call.input.to_string();
        let message =
            format!("Called with {}, {} failed: {}", clip(&input, 200), quote(tool.name()), quote(&error));
        let advice = format!(
            "Mend {}. If it was right to refuse, give its schema `examples`, which trial calls use.",
            tool.name()
        );
        Some(Hit::on_tool(tool, message).fix(advice))
    });
    hits.collect()
}

fn hangs(survey: &Survey) -> Vec<Hit> {
    let hits =
        survey.unhindered_calls().filter(|(_, call)| call.outcome == Outcome::Hung).map(|(tool, _)| {
            Hit::on_tool(
                tool,
                format!("{} gave no result within {} seconds.", quote(tool.name()), CALL_TIME.as_secs()),
            )
            .fix(format!(
                "Make every path through {} return or throw, and give its requests a deadline.",
                tool.name()
            ))
            .code(HANGS.example)
        });
    hits.collect()
}
