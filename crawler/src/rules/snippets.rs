//! Fixes to paste, written from a tool's own names.

use crate::report::Definition;
use crate::survey::{Tool, is_valid_name};
use crate::text::{js_string, list};
use crate::words::Words;

/// True for one of Farol's own drafts, pasted without its blank filled in.
pub(super) fn is_unfinished(description: &str) -> bool {
    description.ends_with("Returns …") || description.ends_with(", such as …")
}

impl Definition {
    /// Its name, or one made from its words if Chrome refuses that.
    pub(super) fn valid_name(&self) -> String {
        let own = Some(self.name.clone()).filter(|name| is_valid_name(name));
        let made = [&self.name, &self.description].map(|text| Words::of(text).without_fillers().tool_name());
        own.or(made.into_iter().flatten().next()).unwrap_or_else(|| "my_tool".into())
    }
}

impl Tool<'_> {
    /// The code that sets the tool's `name` or `description`, as a form attribute or a member.
    pub(super) fn snippet(&self, member: &str, value: &str) -> String {
        match self.form {
            Some(form) => form.start_tag(&[(&format!("tool{member}"), Some(value))]),
            None => format!("{member}: {},", js_string(value)),
        }
    }

    /// A description for the author to finish.
    pub(super) fn draft_description(&self) -> String {
        let in_words = |name| Words::of(name).0.join(" ");
        let inputs = list(self.definition.parameters().map(|parameter| in_words(parameter.name)));
        let inputs = if inputs.is_empty() { inputs } else { format!(", given the {inputs}") };
        format!("Use this to {}{inputs}. Returns …", in_words(self.name()))
    }
}
