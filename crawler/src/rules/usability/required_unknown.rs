use serde_json::Value;

use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "required-unknown",
    title: "A required parameter doesn't exist",
    group: Group::Usability,
    severity: Severity::Error,
    weight: 8,
    when: "A schema's `required` names a property that its `properties` lacks.",
    why: "The agent has to send a value that nothing describes, and some models refuse such a schema.",
    example: r#"inputSchema: {
  type: "object",
  properties: { query: { type: "string", description: "Words to look for." } },
  required: ["query"],
}"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.scripted_tools().filter_map(|tool| {
        let nodes = schema::walk(&tool.definition);
        nodes.iter().find_map(|node| {
            // The branches of a union describe one object between them.
            let parts = nodes.iter().filter(|other| other.path == node.path);
            let required = node.schema["required"].as_array()?.iter().filter_map(Value::as_str);
            if parts
                .clone()
                .any(|part| part.schema.get("$ref").or(part.schema.get("patternProperties")).is_some())
            {
                return None;
            }
            let known: Vec<&str> = parts
                .filter_map(|part| part.schema["properties"].as_object())
                .flatten()
                .map(|(name, _)| name.as_str())
                .collect();
            let unknown: Vec<&str> = required.clone().filter(|name| !known.contains(name)).collect();
            (!unknown.is_empty()).then(|| {
                let nearest = |name| {
                    known.iter().copied().max_by_key(|other| (strsim::jaro_winkler(name, other) * 1e3) as u32)
                };
                let mut mended: Vec<&str> = required.filter_map(nearest).collect();
                mended.sort_unstable();
                mended.dedup();
                Hit::on_tool(
                    tool,
                    format!(
                        "{} requires {}, which its properties lack.",
                        quote(tool.name()),
                        list(unknown.into_iter().map(quote))
                    ),
                )
                .fix(format!("Add the property to the schema of {}, or correct the list.", tool.name()))
                .code(format!("required: {},", schema::js_literal(&mended.into())))
            })
        })
    });
    hits.collect()
}
