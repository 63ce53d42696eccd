//! Forms, their fields, and the attributes that make them tools.

use std::collections::HashMap;

use scraper::ElementRef;

use super::{Attributes, ancestors, live_elements, schema, text_of};
use crate::report::{Definition, Hints, ToolKind};
use crate::text::start_tag;

const TOOL_ATTRIBUTES: [&str; 4] = ["toolname", "tooldescription", "toolautosubmit", "toolparamdescription"];

/// A `<form>`, or another element that was given a `toolname` in the belief that it works.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Form {
    pub tag: String,
    pub attributes: Attributes,
    /// The controls that an agent could fill in.
    pub fields: Vec<Field>,
    /// The label of the first submit button.
    pub button: Option<String>,
    /// The HTTP method in lower case, after a hidden `_method` field.
    pub method: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Field {
    pub tag: String,
    pub attributes: Attributes,
    pub label: Option<String>,
    /// The `toolparamdescription` of the fieldset around it.
    pub group_description: Option<String>,
    /// A select's values, each with its label.
    pub options: Vec<(String, String)>,
}

impl Field {
    pub fn name(&self) -> Option<&str> {
        self.attributes.get("name").map(str::trim).filter(|name| !name.is_empty())
    }

    /// The `type` of an input, or the tag of any other control.
    pub fn kind(&self) -> String {
        match self.tag.as_str() {
            "input" => self.attributes.get("type").unwrap_or("text").to_ascii_lowercase(),
            other => other.to_owned(),
        }
    }

    /// The best words that the page has for this field.
    pub fn wording(&self) -> Option<&str> {
        let written =
            ["aria-label", "placeholder", "title"].iter().find_map(|name| self.attributes.get(name));
        self.label.as_deref().or(written).filter(|words| !words.is_empty())
    }

    pub fn start_tag(&self, changes: &[(&str, Option<&str>)]) -> String {
        rewrite(&self.tag, &self.attributes, changes)
    }
}

impl Form {
    /// True when the author meant this to be a tool, whether or not Chrome agrees.
    pub fn is_annotated(&self) -> bool {
        let spelled =
            |name| self.attributes.iter().find(|(written, _)| meant_attribute(written) == Some(name));
        match (spelled("toolname"), spelled("tooldescription")) {
            (Some(_), Some(_)) => true,
            // Sites about tools use `data-tool-name` for their own ends.
            (Some((written, _)), None) | (None, Some((written, _))) => !written.starts_with("data-"),
            (None, None) => false,
        }
    }

    /// The value of a tool attribute, however it was spelled.
    pub fn annotation(&self, name: &str) -> Option<&str> {
        let misspelled =
            || self.attributes.iter().find(|(written, _)| meant_attribute(written) == Some(name));
        self.attributes.get(name).or_else(|| misspelled().map(|(_, value)| value))
    }

    /// The tool that the author meant.
    pub fn definition(&self) -> Definition {
        Definition {
            name: self.annotation("toolname").unwrap_or_default().to_owned(),
            kind: ToolKind::Declarative,
            description: self.annotation("tooldescription").unwrap_or_default().to_owned(),
            input_schema: Some(schema::of(&self.fields)),
            hints: Hints { autosubmit: self.annotation("toolautosubmit").is_some(), ..Hints::default() },
        }
    }

    /// The form's start tag with attributes set, or removed where the value is `None`.
    pub fn start_tag(&self, changes: &[(&str, Option<&str>)]) -> String {
        rewrite(&self.tag, &self.attributes, changes)
    }
}

impl Attributes {
    /// Each tool attribute that is written wrongly and not also rightly, as `(written, meant)`.
    pub fn misspellings(&self) -> impl Iterator<Item = (&str, &'static str)> {
        self.iter()
            .filter_map(|(written, _)| Some((written, meant_attribute(written)?)))
            .filter(|(_, meant)| !self.has(meant))
    }
}

fn meant_attribute(written: &str) -> Option<&'static str> {
    if !written.contains("tool") {
        return None;
    }
    let bare = written.trim_start_matches("data-").trim_start_matches("webmcp-").trim_start_matches("mcp-");
    let joined = bare.replace(['-', '_', ':'], "");
    TOOL_ATTRIBUTES.into_iter().find(|&known| {
        let is_shortened = joined.ends_with("desc") && known.starts_with(&joined);
        is_shortened || strsim::osa_distance(known, &joined) <= known.len() / 7
    })
}

