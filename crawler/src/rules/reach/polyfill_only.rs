use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::{Fault, Survey};

pub(in crate::rules) static RULE: Rule = Rule {
    id: crate::rules::POLYFILL_ONLY,
    title: "Tools reach a polyfill, not the browser",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 8,
    when: "A tool is registered with the page's own stand-in for the API, and Chrome never gets it.",
    why: "A polyfill makes the code look as if it works, in the console and in tests, but the browser's \
        agent sees only tools that the browser itself holds.",
    example: r#"<head>
  <meta http-equiv="origin-trial" content="YOUR_TOKEN">
  <script src="/polyfill.js"></script>
</head>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.faults().filter_map(|(tool, fault)| {
        let Fault::Polyfill(api) = fault else { return None };
        let message = format!("The page supplies its own {api}, and tools end there without reaching Chrome.");
        let hit = Hit::on_tool(tool, message).about(api);
        let stands_in = tool.attempt.is_some_and(|attempt| attempt.route == crate::evidence::Route::Browser);
        Some(match stands_in {
            true => hit.fix("The polyfill steps in only because the API is off when it loads. Put a working trial token before it."),
            false => hit
                .fix("Register each tool with the browser's own API, and let the polyfill load only where that is missing.")
                .code(schema::registration(&tool.definition)),
        })
    });
    hits.collect()
}
