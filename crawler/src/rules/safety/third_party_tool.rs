use crate::report::{Group, Owner, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "third-party-tool",
    title: "Another site's script registers tools",
    group: Group::Safety,
    severity: Severity::Note,
    weight: 0,
    when: "A tool is registered by a script from another domain, with none of the site's own code involved.",
    why: "Agents take such a tool for the site's own, and its supplier can change it at any time.",
    example: r#"<script src="https://widgets.example/1.4.2/tools.js" integrity="sha384-…" crossorigin></script>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.scripted_tools().filter_map(|tool| {
        let owner @ (Owner::ThirdParty(_) | Owner::Platform(_)) = tool.owner() else { return None };
        let hit = Hit::losing(tool, format!("A script from {owner} registers tools on this site."))
            .about(owner.to_string());
        Some(hit.at(tool.place()).fix(format!(
            "Check that you want the tools from {owner}, and pin the script's version where you can."
        )))
    });
    hits.collect()
}
