//! A tool for a plain form, in the page's own words.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::schema::js_literal;
use crate::markup::{Field, Form};
use crate::text::{clip, js_key, js_string, list, start_tag};
use crate::words::Words;

/// A button that says only this doesn't say what its form is for.
const BLAND: &str = "submit send go ok next continue save apply form enviar continuar salvar guardar seguinte siguiente \
    aplicar formulario";
const PARAMETER_DESCRIPTION_CHARS: usize = 150;
const MOST_CHOICES: usize = 50;

pub(super) struct Proposal<'a> {
    form: &'a Form,
    pub name: String,
    /// What the page calls the form.
    title: Option<&'a str>,
    /// True only when all that the form shows says that it changes nothing.
    only_reads: bool,
}

impl<'a> Proposal<'a> {
    /// `taken` has the names that are in use.
    pub fn of(form: &'a Form, taken: &HashSet<String>) -> Self {
        let attribute = |name| form.attributes.get(name);
        let action = attribute("action")
            .and_then(|action| action.split(['?', '.']).next()?.rsplit('/').find(|part| !part.is_empty()));
        let legend = form
            .fieldset_of(&form.fields.iter().collect::<Vec<_>>())
            .and_then(|fieldset| fieldset.legend.as_deref());
        let title = legend.or(attribute("aria-label")).or(form.heading.as_deref());
        let sources = [
            form.button.as_deref(),
            is_search(form).then_some("search"),
            title,
            attribute("id"),
            attribute("name"),
            action,
        ];
        let names = sources.into_iter().flatten().map(|text| Words::of(text).without_fillers());
        let names: Vec<String> = names
            .filter(|words| words.0.len() > 1 || !words.has(BLAND))
            .filter_map(|words| words.tool_name())
            .collect();
        let numbered = (taken.len() + 1..).map(|n| format!("fill_in_form_{n}"));
        let name = names
            .into_iter()
            .chain(numbered)
            .find(|name| !taken.contains(name))
            .expect("numbers never run out");

        let labels = || [form.button.as_deref(), action].into_iter().flatten().map(Words::of);
        let looks_up = is_search(form) || labels().any(|words| words.only_reads());
        let only_reads = form.method == "get" && looks_up && labels().all(|words| words.effect().is_none());
        Self { form, name, title: title.or(form.button.as_deref()), only_reads }
    }

    fn description(&self) -> String {
        let form = self.title.map_or("the form".into(), |title| format!("the “{}” form", clip(title, 80)));
        let fields = self
            .form
            .groups()
            .into_iter()
            .map(|(name, group)| clip(&self.wording(name, &group), 40).to_lowercase());
        let ending =
            if self.only_reads { "and shows the results" } else { "for the visitor to check and send" };
        format!("Fills in {form} with {}, {ending}.", list(fields))
    }

    fn wording(&self, name: &str, group: &[&Field]) -> String {
        let written = match group {
            [field] => field.wording(),
            _ => self.form.fieldset_of(group).and_then(|fieldset| fieldset.legend.clone()),
        };
        written.unwrap_or_else(|| Words::of(name).0.join(" "))
    }

    fn parameter_description(&self, name: &str, group: &[&Field]) -> String {
        let wording = self.wording(name, group);
        let placeholder = group[0].attributes.get("placeholder").map(str::trim);
        let text = match placeholder.filter(|hint| !hint.is_empty() && !hint.starts_with(&wording)) {
            Some(hint) => format!("{wording} ({hint})"),
            None => wording,
        };
        clip(&text, PARAMETER_DESCRIPTION_CHARS).into_owned()
    }

    /// The form's start tag, then those inside it that have to change.
    pub fn markup(&self) -> String {
        let description = self.description();
        let mut tags = vec![self.form.start_tag(&[
            ("toolname", Some(&self.name)),
            ("tooldescription", Some(&description)),
            ("toolautosubmit", self.only_reads.then_some("")),
        ])];
        for (name, group) in self.form.groups() {
            let text = self.parameter_description(name, &group);
            tags.extend(
                (group.len() > 1 || group[0].label.as_ref() != Some(&text))
                    .then(|| describing_tag(self.form, &group, &text)),
            );
        }
        let unnamed = self.form.fields.iter().filter(|field| field.name().is_none());
        tags.extend(unnamed.map(|field| {
            let (name, wording) = (name_for(field), field.wording());
            field.start_tag(&[
                ("name", Some(&name)),
                ("toolparamdescription", wording.as_deref().or(Some(&name))),
            ])
        }));
        tags.join("\n  ")
    }

