use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Fault, Survey};
use crate::text::quote;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "name-duplicate",
    title: "A name is used twice",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 8,
    when: "A second tool in one document has the name of the first, also after a single-page app has moved to \
        another route and back.",
    why: "Chrome keeps the first and refuses the second. A component that registers again whenever it \
        mounts is left with its oldest, stale tool.",
    example: "const controller = new AbortController();
document.modelContext?.registerTool(tool, { signal: controller.signal });
return () => controller.abort(); // when the component unmounts",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.faults().filter(|(_, fault)| **fault == Fault::NameInUse).map(|(tool, _)| {
        let name = tool.name();
        let hit = Hit::on_tool(tool, format!("{} is defined more than once in one document, and Chrome refuses all but the first.", quote(name)));
        match tool.form {
            Some(_) => hit.fix(format!("Keep toolname=\"{name}\" on one form only. Rename the others, or leave them plain if they are copies.")),
            None => hit.fix(format!("Register {name} once, or abort the earlier registration before making the next.")).code(RULE.example),
        }
    });
    let again = survey.round_trips().filter(|(tool, trip)| trip.duplicated.contains(tool.name())).map(
        |(tool, trip)| {
            let message = format!(
                "{} is registered again on a visit to {} and back, and Chrome keeps the first.",
                quote(tool.name()),
                trip.via
            );
            Hit::on_tool(tool, message)
                .fix(format!("Abort the registration of {} when its route is left.", tool.name()))
                .code(RULE.example)
        },
    );
    hits.chain(again).collect()
}
