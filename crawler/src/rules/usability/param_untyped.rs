use crate::report::{Group, Parameter, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "param-untyped",
    title: "A parameter has no type",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 4,
    when: "A parameter has no `type`, and no `enum`, `const` or union that implies one.",
    why: "The agent may send a number where the tool expects text, and some models refuse the schema.",
    example: r#"count: { type: "integer", description: "How many teas to return." }"#,
    check,
};

const TYPING_KEYWORDS: &[&str] = &["type", "enum", "const", "anyOf", "oneOf", "allOf", "$ref"];

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.scripted_tools().filter_map(|tool| {
        let is_untyped = |parameter: &Parameter| {
            TYPING_KEYWORDS.iter().all(|keyword| parameter.schema.get(keyword).is_none())
        };
        let untyped: Vec<Parameter> = tool.definition.parameters().filter(is_untyped).collect();
        (!untyped.is_empty()).then(|| {
            let typed = |parameter: &Parameter| {
                schema::property_with(parameter.name, parameter.schema, "type", likely_type(parameter).into())
            };
            let names = list(untyped.iter().map(|parameter| quote(parameter.name)));
            Hit::on_tool(tool, format!("{} gives no type for {names}.", quote(tool.name())))
                .fix(format!("Give each parameter of {} its type.", tool.name()))
                .code(untyped.iter().map(typed).collect::<Vec<_>>().join("\n"))
        })
    });
    hits.collect()
}

fn likely_type(parameter: &Parameter) -> &'static str {
    let signs = [("properties", "object"), ("items", "array"), ("minimum", "number"), ("maximum", "number")];
    signs
        .iter()
        .find(|(keyword, _)| parameter.schema.get(keyword).is_some())
        .map_or("string", |(_, kind)| kind)
}
