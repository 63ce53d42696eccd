//! Walking a tool's JSON Schema, and writing parts of one as JavaScript.

use serde_json::Value;

use crate::report::Definition;
use crate::text::{js_key, js_string};

/// A schema that passes every rule.
pub(super) const EXAMPLE: &str = r#"inputSchema: {
  type: "object",
  properties: { query: { type: "string", description: "Words to look for." } },
  required: ["query"],
}"#;

/// A schema, or one inside it.
pub(super) struct Node<'a> {
    pub schema: &'a Value,
    /// Such as `guests[].name`; empty for the root.
    pub path: String,
    /// The properties on the way here.
    pub depth: usize,
}

/// The tool's schema and every schema inside it, outermost first.
pub(super) fn walk(tool: &Definition) -> Vec<Node<'_>> {
    let mut nodes =
        Vec::from_iter(tool.input_schema.iter().map(|schema| Node { schema, path: String::new(), depth: 0 }));
    let mut next = 0;
    while let Some(&Node { schema, ref path, depth }) = nodes.get(next) {
        let path = path.clone();
        for keyword in ["properties", "$defs", "definitions"] {
            for (name, schema) in schema[keyword].as_object().into_iter().flatten() {
                let path = if path.is_empty() { name.clone() } else { format!("{path}.{name}") };
                nodes.push(Node { schema, path, depth: depth + 1 });
            }
        }
        if schema["items"].is_object() {
            nodes.push(Node { schema: &schema["items"], path: format!("{path}[]"), depth });
        }
        for branch in
            ["anyOf", "oneOf", "allOf"].iter().filter_map(|keyword| schema[keyword].as_array()).flatten()
        {
            nodes.push(Node { schema: branch, path: path.clone(), depth });
        }
        next += 1;
    }
    nodes
}

/// A JSON value as a JavaScript literal on one line.
pub(super) fn js_literal(value: &Value) -> String {
    match value {
        Value::String(text) => js_string(text),
        Value::Array(items) => format!("[{}]", items.iter().map(js_literal).collect::<Vec<_>>().join(", ")),
        Value::Object(members) if !members.is_empty() => {
            let members =
                members.iter().map(|(name, value)| format!("{}: {}", js_key(name), js_literal(value)));
            format!("{{ {} }}", members.collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

/// One line of `properties`, with `keyword` set.
pub(super) fn property_with(name: &str, schema: &Value, keyword: &str, value: Value) -> String {
    let mut schema = schema.as_object().cloned().unwrap_or_default();
    schema.insert(keyword.into(), value);
    format!("{}: {},", js_key(name), js_literal(&schema.into()))
}

/// A whole registration of the tool, by today's API.
pub(super) fn registration(tool: &Definition) -> String {
    let mut members = vec![
        format!("name: {}", js_string(&tool.valid_name())),
        format!("description: {}", js_string(&tool.description)),
    ];
    members.extend(tool.input_schema.iter().map(|schema| format!("inputSchema: {}", js_literal(schema))));
    members.extend(annotations(tool, None));
    members.push("async execute(input) { /* the tool's work, returning its result */ }".into());
    format!("document.modelContext?.registerTool({{\n  {},\n}});", members.join(",\n  "))
}

/// The tool's `annotations` member, with one more hint if given. `None` when it would be empty.
pub(super) fn annotations(tool: &Definition, added: Option<&str>) -> Option<String> {
    let hints = [
        ("readOnlyHint", tool.hints.read_only && added != Some("consequentialHint")),
        ("untrustedContentHint", tool.hints.untrusted_content),
        ("consequentialHint", tool.hints.consequential),
        ("debugging", tool.hints.debugging),
    ];
    let set = hints.iter().filter(|&&(hint, is_set)| is_set || added == Some(hint));
    let set: Vec<String> = set.map(|(hint, _)| format!("{hint}: true")).collect();
    (!set.is_empty()).then(|| format!("annotations: {{ {} }}", set.join(", ")))
}
