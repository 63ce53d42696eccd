//! What changed between two scans of a site.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use url::Url;

use super::{Finding, Report, SiteTool, Tool};

/// Judged only on the pages that both scans read, so that a page left out never looks like a fix.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Changes {
    /// Null unless both scans have a score, and it rests on the pages that they share.
    pub score: Option<i16>,
    /// Tools that visitors get now and did not before.
    pub tools_added: Vec<String>,
    /// Tools that visitors no longer get.
    pub tools_lost: Vec<String>,
    /// Tools whose description, schema or hints differ.
    pub tools_changed: Vec<String>,
    pub findings_new: Vec<Finding>,
    pub findings_fixed: Vec<Finding>,
}

impl Changes {
    /// `None` when the scans can't be compared: they ran under different rules, or share no page.
    pub fn between(before: &Report, after: &Report) -> Option<Self> {
        let urls = |report| -> HashSet<&Url> { Report::page_urls(report).collect() };
        let shared = &urls(before) & &urls(after);
        if before.rules_version != after.rules_version || shared.is_empty() {
            return None;
        }
        let (old_tools, new_tools) = (reachable(before, &shared), reachable(after, &shared));
        let names = |tools: &HashMap<&str, &Tool>, keep: &dyn Fn(&str, &Tool) -> bool| {
            let mut names: Vec<String> = tools
                .iter()
                .filter(|(name, tool)| keep(name, tool))
                .map(|(name, _)| name.to_string())
                .collect();
            names.sort();
            names
        };
        let on_shared_page = |finding: &Finding| finding.pages.iter().any(|page| shared.contains(page));
        let only_in = |report: &Report, other: &Report| {
            let others: HashSet<_> = other.findings.iter().map(Finding::key).collect();
            let findings = report.findings.iter().filter(|finding| !others.contains(&finding.key()));
            findings.cloned().partition::<Vec<_>, _>(on_shared_page)
        };
        let (findings_new, new_elsewhere) = only_in(after, before);
        let (findings_fixed, gone_elsewhere) = only_in(before, after);
        let is_comparable = new_elsewhere.iter().chain(&gone_elsewhere).all(|finding| finding.points == 0);
        Some(Self {
            score: after
                .score
                .zip(before.score)
                .filter(|_| is_comparable)
                .map(|(new, old)| i16::from(new) - i16::from(old)),
            tools_added: names(&new_tools, &|name, _| !old_tools.contains_key(name)),
            tools_lost: names(&old_tools, &|name, _| !new_tools.contains_key(name)),
            tools_changed: names(&new_tools, &|name, tool| {
                old_tools.get(name).is_some_and(|old| old.definition != tool.definition)
            }),
            findings_new,
            findings_fixed,
        })
    }

    pub fn is_empty(&self) -> bool {
        *self == Self { score: self.score.filter(|&change| change == 0), ..Self::default() }
    }
}

impl Report {
    fn page_urls(&self) -> impl Iterator<Item = &Url> {
        self.pages.iter().map(|page| &page.url)
    }
}

fn reachable<'a>(report: &'a Report, shared: &HashSet<&Url>) -> HashMap<&'a str, &'a Tool> {
    let mut pages: Vec<_> = report.pages.iter().filter(|page| shared.contains(&page.url)).collect();
    // So that a tool which differs from page to page is taken from the same page in both scans.
    pages.sort_by_key(|page| &page.url);
    let tools = SiteTool::collect(pages).into_iter().filter(|found| found.tool.reachable);
    tools.map(|found| (found.tool.definition.name.as_str(), found.tool)).collect()
}
