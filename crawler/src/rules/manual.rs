//! `docs/rules.md`, written from the rules themselves.

use super::{ALL, RULES_VERSION, Rule};
use crate::report::{Group, Severity};

/// Every rule, in Markdown.
pub fn manual() -> String {
    let mut text = format!(
        "# Rules\n\n<!-- Written by `farol explain --all`. Edit the rule's file in crawler/src/rules. -->\n\n\
         These are the rules of version {RULES_VERSION}. `farol explain RULE` prints any one of them, and \
         [Grades](grades.md) says how they add up to a score.\n"
    );
    for group in Group::ALL {
        text += &format!("\n## {}\n", group.question());
        text.extend(ALL.iter().filter(|rule| rule.group == group).map(|rule| section(rule)));
    }
    text
}

fn section(rule: &Rule) -> String {
    let Rule { id, title, when, why, example, .. } = rule;
    format!("\n### {id}\n\n**{title}.** {}\n\n{when}\n\n{why}\n\n```\n{example}\n```\n", rule.cost())
}

impl Rule {
    /// The severity and weight, as a sentence.
    pub fn cost(&self) -> String {
        match (self.severity, self.weight) {
            (Severity::Note, _) => "A note, which costs no points.".into(),
            (Severity::Warning, weight) => format!("A warning, with a weight of {weight}."),
            (Severity::Error, weight) => format!("An error, with a weight of {weight}."),
        }
    }
}
