use crate::markup::Form;
use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Survey, Tool};
use crate::text::{list, quote};
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "form-not-annotated",
    title: "A form could be a tool",
    group: Group::Coverage,
    severity: Severity::Note,
    weight: 15,
    when: "A page has a form with fields to fill in, and no tool for it. Log-in and consent forms are left \
        alone.",
    why: "Two attributes give agents the form with its fields and labels, so that they needn't find and \
        click their way through it.",
    example: r#"<form toolname="find_shop" tooldescription="Finds the shops nearest to a postal code.">"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let mut hits = Vec::new();
    for (page, tools) in survey.tools_by_page() {
        let plain = page.top().markup.forms.iter().filter(|form| is_useful(form));
        hits.extend(plain.filter(|form| !tools.iter().any(|tool| stands_for(tool, form))).map(|form| {
            let mut fields: Vec<&str> = form.fields.iter().filter_map(|field| field.name()).collect();
            fields.dedup();
            Hit::on_pages(
                &[page.url()],
                format!("The form with {} isn't a tool.", list(fields.iter().copied().map(quote))),
            )
            .about(fields.join(" "))
            .fix("Add a name and a description to the form.")
            .code(proposal(form))
        }));
    }
    hits
}

pub(in crate::rules) fn is_useful(form: &Form) -> bool {
    let takes_input = form.fields.iter().any(|field| field.name().is_some() && field.kind() != "checkbox");
    let is_choice_alone =
        form.fields.len() == 1 && form.fields[0].kind() == "select" && form.button.is_none();
    let takes_password = form.fields.iter().any(|field| field.kind() == "password");
    let labels = ["id", "class", "action"].iter().filter_map(|name| form.attributes.get(name));
    let is_consent = labels.map(Words::of).any(|words| words.has("cookie cookies consent"));
    !form.is_annotated() && takes_input && !is_choice_alone && !takes_password && !is_consent
}

/// True when the tool seems to do the form's job already.
fn stands_for(tool: &Tool, form: &Form) -> bool {
    let shares_a_field = tool
        .definition
        .parameters()
        .any(|parameter| form.fields.iter().any(|field| field.name() == Some(parameter.name)));
    shares_a_field || is_search(form) && Words::of(tool.name()).has("search find buscar pesquisar")
}

fn is_search(form: &Form) -> bool {
    let takes_query = form
        .fields
        .iter()
        .any(|field| field.kind() == "search" || matches!(field.name(), Some("q" | "s" | "query")));
    takes_query || form.attributes.get("role") == Some("search")
}

/// The form's start tag, annotated in the page's own words.
pub(in crate::rules) fn proposal(form: &Form) -> String {
    let action =
        form.attributes.get("action").and_then(|action| action.split('?').next()?.rsplit('/').next());
    let sources =
        [is_search(form).then_some("search"), form.button.as_deref(), form.attributes.get("id"), action];
    let name = sources.into_iter().flatten().find_map(|text| Words::of(text).without_fillers().tool_name());
    let fields = list(form.fields.iter().filter_map(|field| field.wording().or(field.name())));
    let description = format!("Fills in the {} form: {fields}.", form.button.as_deref().unwrap_or("page's"));
    form.start_tag(&[
        ("toolname", Some(name.as_deref().unwrap_or("submit_form"))),
        ("tooldescription", Some(&description)),
    ])
}
