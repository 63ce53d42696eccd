//! What a rule's check returns, and how that becomes findings.

use std::collections::{HashMap, HashSet};

use url::Url;

use super::Rule;
use crate::report::{Finding, Owner, Place, Severity};
use crate::survey::{SeenToken, Tool};
use crate::text::{clip, printable};

const MAX_MESSAGE_CHARS: usize = 1_000;
const MAX_CODE_CHARS: usize = 20_000;

/// One occurrence of a fault. Hits of one rule with the same subject make one finding.
pub(super) struct Hit {
    subject: String,
    message: String,
    advice: String,
    code: Option<String>,
    alternative: Option<String>,
    severity: Option<Severity>,
    owner: Owner,
    tools: Vec<String>,
    pages: Vec<Url>,
    place: Option<Place>,
}

impl Hit {
    pub fn on_pages(pages: &[&Url], message: impl Into<String>) -> Self {
        Self {
            subject: String::new(),
            message: message.into(),
            advice: String::new(),
            code: None,
            alternative: None,
            severity: None,
            owner: Owner::Site,
            tools: Vec::new(),
            pages: pages.iter().copied().cloned().collect(),
            place: None,
        }
    }

    /// A fault in a tool's own definition.
    pub fn on_tool(tool: &Tool, message: impl Into<String>) -> Self {
        Self::losing(tool, message).about(tool.name()).owned_by(tool.owner()).at(tool.place())
    }

    /// A fault that lies around a tool, and may cost others too.
    pub fn losing(tool: &Tool, message: impl Into<String>) -> Self {
        Self::on_pages(&tool.pages, message).with_tools([tool])
    }

    pub fn on_token(seen: &SeenToken, message: impl Into<String>) -> Self {
        let subject = seen.token.claims.as_ref().map_or("", |claims| &claims.origin);
        Self::on_pages(&seen.pages, message).about(subject).owned_by(seen.owner()).at(seen.place())
    }

    pub fn about(self, subject: impl Into<String>) -> Self {
        Self { subject: subject.into(), ..self }
    }

    pub fn with_tools<'a>(self, tools: impl IntoIterator<Item = &'a Tool<'a>>) -> Self {
        Self { tools: tools.into_iter().map(|tool| tool.name().to_owned()).collect(), ..self }
    }

    pub fn owned_by(self, owner: Owner) -> Self {
        Self { owner, ..self }
    }

    pub fn at(self, place: Option<Place>) -> Self {
        Self { place, ..self }
    }

    pub fn severity(self, severity: Severity) -> Self {
        Self { severity: Some(severity), ..self }
    }

    pub fn fix(self, advice: impl Into<String>) -> Self {
        Self { advice: advice.into(), ..self }
    }

    pub fn code(self, code: impl Into<String>) -> Self {
        Self { code: Some(code.into()), ..self }
    }

    pub fn or(self, advice: &str, code: &str) -> Self {
        Self { alternative: Some(with_code(advice.to_owned(), code)), ..self }
    }

    fn into_finding(self, rule: &Rule) -> Finding {
        let one_line = |text: &str| printable(&clip(text, MAX_MESSAGE_CHARS)).into_owned();
        let mut fix = one_line(&match &self.owner {
            Owner::Site => self.advice,
            Owner::Plugin(_) => {
                format!("This is in {}: update it, or send its author this fix. {}", self.owner, self.advice)
            }
            _ => format!(
                "This comes from {}, so only they can change it. Send them this fix: {}",
                self.owner, self.advice
            ),
        });
        if let Some(code) = self.code {
            fix = with_code(fix, &code);
        }
        Finding {
            rule: rule.id.into(),
            subject: self.subject,
            severity: self.severity.unwrap_or(rule.severity),
            group: rule.group,
            title: rule.title.into(),
            message: one_line(&self.message),
            why: rule.why.into(),
            fix,
            alternative: self.alternative,
            points: 0,
            owner: self.owner,
            tools: self.tools,
            pages: self.pages,
            place: self.place,
        }
    }
}

fn with_code(mut advice: String, code: &str) -> String {
    advice.push('\n');
    advice.extend(clip(code, MAX_CODE_CHARS).lines().map(|line| format!("\n{}", printable(line))));
    advice
}

/// The gravest hit on a subject speaks for it, and all of them add their tools and pages.
pub(super) fn merge(rule: &Rule, mut hits: Vec<Hit>) -> Vec<Finding> {
    hits.sort_by_key(|hit| std::cmp::Reverse(hit.severity.unwrap_or(rule.severity)));
    let mut findings: Vec<Finding> = Vec::new();
    let mut positions = HashMap::new();
    for hit in hits {
        match *positions.entry(hit.subject.clone()).or_insert(findings.len()) {
            known if known < findings.len() => {
                findings[known].tools.extend(hit.tools);
                findings[known].pages.extend(hit.pages);
            }
            _ => findings.push(hit.into_finding(rule)),
        }
    }
    for finding in &mut findings {
        drop_repeats(&mut finding.tools);
        drop_repeats(&mut finding.pages);
    }
    findings
}

fn drop_repeats<T: Clone + Eq + std::hash::Hash>(items: &mut Vec<T>) {
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
}
