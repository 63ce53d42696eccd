use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::list;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "misspelled-attribute",
    title: "A tool attribute is misspelled",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 10,
    when: "A form or field has `tool-name`, `data-tooldescription` or another near miss for a WebMCP \
        attribute.",
    why: "Chrome knows `toolname`, `tooldescription`, `toolautosubmit` and `toolparamdescription`, and \
        ignores every other spelling.",
    example: r#"<form toolname="find_shop" tooldescription="Finds the shops nearest to a postal code.">"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools.iter().filter_map(|tool| {
        let form = tool.form?;
        let fields: Vec<_> =
            form.fields.iter().filter(|field| field.misspellings().next().is_some()).collect();
        let in_fields = fields.iter().flat_map(|field| field.misspellings());
        let mut mistakes: Vec<_> = form.misspellings().chain(in_fields).collect();
        mistakes.dedup();
        (!mistakes.is_empty()).then(|| {
            let tags = fields.iter().map(|field| format!("\n  {}", field.start_tag(&[])));
            Hit::on_tool(
                tool,
                format!("Chrome ignores {} on this form.", list(mistakes.iter().map(|(written, _)| written))),
            )
            .fix(format!("Write {} for {}.", list(mistakes.iter().map(|(_, meant)| meant)), tool.name()))
            .code(form.start_tag(&[]) + &tags.collect::<String>())
        })
    });
    hits.collect()
}
