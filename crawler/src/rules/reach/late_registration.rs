use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "late-registration",
    title: "Tools appear late",
    group: Group::Reach,
    severity: Severity::Warning,
    weight: 5,
    when: "The page's first tool appears more than 3 seconds after its load event.",
    why: "An agent reads the list of tools when it arrives. If the list is empty then, it goes on without \
        them.",
    example: r#"<script type="module">
  document.modelContext?.registerTool({ ...tool, execute: async (input) => (await import("/search.js")).run(input) });
</script>"#,
    check,
};

const LATE_FROM_MILLISECONDS: u32 = 3_000;

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools_by_page().filter_map(|(page, tools)| {
        let after = page.first_tool_after.filter(|&after| after >= LATE_FROM_MILLISECONDS)?;
        let first = tools.first()?;
        let message = format!(
            "The first tool appears about {} seconds after the page has loaded.",
            after.div_ceil(1_000)
        );
        let advice = format!(
            "Register {} as the page loads, and leave slow work for when it is called.",
            first.name()
        );
        Some(
            Hit::on_pages(&[page.url()], message)
                .owned_by(first.owner())
                .at(first.place())
                .fix(advice)
                .with_tools(tools),
        )
    });
    hits.collect()
}
