use crate::evidence::{ErrorCause, PageError};
use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Fault, Survey, Tool, place_at};
use crate::text::{clip, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "tool-unreachable",
    title: "A tool is lost on the way",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 10,
    when: "A tool is lost for a reason that no other rule names, such as a script that the content security \
        policy blocks or that throws first.",
    why: "The tool is in the code, and no visitor gets it.",
    example: r#"Content-Security-Policy: script-src 'self'

<script src="/tools.js"></script>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.faults().filter_map(|(tool, fault)| match fault {
        Fault::ScriptStopped(error) => Some(stopped(tool, error)),
        Fault::Other(reason) => Some(
            Hit::on_tool(tool, format!("Visitors don't get {}: {reason}.", quote(tool.name()))).fix(format!(
                "Mend that, then check that `await document.modelContext.getTools()` lists {}.",
                tool.name()
            )),
        ),
        _ => None,
    });
    hits.collect()
}

fn stopped(tool: &Tool, error: &PageError) -> Hit {
    let (cause, advice) = match error.cause {
        ErrorCause::ContentSecurityPolicy => (
            "The content security policy blocks the script",
            "Allow the script in script-src by its origin, a nonce or a hash, or move it to a file that the policy allows.",
        ),
        ErrorCause::Exception => (
            "An error stops the script",
            "Mend the error, or register the tools before the code that throws.",
        ),
        ErrorCause::Load => (
            "The browser won't load the script",
            "Serve the script with status 200, a JavaScript type, and a matching integrity hash if it has one.",
        ),
    };
    let message = format!("{cause} that registers {}: {}", quote(tool.name()), clip(&error.message, 300));
    let place =
        error.at.as_ref().filter(|_| error.cause == ErrorCause::Exception).map(|at| place_at(at, tool.page));
    // A policy's message quotes its nonce, which is new on every load.
    let subject = if error.cause == ErrorCause::Exception { &error.message } else { cause };
    Hit::on_tool(tool, message).about(subject).at(place.or_else(|| tool.place())).fix(advice)
}
