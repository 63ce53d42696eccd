//! The input schema that Chrome builds from a form, for forms that Chrome never got to see as tools.

use serde_json::{Map, Value, json};

use super::Field;

pub(super) fn of(fields: &[Field]) -> Value {
    let mut groups: Vec<(&str, Vec<&Field>)> = Vec::new();
    let mut positions = std::collections::HashMap::new();
    for (name, field) in fields.iter().filter_map(|field| Some((field.name()?, field))) {
        let position = *positions.entry(name).or_insert_with(|| {
            groups.push((name, Vec::new()));
            groups.len() - 1
        });
        groups[position].1.push(field);
    }
    let is_required = |group: &[&Field]| group.iter().any(|field| field.attributes.has("required"));
    json!({
        "type": "object",
        "properties": groups.iter().map(|(name, group)| (name.to_string(), parameter(group))).collect::<Map<_, _>>(),
        "required": groups.iter().filter(|(_, group)| is_required(group)).map(|(name, _)| name).collect::<Vec<_>>(),
    })
}

/// The parameter for the controls that share one name.
fn parameter(group: &[&Field]) -> Value {
    let field = group[0];
    let values = || {
        let value = |field: &Field| field.attributes.get("value").unwrap_or("on").to_owned();
        group.iter().map(|field| (value(field), field.label.clone().unwrap_or_default())).collect::<Vec<_>>()
    };
    let mut schema = match field.kind().as_str() {
        "number" => number(field, None),
        "range" => number(field, Some((0.0, 100.0))),
        "date" => json!({ "type": "string", "format": "date" }),
        "time" => json!({ "type": "string", "format": "^([01][0-9]|2[0-3]):[0-5][0-9]$" }),
        "checkbox" if group.len() == 1 => json!({ "type": "boolean" }),
        "checkbox" => several_of(&values()),
        "radio" => one_of(&values()),
        "select" if field.attributes.has("multiple") => several_of(&field.options),
        "select" => one_of(&field.options),
        _ => match field.attributes.get("pattern") {
            Some(pattern) => json!({ "type": "string", "pattern": pattern }),
            None => json!({ "type": "string" }),
        },
    };
    let own = field.attributes.get("toolparamdescription").or(field.label.as_deref());
    let description = match group.len() {
        1 => own.or(field.attributes.get("aria-description")),
        _ => field.group_description.as_deref(),
    };
    const DATE_NOTE: &str = "Dates MUST be provided in 'YYYY-MM-DD' format.";
    match (description, field.kind() == "date") {
        (Some(description), true) => schema["description"] = format!("{description} ({DATE_NOTE})").into(),
        (None, true) => schema["description"] = DATE_NOTE.into(),
        (Some(description), false) => schema["description"] = description.into(),
        (None, false) => {}
    }
    schema
}

fn number(field: &Field, default_range: Option<(f64, f64)>) -> Value {
    let written = |name| field.attributes.get(name).and_then(|text| text.parse::<f64>().ok());
    let is_stepped = field.attributes.get("step") != Some("any");
    let mut schema = json!({ "type": "number" });
    for (keyword, number) in [
        ("minimum", written("min").or(default_range.map(|range| range.0))),
        ("maximum", written("max").or(default_range.map(|range| range.1))),
        ("multipleOf", is_stepped.then(|| written("step").filter(|&step| step > 0.0).unwrap_or(1.0))),
    ] {
        if let Some(number) = number.filter(|number| number.is_finite()) {
            schema[keyword] = if number.fract() == 0.0 { (number as i64).into() } else { number.into() };
        }
    }
    schema
}

fn one_of(options: &[(String, String)]) -> Value {
    let choice =
        |(value, label): &(String, String)| json!({ "type": "string", "const": value, "title": label });
    json!({
        "type": "string",
        "anyOf": options.iter().map(choice).collect::<Vec<_>>(),
        "enum": options.iter().map(|(value, _)| value).collect::<Vec<_>>(),
    })
}

fn several_of(options: &[(String, String)]) -> Value {
    json!({ "type": "array", "items": one_of(options), "uniqueItems": true })
}
