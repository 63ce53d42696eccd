use std::collections::HashSet;

use crate::report::{Definition, Group, Severity, ToolKind};
use crate::rules::proposal::form_script;
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "client-gap",
    title: "Some agents can't see these tools",
    group: Group::Coverage,
    severity: Severity::Note,
    weight: 15,
    when: "A tool that works in Chrome is a form or lives in a frame.",
    why: "ChatGPT's desktop browser, the main agent that calls tools today, is reported to see only tools \
        that a script registers in the top frame.",
    example: r#"document.modelContext?.registerTool({
  name: "find_shop",
  description: "Finds the shops nearest to a postal code.",
  inputSchema: { type: "object", properties: { postal_code: { type: "string" } } },
  execute: ({ postal_code }) => findShops(postal_code),
});"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let mut shown = HashSet::new();
    let hits = survey.tools.iter().filter(|tool| tool.reachable).filter_map(|tool| {
        let (subject, message, advice) = if tool.frame.parent.is_some() {
            (
                "frames",
                "ChatGPT's browser doesn't see tools inside frames.",
                "To reach it, register the tool in the top page instead.",
            )
        } else if tool.definition.kind == ToolKind::Declarative {
            (
                "forms",
                "ChatGPT's browser doesn't see form tools.",
                "To reach it, register the tool from a script instead of by the form's attributes.",
            )
        } else {
            return None;
        };
        // The first tool's code stands for all.
        if !shown.insert(subject) {
            return Some(Hit::losing(tool, message).about(subject));
        }
        let Definition { name, description, input_schema, hints, .. } = &tool.definition;
        let code = match tool.form.zip(input_schema.as_ref()).filter(|_| subject == "forms") {
            Some((form, schema)) => form_script(form, name, description, schema, hints.autosubmit),
            None => schema::registration(&tool.definition),
        };
        Some(Hit::losing(tool, message).about(subject).fix(advice).code(code))
    });
    hits.collect()
}
