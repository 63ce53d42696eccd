use crate::report::{Group, Parameter, Severity};
use crate::rules::proposal::describing_tag;
use crate::rules::snippets::is_unfinished;
use crate::rules::{Hit, Rule, schema};
use crate::survey::{Survey, Tool};
use crate::text::{list, quote};
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "param-undescribed",
    title: "A parameter has no description",
    group: Group::Usability,
    severity: Severity::Warning,
    weight: 4,
    when: "A parameter has no `description`. For a form field, its label or `toolparamdescription` supplies \
        one.",
    why: "From a name alone, an agent guesses at the format, the unit and the allowed values.",
    example: r#"query: { type: "string", description: "Words to look for, such as green jasmine." }

<input name="postal_code" toolparamdescription="Postal code, such as 01310-100.">"#,
    check,
};

const MOST_DRAFTS: usize = 30;

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.defined_tools().filter_map(|tool| {
        let is_bare = |parameter: &Parameter| {
            !parameter.name.is_empty()
                && parameter.description().is_none_or(is_unfinished)
                && parameter.schema.get("$ref").is_none()
        };
        let bare: Vec<Parameter> = tool.definition.parameters().filter(is_bare).collect();
        (!bare.is_empty()).then(|| {
            let names = list(bare.iter().map(|parameter| quote(parameter.name)));
            Hit::on_tool(tool, format!("{} doesn't describe {names}.", quote(tool.name())))
                .fix(format!(
                    "Say what each parameter of {} means, with its format or an example.",
                    tool.name()
                ))
                .code(
                    bare.iter()
                        .take(MOST_DRAFTS)
                        .map(|parameter| described(tool, parameter))
                        .collect::<Vec<_>>()
                        .join("\n"),
                )
        })
    });
    hits.collect()
}

fn described(tool: &Tool, parameter: &Parameter) -> String {
    let draft = format!("The {}, such as …", Words::of(parameter.name).0.join(" "));
    match tool.form.and_then(|form| Some((form, form.groups().swap_remove(parameter.name)?))) {
        Some((form, group)) => {
            let wording = if let [field] = group[..] { field.wording() } else { None };
            describing_tag(form, &group, &wording.unwrap_or(draft))
        }
        None => schema::property_with(parameter.name, parameter.schema, "description", draft.into()),
    }
}