    /// The same tool, registered by a script.
    pub fn script(&self) -> String {
        let mut properties = Map::new();
        let built = self.form.definition().input_schema.unwrap_or_default();
        for (name, group) in self.form.groups() {
            if let Some(mut parameter) = built["properties"].get(name).cloned().map(portable) {
                parameter["description"] = self.parameter_description(name, &group).into();
                properties.insert(name.to_owned(), parameter);
            }
        }
        let schema = json!({ "properties": properties, "required": built["required"] });
        form_script(self.form, &self.name, &self.description(), &schema, self.only_reads)
    }
}

/// A script's tool that fills in `form`, and submits it or leaves that to the visitor.
pub(super) fn form_script(
    form: &Form,
    name: &str,
    description: &str,
    schema: &Value,
    submits: bool,
) -> String {
    let properties =
        schema["properties"].as_object().into_iter().flatten().filter(|(name, _)| !name.is_empty());
    let properties: String = properties
        .map(|(name, schema)| format!("\n      {}: {},", js_key(name), js_literal(&portable(schema.clone()))))
        .collect();
    let finder = match (
        form.attributes.get("id"),
        form.fields.iter().find_map(|field| field.attributes.get("name")),
    ) {
        (None, Some(field)) => {
            format!("[...document.forms].find((form) => form.elements[{}])", js_string(field))
        }
        (None, None) => "document.forms[0]".into(),
        (Some(id), _) => format!("document.getElementById({})", js_string(id)),
    };
    let hints = if submits && form.method == "get" { "\n  annotations: { readOnlyHint: true }," } else { "" };
    let ending = match submits {
        true => "form.requestSubmit();\n    return \"The form is sent, and the page shows the outcome.\";",
        false => {
            "form.scrollIntoView();\n    return \"The form is filled in. Ask the visitor to check and send it.\";"
        }
    };
    format!(
        r#"document.modelContext?.registerTool({{
  name: {},
  description: {},
  inputSchema: {{
    type: "object",
    properties: {{{properties}
    }},
    required: {},
  }},{hints}
  execute(input) {{
    const form = {finder};
    for (const field of form.elements) {{
      if (!Object.hasOwn(input, field.name)) continue;
      const values = [input[field.name]].flat();
      if (field.multiple && field.options) for (const option of field.options) option.selected = values.includes(option.value);
      else if (["checkbox", "radio"].includes(field.type)) field.checked = values[0] === true || values.includes(field.value);
      else field.value = values[0];
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, {{ bubbles: true }}));
    }}
    {ending}
  }},
}});"#,
        js_string(name),
        js_string(description),
        js_literal(&schema["required"]),
    )
}

/// Without what Chrome writes into a form's schema and a script needn't.
fn portable(mut parameter: Value) -> Value {
    if let Some(members) = parameter.as_object_mut() {
        members.retain(|keyword, value| {
            keyword != "anyOf" && value.as_array().is_none_or(|list| list.len() <= MOST_CHOICES)
        });
        if members.get("format").is_some_and(|format| format != "date") {
            let pattern = members.shift_remove("format").unwrap_or_default();
            members.insert("pattern".into(), pattern);
        }
        members.entry("items").and_modify(|items| *items = portable(items.take()));
    }
    parameter
}

/// The tag that gives the parameter of these fields a description.
pub(super) fn describing_tag(form: &Form, group: &[&Field], description: &str) -> String {
    let change = [("toolparamdescription", Some(description))];
    let holds_only_these = |fieldset: &&_| {
        let others = form.fields.iter().filter(|field| field.name() != group[0].name());
        others
            .flat_map(|field| &field.fieldsets)
            .all(|&index| !std::ptr::eq(&form.fieldsets[index], *fieldset))
    };
    match (group, form.fieldset_of(group).filter(holds_only_these)) {
        ([field], _) => field.start_tag(&change),
        (_, Some(fieldset)) => fieldset.start_tag(&change),
        (_, None) => {
            start_tag("fieldset", [("toolparamdescription", description)])
                + " <!-- new, around the choices -->"
        }
    }
}

pub(super) fn name_for(field: &Field) -> String {
    // A placeholder is often an example, so it comes last.
    let label = field.label.clone().or(field.attributes.get("aria-label").map(Into::into));
    let sources = [label, field.attributes.get("id").map(Into::into), field.wording()];
    let name = sources.into_iter().flatten().find_map(|text| Words::of(&text).without_fillers().tool_name());
    name.unwrap_or_else(|| field.kind())
}

pub(super) fn is_search(form: &Form) -> bool {
    let is_query =
        |field: &Field| field.kind() == "search" || matches!(field.name(), Some("q" | "s" | "query"));
    form.fields.iter().any(is_query) || form.attributes.get("role") == Some("search")
}
