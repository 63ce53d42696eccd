use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Survey, is_valid_name};
use crate::text::quote;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "name-invalid",
    title: "Chrome refuses the name",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 10,
    when: "A tool's name is empty, is over 128 characters, or has anything but ASCII letters, digits, `_`, \
        `.` and `-`.",
    why: "Chrome drops the tool. For a form there is no error at all.",
    example: r#"name: "search_teas""#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits =
        survey.tools.iter().filter(|tool| !tool.reachable && !is_valid_name(tool.name())).map(|tool| {
            let message = match tool.name() {
                "" => "A tool has no name.".into(),
                name => format!(
                    "{} is not a name that Chrome takes: it allows 1 to 128 of A-Z, a-z, 0-9, _, . and -.",
                    quote(name)
                ),
            };
            let name = tool.definition.valid_name();
            Hit::on_tool(tool, message)
                .fix(format!("Name the tool {name}."))
                .code(tool.snippet("name", &name))
        });
    hits.collect()
}
