use crate::evidence::Route;
use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::{Fault, Survey};
use crate::text::quote;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "registration-rejected",
    title: "Chrome refuses the tool",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 10,
    when: "`registerTool` rejects for a reason other than the name or description, even if the page \
        swallows the error.",
    why: "The call returns a promise, so a `try` without `await`, or an empty `catch`, hides the failure.",
    example: r#"document.modelContext?.registerTool({
  name: "search_teas",
  description: "Searches the tea catalogue by keyword.",
  async execute({ query }) { return search(query); },
});"#,
    check,
};

const MISTAKEN_FOR_EXECUTE: &[&str] =
    &["executor", "handler", "callback", "run", "invoke", "call", "fn", "action"];

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.faults().filter_map(|(tool, fault)| {
        let Fault::Rejected(reason) = fault else { return None };
        let mut members =
            tool.attempt.into_iter().flat_map(|attempt| &attempt.members).map(|(name, _)| name.as_str());
        let mut mended = tool.definition.clone();
        let advice = if let Some(text) = mended.input_schema.as_ref().and_then(|schema| schema.as_str()) {
            mended.input_schema = serde_json::from_str(text).ok();
            "Pass inputSchema as an object, not as JSON text.".into()
        } else if let Some(mistaken) = members.find(|name| MISTAKEN_FOR_EXECUTE.contains(name)) {
            format!("Rename {mistaken} to execute.")
        } else {
            "Register the tool in this form, and let a rejection show in the console.".into()
        };
        let reached_chrome = tool.attempt.is_some_and(|attempt| attempt.route == Route::Browser);
        let verb = if reached_chrome { "refuses" } else { "would also refuse" };
        let message = format!("Chrome {verb} {}: {reason}", quote(tool.name()));
        Some(Hit::on_tool(tool, message).fix(advice).code(schema::registration(&mended)))
    });
    hits.collect()
}