/// Keeps the attributes that identify an element or concern tools, and mends their spelling.
fn rewrite(tag: &str, attributes: &Attributes, changes: &[(&str, Option<&str>)]) -> String {
    let is_noise = |name: &str| matches!(name, "style" | "value") || name.starts_with("_ng");
    let respelled = attributes.iter().filter_map(|(written, value)| match meant_attribute(written) {
        Some(meant) if meant != written && attributes.has(meant) => None,
        meant => Some((meant.unwrap_or(written), value)),
    });
    let kept =
        respelled.filter(|(name, _)| !is_noise(name) && changes.iter().all(|(changed, _)| changed != name));
    start_tag(tag, kept.chain(changes.iter().filter_map(|&(name, value)| Some((name, value?)))))
}

pub(super) fn read_all(elements: &[ElementRef]) -> Vec<Form> {
    let mut labels = HashMap::new();
    let mut remote_controls: HashMap<&str, Vec<ElementRef>> = HashMap::new();
    for &element in elements {
        if let (Some(target), "label") = (element.attr("for"), element.value().name()) {
            labels.entry(target).or_insert(element);
        }
        if let Some(form) = element.attr("form") {
            remote_controls.entry(form).or_default().push(element);
        }
    }
    let is_form = |element: &ElementRef| {
        element.value().name() == "form"
            || element.attr("toolname").and(element.attr("tooldescription")).is_some()
    };
    let forms = elements.iter().copied().filter(is_form).map(|form| {
        let mut controls = live_elements(form);
        controls.retain(|control| control.attr("form").is_none());
        controls.extend(form.attr("id").and_then(|id| remote_controls.remove(id)).unwrap_or_default());
        read_form(form, &controls, &labels)
    });
    forms.collect()
}

fn read_form(form: ElementRef, controls: &[ElementRef], labels: &HashMap<&str, ElementRef>) -> Form {
    let method = controls.iter().find(|control| control.attr("name") == Some("_method"));
    let method = method.and_then(|field| field.attr("value")).or(form.attr("method")).unwrap_or("get");
    Form {
        tag: form.value().name().to_owned(),
        attributes: Attributes::of(form),
        fields: controls.iter().filter_map(|&control| read_field(control, labels)).collect(),
        button: controls.iter().find_map(|&control| submit_label(control)).filter(|label| !label.is_empty()),
        method: method.to_ascii_lowercase(),
    }
}

fn submit_label(control: ElementRef) -> Option<String> {
    match (control.value().name(), control.attr("type").map(str::to_ascii_lowercase).as_deref()) {
        ("button", None | Some("submit")) => Some(text_of(control)),
        ("input", Some("submit")) => control.attr("value").map(Into::into),
        _ => None,
    }
}

fn read_field(control: ElementRef, labels: &HashMap<&str, ElementRef>) -> Option<Field> {
    let tag = control.value().name();
    if !matches!(tag, "input" | "select" | "textarea") {
        return None;
    }
    let around = |name| ancestors(control).filter(move |ancestor| ancestor.value().name() == name);
    let label = control.attr("id").and_then(|id| labels.get(id).copied()).or_else(|| around("label").next());
    let options = live_elements(control).into_iter().filter(|option| option.value().name() == "option");
    let field = Field {
        tag: tag.to_owned(),
        attributes: Attributes::of(control),
        label: label.map(text_of).filter(|label| !label.is_empty()),
        group_description: around("fieldset")
            .find_map(|group| group.attr("toolparamdescription"))
            .map(Into::into),
        options: options
            .map(|option| (option.attr("value").map_or_else(|| text_of(option), Into::into), text_of(option)))
            .collect(),
    };
    let is_locked = field.attributes.has("disabled")
        || field.attributes.has("readonly")
        || around("fieldset").any(|group| group.attr("disabled").is_some());
    let is_fillable =
        !matches!(field.kind().as_str(), "hidden" | "submit" | "button" | "reset" | "image" | "file");
    (is_fillable && !is_locked).then_some(field)
}
