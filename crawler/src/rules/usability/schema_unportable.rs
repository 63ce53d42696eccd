use crate::report::{Definition, Group, Severity};
use crate::rules::schema::Node;
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "schema-unportable",
    title: "Some models refuse the schema",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 4,
    when: "A script's schema has an array without `items`, a `$ref`, a nullable union, or objects nested \
        more than 3 deep.",
    why: "The site can't choose which model its visitors' agents use, and several common ones accept only \
        a plain subset of JSON Schema.",
    example: r#"tags: { type: "array", items: { type: "string" }, description: "Tags to filter by." }"#,
    check,
};

const MAX_DEPTH: usize = 3;

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.scripted_tools().filter_map(|tool| {
        let nodes = schema::walk(&tool.definition);
        let found: Vec<_> = nodes.iter().filter_map(|node| Some((node, construct(node)?))).collect();
        (!found.is_empty()).then(|| {
            let places = found.iter().map(|(node, (what, _))| {
                format!("{what} at {}", quote(if node.path.is_empty() { "inputSchema" } else { &node.path }))
            });
            let mut cures: Vec<&str> = found.iter().map(|(_, (_, cure))| *cure).collect();
            cures.sort_unstable();
            cures.dedup();
            Hit::on_tool(tool, format!("The schema of {} has {}.", quote(tool.name()), list(places)))
                .fix(format!("In {}, {}.", tool.name(), list(cures)))
        })
    });
    hits.collect()
}

/// What is unportable about the node, and the cure.
fn construct(&Node { schema, depth, .. }: &Node) -> Option<(&'static str, &'static str)> {
    let has_null = |keyword| {
        schema[keyword]
            .as_array()
            .is_some_and(|choices| choices.iter().any(|choice| choice == "null" || choice["type"] == "null"))
    };
    if schema["type"] == "array" && schema.get("items").or(schema.get("prefixItems")).is_none() {
        Some(("an array without items", "give each array its items, as in items: { type: \"string\" }"))
    } else if schema.get("$ref").is_some() {
        Some(("a $ref", "write out what each $ref points to"))
    } else if ["type", "anyOf", "oneOf"].into_iter().any(has_null) {
        Some(("a nullable union", "drop null and leave the parameter out of required"))
    } else {
        let is_too_deep =
            depth == MAX_DEPTH && schema["properties"].as_object().is_some_and(|inner| !inner.is_empty());
        (is_too_deep || schema["$comment"] == Definition::UNREADABLE_SCHEMA)
            .then_some(("nesting deeper than 3", "flatten the nested objects"))
    }
}
