use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "tool-on-demand",
    title: "Some tools appear only later",
    group: Group::Coverage,
    severity: Severity::Note,
    weight: 0,
    when: "The site's scripts define tools that no page registered while it loaded.",
    why: "Such tools wait for a click, a consent banner or a log-in, or belong to a page that wasn't read. \
        That is often right, but the scan can't check them, and an agent that has just arrived doesn't \
        see them.",
    example: "document.modelContext?.registerTool(openCart); // at load, and it leads to the others",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let Some(first) = survey.dormant.first() else { return Vec::new() };
    let names = list(survey.dormant.iter().map(|dormant| quote(&dormant.code.definition.name)));
    let hit = Hit::on_pages(
        &[first.page.url()],
        format!("The code defines {names}, which no page registered for a first-time visitor."),
    );
    vec![hit.fix("To check them, scan the address where they appear, and pass the cookie of a log-in or a consent with --cookie. Register at load any that an arriving agent needs.")]
}
