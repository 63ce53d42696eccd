use std::collections::{BTreeMap, HashSet};

use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Survey, Tool};
use crate::text::{list, quote};
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "tools-lookalike",
    title: "Tools can't be told apart",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 5,
    when: "Tools on one page have the same description, or names that differ only in case or separators.",
    why: "The agent has nothing to choose by, and picks one at random.",
    example: r#"{ name: "search_teas", description: "Searches loose teas by keyword." }
{ name: "search_teapots", description: "Searches teapots by keyword." }"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let mut hits = Vec::new();
    for (page, tools) in survey.tools_by_page() {
        let mut alike: BTreeMap<(&str, String), Vec<&Tool>> = BTreeMap::new();
        // Two frames may each have a tool of one name.
        let mut names = HashSet::new();
        for tool in tools.into_iter().filter(|tool| names.insert(tool.name())) {
            let description =
                Words::of(&tool.definition.description).0.into_iter().filter(|word| word != "the");
            let likenesses = [
                ("the same description", description.collect()),
                ("nearly the same name", Words::of(tool.name()).0.concat()),
            ];
            for likeness in likenesses.into_iter().filter(|(_, text)| !text.is_empty()) {
                alike.entry(likeness).or_default().push(tool);
            }
        }
        hits.extend(alike.into_iter().filter(|(_, group)| group.len() > 1).map(|((likeness, _), group)| {
            let names = list(group.iter().map(|tool| quote(tool.name())));
            Hit::on_pages(&[page.url()], format!("{names} have {likeness}."))
                .about(group[0].name())
                .owned_by(group[1].owner())
                .at(group[1].place())
                .fix(format!(
                    "Say in each of {names} what sets it apart, or merge them into one tool with a parameter."
                ))
                .with_tools(group)
        }));
    }
    hits
}
