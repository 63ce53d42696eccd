use std::collections::HashMap;

use crate::evidence::Page;
use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, diff, schema};
use crate::survey::{Fault, Survey};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "legacy-api",
    title: "Tools go to an API that Chrome lacks",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 12,
    when: "A tool is lost because the page uses `navigator.modelContext`, `window.webmcp`, \
        `provideContext`, `clearContext`, `registerTools` or `unregisterTool`. Using them only as a fallback is fine.",
    why: "Many tutorials teach drafts of the API that no longer exist. The usual feature check then skips \
        the registration without any error.",
    example: "const controller = new AbortController();
document.modelContext?.registerTool(tool, { signal: controller.signal });
controller.abort(); // removes the tool",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let mut corrections = HashMap::new();
    let hits = survey.faults().filter_map(|(tool, fault)| {
        let Fault::RemovedApi(api) = fault else { return None };
        let hit = Hit::on_tool(tool, format!("The page relies on {api}, which Chrome doesn't have.")).about(api);
        let registration = schema::registration(&tool.definition);
        Some(if api.ends_with("unregisterTool") || api.ends_with("clearContext") {
            hit.fix(format!("Remove the call to {api}. To take a tool away, abort the signal that it was registered with.")).code(format!(
                "const controller = new AbortController();\n{}, {{ signal: controller.signal }});\n// Later: controller.abort();",
                registration.trim_end_matches(");")
            ))
        } else if let Some(changes) = corrections.entry(tool.page.url()).or_insert_with(|| corrected(tool.page)) {
            hit.fix(format!("Replace {api} with today's API, in the feature check too.")).code(changes.as_str())
        } else {
            hit.fix(format!("Replace {api}, in the feature check too, with one call like this for each tool.")).code(registration)
        })
    });
    hits.collect()
}

/// The page's own lines, corrected. A script that knows today's API too uses the old one on purpose.
fn corrected(page: &Page) -> Option<String> {
    let outdated = page.scripts.iter().filter(|script| {
        let api = &script.contents.api;
        !(api.current && api.calls_register_tool)
    });
    let changes = outdated.filter_map(|script| Some(format!("@@ {}\n{}", script.url, diff::of(script)?)));
    changes.reduce(|all, next| format!("{all}\n{next}"))
}
