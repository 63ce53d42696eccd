use super::sensitive_param;
use crate::markup::Form;
use crate::report::{Definition, Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::quote;
use crate::words::{Effect, Words};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "autosubmit-risky",
    title: "A risky form submits itself",
    group: Group::Safety,
    severity: Severity::Error,
    weight: 15,
    when: "A form that takes credentials, pays or deletes has `toolautosubmit`.",
    why: "With that attribute the visitor never sees what the agent filled in, so a mistaken or \
        manipulated agent acts for good.",
    example: r#"<form toolname="place_order" tooldescription="Fills in the order, which the visitor then confirms.">"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools.iter().filter(|tool| tool.definition.hints.autosubmit).filter_map(|tool| {
        let form = tool.form?;
        let message = format!(
            "The form {} {}, and is submitted without the visitor's confirmation.",
            quote(tool.name()),
            risk(&tool.definition, form)?
        );
        let hit = Hit::on_tool(tool, message).fix(format!(
            "Remove toolautosubmit from {}, so that the visitor presses the button.",
            tool.name()
        ));
        Some(hit.code(form.start_tag(&[("toolautosubmit", None)])))
    });
    hits.collect()
}

fn risk(Definition { name, description, .. }: &Definition, form: &Form) -> Option<String> {
    if let Some(secret) = form.fields.iter().find_map(sensitive_param::secret_in_field) {
        return Some(format!("takes {secret}"));
    }
    if Words::of(name).only_reads() {
        return None;
    }
    let action = form
        .attributes
        .get("action")
        .filter(|_| form.method != "get")
        .and_then(|action| action.rsplit('/').next());
    let labels = [Some(name.as_str()), form.button.as_deref(), action, Some(&form.method)];
    let effect = labels
        .into_iter()
        .flatten()
        .filter_map(|label| Words::of(label).effect())
        .chain(Words::of(description).without_fillers().announced_effect())
        .find(|&effect| effect != Effect::Sends);
    effect.map(|effect| effect.describe().into())
}
