use crate::report::{Definition, Group, Severity};
use crate::rules::snippets::is_unfinished;
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::quote;
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "description-vague",
    title: "The description says too little",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 5,
    when: "A description is a word or two, is a placeholder, or only repeats the tool's name.",
    why: "An agent picks among tools by their descriptions. It passes over one that it doesn't understand, \
        or calls it for the wrong thing.",
    example: r#"description: "Searches the tea catalogue by keyword and returns up to ten teas with their prices.""#,
    check,
};

const PLACEHOLDER_OPENINGS: &str = "lorem_ipsum fixme tbd xxx description_here description_goes_here your_description \
    add_description add_a_description describe_your describe_what tool_description descricao_aqui descripcion_aqui \
    descricao_da_ferramenta descripcion_de_la_herramienta";

const EMPTY_WORDS: &str =
    "is it my use used does do something stuff things test example sample helper useful esta e es";

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.defined_tools().filter_map(|tool| {
        let flaw = flaw(&tool.definition)?;
        let message = format!(
            "The description of {}, {}, {flaw}.",
            quote(tool.name()),
            quote(&tool.definition.description)
        );
        let hit = Hit::on_tool(tool, message)
            .fix(format!("Say what {} does, when to use it and what it returns.", tool.name()));
        Some(hit.code(tool.snippet("description", &tool.draft_description())))
    });
    hits.collect()
}

fn flaw(tool: &Definition) -> Option<&'static str> {
    let text = tool.description.trim();
    let words = Words::of(text);
    // Chinese, Japanese, Korean and Thai say more per character, and most of them use no spaces.
    let is_dense = text.chars().any(|c| matches!(c, '\u{e00}'..='\u{109f}' | '\u{2e80}'..='\u{d7af}'));
    let length = text.chars().count();
    let is_short = if is_dense { length < 5 } else { words.0.len() < 3 && length < 25 };
    let name = Words::of(&tool.name);
    let empty = Words::of(EMPTY_WORDS);
    if text.is_empty() {
        None
    } else if words.starts_with(PLACEHOLDER_OPENINGS) || text.starts_with("TODO") || is_unfinished(text) {
        Some("is a placeholder")
    } else if is_short {
        Some("is too short to choose by")
    } else {
        words
            .without_fillers()
            .stems()
            .all(|stem| name.stems().chain(empty.stems()).any(|other| other == stem))
            .then_some("says no more than its name")
    }
}
