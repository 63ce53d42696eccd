use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Survey, Tool};
use crate::text::{list, quote};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "unknown-member",
    title: "Chrome ignores part of the definition",
    group: Group::Usability,
    severity: Severity::Note,
    weight: 6,
    when: "A tool has a member or hint that Chrome doesn't read. This is a warning, with a weight of 6, \
        when it was meant to protect the tool or to carry its schema.",
    why: "Members such as `requiresAuth` and `destructiveHint` come from other protocols and old drafts. \
        Here they do nothing, though they read as if they did.",
    example: r#"annotations: { consequentialHint: true },
async execute(input) {
  if (!session.user) throw new Error("Please sign in first.");
}"#,
    check,
};

const KNOWN_HINTS: &[&str] = &["readOnlyHint", "untrustedContentHint", "consequentialHint", "debugging"];
const GUARDS: &[&str] = &[
    "requiresAuth",
    "requireAuth",
    "auth",
    "scopes",
    "permissions",
    "roles",
    "requiresConfirmation",
    "requireConfirmation",
    "confirm",
    "confirmationHint",
    "requiresApproval",
    "needsApproval",
    "exposedTo",
];
const SCHEMAS: &[&str] = &["parameters", "params", "schema", "input_schema", "inputschema"];
/// Anything else may be the author's own, on an object that serves other code too.
const FOREIGN_MEMBERS: &[&str] = &["outputSchema", "rateLimit", "executor", "annotation", "hints"];

fn check(survey: &Survey) -> Vec<Hit> {
    survey.tools.iter().filter_map(ignored).collect()
}

fn ignored(tool: &Tool) -> Option<Hit> {
    let attempt = tool.attempt?;
    let is_foreign = |name: &str| {
        [GUARDS, SCHEMAS, FOREIGN_MEMBERS, KNOWN_HINTS].iter().any(|names| names.contains(&name))
    };
    let members = attempt
        .members
        .iter()
        .map(|(name, is_set)| (name.as_str(), *is_set))
        .filter(|(name, _)| is_foreign(name));
    let hints = attempt.annotations.iter().map(|(name, value)| (name.as_str(), value == true));
    let ignored: Vec<_> =
        members.chain(hints.filter(|(name, _)| !KNOWN_HINTS.contains(name) && *name != "title")).collect();
    let relied_on = |names: &[&str]| {
        ignored.iter().find(|(name, is_set)| *is_set && names.contains(name)).map(|(name, _)| *name)
    };

    let names = list(ignored.iter().map(|(name, _)| name));
    let hit = (!ignored.is_empty())
        .then(|| Hit::on_tool(tool, format!("Chrome ignores {names} in {}.", quote(tool.name()))))?;
    let unmarked_danger = relied_on(&["destructiveHint"]).filter(|_| !tool.definition.hints.consequential);
    Some(if let Some(guard) = relied_on(GUARDS).or(unmarked_danger) {
        let advice = format!(
            "{guard} protects nothing. Check the visitor's rights inside {} and on the server, and set consequentialHint if it needs confirming.",
            tool.name()
        );
        hit.severity(Severity::Warning).fix(advice).code(RULE.example)
    } else if let Some(member) = relied_on(SCHEMAS).filter(|_| tool.definition.input_schema.is_none()) {
        hit.severity(Severity::Warning)
            .fix(format!("Rename {member} to inputSchema: as it is, agents see no parameters."))
    } else {
        let advice = format!(
            "Remove {names} unless other code reads it. Chrome's hints go in annotations, and are {}.",
            list(KNOWN_HINTS)
        );
        hit.about(names).fix(advice)
    })
}
