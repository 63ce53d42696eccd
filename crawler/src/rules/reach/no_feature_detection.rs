use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Survey, owner_of, place_at};
use crate::text::quote;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "no-feature-detection",
    title: "The page throws without the API",
    group: Group::Reach,
    severity: Severity::Warning,
    weight: 8,
    when: "The page throws an error in a browser without WebMCP that it doesn't throw in one with it.",
    why: "Most browsers have no `document.modelContext`, and Chrome loses it too when the token expires. \
        The error stops the rest of that script for those visitors.",
    example: "if (document.modelContext) {
  document.modelContext.registerTool(tool);
}",
    check,
};

/// An error that has none of these is more likely chance than the API's absence.
const SIGNS: &[&str] = &["modelcontext", "mcp", "tool", "undefined", "null", "respondwith"];

fn check(survey: &Survey) -> Vec<Hit> {
    let errors = survey
        .site
        .pages
        .iter()
        .flat_map(|page| page.errors_without_api.iter().map(move |error| (page, error)));
    let errors =
        errors.filter(|(_, error)| SIGNS.iter().any(|sign| error.message.to_lowercase().contains(sign)));
    let hits = errors.map(|(page, error)| {
        let hit = Hit::on_pages(
            &[page.url()],
            format!("In a browser without WebMCP the page throws {}.", quote(&error.message)),
        )
        .about(&error.message)
        .fix("Use the API only after checking that it is there.")
        .code(RULE.example);
        match &error.at {
            Some(at) => hit.at(Some(place_at(at, page))).owned_by(owner_of(&at.url, page.url())),
            None => hit,
        }
    });
    hits.collect()
}
