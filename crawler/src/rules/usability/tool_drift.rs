use std::collections::{BTreeMap, HashMap, HashSet};

use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Survey, Tool};
use crate::text::quote;
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "tool-drift",
    title: "One name means different things",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 4,
    when: "A tool has other parameters, or quite another description, on another page in the same language.",
    why: "An agent remembers a tool from the last page, and calls it in the same way on the next.",
    example: r#"import { searchTeas } from "/tools.js"; // one definition, for every page
document.modelContext?.registerTool(searchTeas);"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let mut first_by_name: HashMap<&str, &Tool> = HashMap::new();
    let hits = survey.defined_tools().filter_map(|tool| {
        let first = *first_by_name.entry(tool.name()).or_insert(tool);
        let difference = difference(first, tool).filter(|_| first.page.url() != tool.page.url())?;
        let message = format!(
            "{} has {difference} on {} than on {}.",
            quote(tool.name()),
            tool.page.url(),
            first.page.url()
        );
        let pages = [first.pages.as_slice(), &tool.pages].concat();
        let hit = Hit::on_pages(&pages, message)
            .about(tool.name())
            .with_tools([tool])
            .owned_by(tool.owner())
            .at(tool.place());
        Some(hit.fix(format!(
            "Define {} once and share it between the pages, or give each variant its own name.",
            tool.name()
        )))
    });
    hits.collect()
}

/// Choices, and a product's name in a description, may rightly change from page to page.
fn difference(a: &Tool, b: &Tool) -> Option<&'static str> {
    let signature = |tool: &Tool| -> BTreeMap<String, _> {
        tool.definition
            .parameters()
            .map(|parameter| (parameter.name.to_owned(), (parameter.type_name(), parameter.required)))
            .collect()
    };
    let words = |tool: &Tool| -> HashSet<String> {
        Words::of(&tool.definition.description).without_fillers().0.into_iter().collect()
    };
    let (a_words, b_words) = (words(a), words(b));
    let shares_most_words = 2 * a_words.intersection(&b_words).count() >= a_words.len().min(b_words.len());
    let is_translated = a.page.top().markup.language != b.page.top().markup.language;
    // Without spaces between words, there is no telling how much two sentences share.
    let is_prose = a_words.len().min(b_words.len()) > 2;
    if signature(a) != signature(b) {
        Some("other parameters")
    } else {
        (is_prose && !shares_most_words && !is_translated).then_some("another description")
    }
}
