use crate::markup::Field;
use crate::report::{Group, Severity};
use crate::rules::proposal::name_for;
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::{count, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "param-unnamed",
    title: "A form field has no name",
    group: Group::Usability,
    severity: Severity::Error,
    weight: 8,
    when: "A field of an annotated form has no `name`. This is an error if the field is required or the form \
        has no named field at all, and a warning otherwise.",
    why: "Chrome leaves the field out of the tool's schema, so an agent can't fill it in. If it is \
        required, the form can never be submitted.",
    example: r#"<label>Postal code <input name="postal_code" required></label>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools.iter().filter_map(|tool| {
        let unnamed: Vec<&Field> = tool.form?.fields.iter().filter(|field| field.name().is_none()).collect();
        let is_required = unnamed.iter().any(|field| field.attributes.has("required"));
        let is_useless = is_required || unnamed.len() == tool.form?.fields.len();
        (!unnamed.is_empty()).then(|| {
            let outcome =
                if is_required { "so an agent can never submit it" } else { "which an agent can't fill in" };
            let tags = unnamed.iter().map(|field| field.start_tag(&[("name", Some(&name_for(field)))]));
            Hit::on_tool(
                tool,
                format!(
                    "The form {} has {} without a name, {outcome}.",
                    quote(tool.name()),
                    count(unnamed.len(), "field")
                ),
            )
            .severity(if is_useless { Severity::Error } else { Severity::Warning })
            .fix(format!("Give each field of {} a name.", tool.name()))
            .code(tags.collect::<Vec<_>>().join("\n"))
        })
    });
    hits.collect()
}
