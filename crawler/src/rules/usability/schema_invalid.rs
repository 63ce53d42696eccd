use serde_json::Value;

use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::{Survey, Tool};
use crate::text::{clip, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "schema-invalid",
    title: "The schema is not valid JSON Schema",
    group: Group::Usability,
    severity: Severity::Error,
    weight: 8,
    when: "A tool's `inputSchema` breaks the rules of JSON Schema, or is a validation library's object \
        rather than a schema.",
    why: "Chrome takes any object as a schema. The model's API doesn't, and may refuse the whole request, \
        with every other tool in it.",
    example: schema::EXAMPLE,
    check,
};

const FROM_ZOD_3: &str = "// import { zodToJsonSchema } from \"zod-to-json-schema\";
inputSchema: zodToJsonSchema(z.object({ /* the parameters */ })),";
const FROM_ZOD_4: &str = "inputSchema: z.toJSONSchema(z.object({ /* the parameters */ })),";

const TYPES: &[(&str, &str)] = &[
    ("str", "string"),
    ("text", "string"),
    ("date", "string"),
    ("enum", "string"),
    ("int", "integer"),
    ("num", "number"),
    ("float", "number"),
    ("double", "number"),
    ("bool", "boolean"),
    ("arr", "array"),
    ("list", "array"),
    ("obj", "object"),
    ("dict", "object"),
];

fn check(survey: &Survey) -> Vec<Hit> {
    survey
        .scripted_tools()
        .filter_map(|tool| {
            fault(tool, tool.definition.input_schema.as_ref().filter(|schema| schema.is_object())?)
        })
        .collect()
}

fn fault(tool: &Tool, input: &Value) -> Option<Hit> {
    // A library's object may be the schema, or each member of a bare list of parameters.
    let members = [input, &input["properties"]]
        .into_iter()
        .filter_map(Value::as_object)
        .flat_map(|object| object.values());
    if let Some(validator) = members.chain([input]).find(|member| is_validator(member)) {
        let message =
            format!("The schema of {} holds Zod or similar objects, not JSON Schema.", quote(tool.name()));
        return Some(
            Hit::on_tool(tool, message)
                .fix("Convert it first.")
                .code(if validator["_def"]["typeName"].is_string() { FROM_ZOD_3 } else { FROM_ZOD_4 }),
        );
    }
    let error = jsonschema::draft202012::meta::validate(input).err()?;
    let is_valid_in_older_draft = match input["$schema"].as_str() {
        Some(dialect) if dialect.contains("draft-04") => jsonschema::draft4::meta::is_valid(input),
        _ => jsonschema::draft7::meta::is_valid(input),
    };
    if is_valid_in_older_draft {
        return None;
    }
    let pointer = error.instance_path().as_str();
    let found = clip(&input.pointer(pointer).map(Value::to_string).unwrap_or_default(), 80).into_owned();
    let hit = Hit::on_tool(
        tool,
        format!(
            "The schema of {} has {found} at {pointer}, which JSON Schema doesn't allow there.",
            quote(tool.name())
        ),
    );
    Some(match pointer.rsplit('/').next() {
        Some("type") => {
            let hit = hit.fix("A type is one of string, number, integer, boolean, array, object and null.");
            with_type_mended(input, pointer)
                .into_iter()
                .fold(hit, |hit, mended| hit.code(format!("inputSchema: {},", schema::js_literal(&mended))))
        }
        Some("required") => hit
            .fix("Make required a list of names, beside properties and not inside one of them.")
            .code(RULE.example),
        _ => hit.fix(format!("Correct {pointer}: {}.", clip(&error.to_string(), 200))),
    })
}

pub(super) fn is_validator(value: &Value) -> bool {
    value["def"]["type"].is_string() || value["~standard"]["vendor"].is_string() || value["_def"].is_object()
}

fn with_type_mended(input: &Value, pointer: &str) -> Option<Value> {
    let written = input.pointer(pointer)?.as_str()?.to_lowercase();
    let (_, meant) = TYPES.iter().find(|(start, _)| written.starts_with(start))?;
    let mut mended = input.clone();
    *mended.pointer_mut(pointer)? = (*meant).into();
    Some(mended)
}
