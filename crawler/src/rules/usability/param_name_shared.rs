use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "param-name-shared",
    title: "Form controls share a name",
    group: Group::Usability,
    severity: Severity::Note,
    weight: 6,
    when: "A field of an annotated form shares its name with another control, and they aren't all radio buttons \
        or all checkboxes. This is a warning, with a weight of 6, if the field is required.",
    why: "Chrome leaves such a name out of the tool's schema, so an agent can't fill it in. Frameworks cause it \
        by putting a hidden field before each checkbox.",
    example: r#"<label><input type="checkbox" name="gift_wrap" value="1"> Gift wrap</label>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools.iter().filter_map(|tool| {
        let form = tool.form?;
        let mut shared = form.groups();
        shared.retain(|name, group| form.clashes(name, group));
        let is_required = shared.values().flatten().any(|field| field.attributes.has("required"));
        (!shared.is_empty()).then(|| {
            let names = list(shared.keys().copied().map(quote));
            Hit::on_tool(tool, format!("An agent can't fill in {names} of {}: several controls have that name.", quote(tool.name())))
                .severity(if is_required { Severity::Warning } else { Severity::Note })
                .fix("Give each control a name of its own, and drop a hidden field that only stands for an unticked box.")
        })
    });
    hits.collect()
}
