use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::quote;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "lost-on-navigation",
    title: "A tool doesn't come back with its route",
    group: Group::Reach,
    severity: Severity::Warning,
    weight: 8,
    when: "In a single-page app, a tool is gone after moving to another route and back without reloading.",
    why: "An agent moves about as a visitor does. A tool that is removed on leaving and registered only at \
        start-up is then missing until the next reload.",
    example: "useEffect(() => {
  const controller = new AbortController(); // a new one each time: an aborted signal stays aborted
  document.modelContext?.registerTool(tool, { signal: controller.signal });
  return () => controller.abort();
}, []);",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let lost = survey.round_trips().filter(|(tool, trip)| trip.lost.contains(tool.name()));
    let hits = lost.map(|(tool, trip)| {
        Hit::on_tool(tool, format!("{} is gone after a visit to {} and back.", quote(tool.name()), trip.via))
            .fix(format!("Register {} each time that its route is entered.", tool.name()))
            .code(RULE.example)
    });
    hits.collect()
}
