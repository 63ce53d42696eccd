//! SARIF 2.1.0, which code-scanning services read.

use farol_crawler::report::{Finding, Severity};
use farol_crawler::rules::{self, Rule};
use serde_json::{Value, json};
use url::Url;

use super::Scanned;
use super::location::Location;

pub fn log(scans: &[Scanned]) -> Value {
    let results =
        scans.iter().flat_map(|scan| scan.report.findings.iter().map(move |finding| result(finding, scan)));
    let gaps = scans.iter().flat_map(|scan| &scan.report.not_checked);
    let gaps = gaps
        .map(|gap| json!({ "level": "warning", "message": text(&format!("{}: {}", gap.url, gap.reason)) }));
    json!({
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "Farol",
                "semanticVersion": env!("CARGO_PKG_VERSION"),
                "rules": rules::ALL.iter().map(|rule| descriptor(rule)).collect::<Vec<_>>(),
            } },
            "invocations": [{
                "executionSuccessful": scans.iter().all(|scan| scan.unread.is_empty()),
                "toolExecutionNotifications": gaps.collect::<Vec<_>>(),
            }],
            "columnKind": "unicodeCodePoints",
            "results": results.collect::<Vec<_>>(),
        }],
    })
}

fn descriptor(rule: &Rule) -> Value {
    json!({
        "id": rule.id,
        "shortDescription": text(rule.title),
        "fullDescription": text(rule.when),
        "help": { "text": rule.why, "markdown": format!("{}\n\n```\n{}\n```", rule.why, rule.example) },
        "defaultConfiguration": { "level": rule.severity },
        "properties": { "tags": ["webmcp", rule.group] },
    })
}

fn result(finding: &Finding, scan: &Scanned) -> Value {
    let Location { url, file, place } = Location::of(finding, scan);
    // Code-scanning services refuse web addresses, so a page stands as a path that starts with its host.
    let path = file.unwrap_or_else(|| format!("{}{}", url.host_str().unwrap_or_default(), url.path()));
    let mut region = json!({ "startLine": place.map_or(1, |place| place.line) });
    if let Some(place) = place {
        region["startColumn"] = place.column.into();
    }
    let mut result = json!({
        "ruleId": finding.rule,
        "ruleIndex": rules::ALL.iter().position(|rule| rule.id == finding.rule),
        "level": finding.severity,
        "message": text(&format!("{} Fix: {}", finding.message, finding.advice())),
        "locations": [{ "physicalLocation": { "artifactLocation": { "uri": relative_uri(&path) }, "region": region } }],
        "partialFingerprints": { "farolFinding/v1": format!("{} {}", finding.rule, finding.subject) },
        "properties": { "url": url, "tools": finding.tools, "points": finding.points, "fix": finding.fix },
    });
    if scan.verdict.accepts(finding) && finding.severity > Severity::Note {
        result["suppressions"] = json!([{ "kind": "external", "justification": "It is in the baseline." }]);
    }
    result
}

fn relative_uri(path: &str) -> String {
    let mut url = Url::parse("file:///").expect("an address");
    url.set_path(path);
    let escapes = [(':', "%3A"), ('[', "%5B"), (']', "%5D"), ('|', "%7C"), ('^', "%5E")];
    escapes.iter().fold(url.path()[1..].to_owned(), |uri, (plain, escaped)| uri.replace(*plain, escaped))
}

/// In a message, brackets would make a link and braces a placeholder.
fn text(message: &str) -> Value {
    json!({ "text": message.replace('[', "\\[").replace(']', "\\]").replace('{', "{{").replace('}', "}}") })
}
