use std::collections::HashMap;

use crate::evidence::Page;
use crate::report::{Group, Place, Severity};
use crate::rules::{Hit, Rule, diff, schema};
use crate::script::Script;
use crate::survey::{Fault, Survey, owner_of, place_in};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "legacy-api",
    title: "Tools go to an API that Chrome lacks",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 12,
    when: "A tool is lost because the page uses `navigator.modelContext`, `window.webmcp`, \
        `provideContext`, `clearContext`, `registerTools` or `unregisterTool`. Using them only as a fallback is fine. \
        An unguarded call to a removed method that didn't run during the scan is a note.",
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
            hit.fix(signal_advice(api)).code(format!(
                "const controller = new AbortController();\n{}, {{ signal: controller.signal }});\n// Later: controller.abort();",
                registration.trim_end_matches(");")
            ))
        } else if let (Some(changes), place) =
            corrections.entry(tool.page.url()).or_insert_with(|| (corrected(tool.page), first_use(tool.page)))
        {
            let hit = hit.fix(format!("Replace {api} with today's API, in the feature check too.")).code(changes.as_str());
            hit.at(place.clone().or_else(|| tool.place()))
        } else {
            hit.fix(format!("Replace {api}, in the feature check too, with one call like this for each tool.")).code(registration)
        })
    });
    hits.chain(survey.site.pages.iter().filter_map(later_call)).collect()
}

/// A call that will throw once the page takes a tool away.
fn later_call(page: &Page) -> Option<Hit> {
    if !page.registers_tools() || page.api_uses().any(|api| api.may_supply_removed_methods) {
        return None;
    }
    let (script, (offset, method)) =
        page.scripts.iter().find_map(|script| Some((script, script.contents.api.throwing_call?)))?;
    let api = format!("document.modelContext.{method}");
    let hit = Hit::on_pages(
        &[page.url()],
        format!("The code calls {method}, which Chrome doesn't have, so that call will throw."),
    );
    let hit = hit.severity(Severity::Note).fix(signal_advice(&api)).about(api).code(RULE.example);
    Some(hit.owned_by(owner_of(script.url.as_str(), page.url())).at(place_in(script, offset, page)))
}

fn signal_advice(api: &str) -> String {
    format!("Remove the call to {api}. To take a tool away, abort the signal that it was registered with.")
}

/// The page's own lines, corrected. That can't be done where they rely on a stand-in, which Chrome wouldn't let in.
fn corrected(page: &Page) -> Option<String> {
    if page.api_uses().any(|api| api.overwrites_removed) {
        return None;
    }
    let changes =
        outdated(page).filter_map(|script| Some(format!("@@ {}\n{}", script.url, diff::of(script)?)));
    changes.reduce(|all, next| format!("{all}\n{next}"))
}

fn first_use(page: &Page) -> Option<Place> {
    outdated(page)
        .find_map(|script| place_in(script, script.contents.api.corrections.first()?.range.start, page))
}

/// A script that knows today's API too uses the old one on purpose.
fn outdated(page: &Page) -> impl Iterator<Item = &Script> {
    page.scripts.iter().map(|script| &**script).filter(|script| {
        let api = &script.contents.api;
        !(api.current && api.calls_register_tool)
    })
}
