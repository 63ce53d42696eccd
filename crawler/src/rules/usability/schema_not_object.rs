use serde_json::{Value, json};

use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::quote;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "schema-not-object",
    title: "The schema doesn't describe an object",
    group: Group::Usability,
    severity: Severity::Error,
    weight: 8,
    when: "A tool's `inputSchema` has a type other than `object`, or lists parameters without `properties` \
        around them.",
    why: "A tool is always called with one object of named arguments. With any other schema, the agent has \
        no way to pass them.",
    example: schema::EXAMPLE,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.scripted_tools().filter_map(|tool| {
        let properties = meant_properties(tool.definition.input_schema.as_ref()?)?;
        let mended = json!({ "type": "object", "properties": properties });
        let hit = Hit::on_tool(
            tool,
            format!("The schema of {} doesn't describe an object of named parameters.", quote(tool.name())),
        );
        Some(
            hit.fix(format!("Name each parameter of {} under properties.", tool.name()))
                .code(format!("inputSchema: {},", schema::js_literal(&mended))),
        )
    });
    hits.collect()
}

/// The parameters that a schema of the wrong shape seems to stand for; `None` if its shape is right.
fn meant_properties(input: &Value) -> Option<Value> {
    const OBJECT_KEYWORDS: &[&str] =
        &["properties", "additionalProperties", "$ref", "$schema", "anyOf", "oneOf", "allOf", "_def"];
    match (input, &input["type"]) {
        // Text in place of a schema is refused, which another rule reports.
        (Value::String(_) | Value::Null, _) => None,
        (Value::Object(_), Value::String(kind)) => {
            (!kind.eq_ignore_ascii_case("object")).then(|| json!({ "value": input }))
        }
        (Value::Object(_), Value::Array(kinds)) => {
            (!kinds.contains(&"object".into())).then(|| json!({ "value": input }))
        }
        // Another rule reports these too.
        (Value::Object(members), _) if members.values().any(super::schema_invalid::is_validator) => None,
        (Value::Object(members), _) => {
            let is_bare_list =
                !members.is_empty() && OBJECT_KEYWORDS.iter().all(|keyword| !members.contains_key(*keyword));
            is_bare_list.then(|| input.clone())
        }
        _ => Some(json!({})),
    }
}
