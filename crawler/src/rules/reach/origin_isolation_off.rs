use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Fault, Survey};

pub(in crate::rules) static RULE: Rule = Rule {
    id: "origin-isolation-off",
    title: "A header turns origin isolation off",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 12,
    when: "The page or frame is sent with `Origin-Agent-Cluster: ?0`.",
    why: "That header lets scripts change `document.domain`, and Chrome refuses every tool in such a \
        document.",
    example: "Origin-Agent-Cluster: ?1",
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.faults().filter(|(_, fault)| **fault == Fault::OriginIsolationOff).map(|(tool, _)| {
        Hit::losing(tool, format!("{} is sent with Origin-Agent-Cluster: ?0, so Chrome refuses its tools.", tool.frame.url))
            .fix("Remove the header or set it as below. Code that sets document.domain has to use postMessage instead.")
            .code(RULE.example)
    });
    hits.collect()
}
