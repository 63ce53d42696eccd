use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::quote;
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "untrusted-hint-missing",
    title: "A tool returns others' words unmarked",
    group: Group::Safety,
    severity: Severity::Note,
    weight: 0,
    when: "A script's tool reads reviews, comments, messages or the like, and doesn't set \
        `untrustedContentHint`.",
    why: "Anyone can write orders for an agent into a review. The hint tells the agent to treat the result \
        as data.",
    example: "annotations: { readOnlyHint: true, untrustedContentHint: true }",
    check,
};

const OTHERS_WORDS: &str = "reviews comments messages emails inbox replies forum threads testimonials avaliacoes \
    comentarios mensagens resenas opiniones mensajes";

fn check(survey: &Survey) -> Vec<Hit> {
    let unmarked = survey.scripted_tools().filter(|tool| {
        let (name, hints) = (Words::of(tool.name()), tool.definition.hints);
        !hints.untrusted_content && (hints.read_only || name.only_reads()) && name.has(OTHERS_WORDS)
    });
    let hits = unmarked.filter_map(|tool| {
        let hit = Hit::on_tool(
            tool,
            format!("{} seems to return what other people wrote, and doesn't say so.", quote(tool.name())),
        );
        let hit = hit.fix(format!("Mark the results of {} as untrusted.", tool.name()));
        Some(hit.code(schema::annotations(&tool.definition, Some("untrustedContentHint"))? + ","))
    });
    hits.collect()
}
