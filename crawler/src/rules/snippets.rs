//! Fixes to paste, written from a tool's own names.

use crate::survey::Tool;
use crate::text::{js_string, list};
use crate::words::Words;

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
