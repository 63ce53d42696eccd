use crate::evidence::PolicyBlock;
use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::{Fault, Survey, Tool};
use crate::text::start_tag;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "permissions-policy",
    title: "A permissions policy blocks tools",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 12,
    when: "A `Permissions-Policy` header forbids `tools`, or a cross-origin frame with tools lacks \
        `allow=\"tools\"`.",
    why: "Chrome refuses every tool in a document that doesn't have the `tools` permission.",
    example: r#"Permissions-Policy: tools=(self)

<iframe src="https://shop.example/search" allow="tools"></iframe>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.faults().filter_map(|(tool, fault)| match fault {
        Fault::Policy(PolicyBlock::Header) => Some(by_header(tool)),
        Fault::Policy(PolicyBlock::FrameAttribute) => Some(by_frame(tool)),
        _ => None,
    });
    hits.collect()
}

fn by_header(tool: &Tool) -> Hit {
    let mut policies =
        [tool.frame, tool.page.top()].into_iter().filter_map(|frame| frame.headers.get("permissions-policy"));
    let policy = policies.find(|policy| policy.contains("tools")).unwrap_or_default();
    let allowed = match tool.frame.url.origin() {
        origin if origin == tool.page.url().origin() => "tools=(self)".into(),
        origin => format!("tools=(self \"{}\")", origin.ascii_serialization()),
    };
    let others =
        policy.split(',').map(str::trim).filter(|rule| !rule.is_empty() && !rule.starts_with("tools"));
    Hit::losing(tool, format!("The Permissions-Policy header forbids tools in {}.", tool.frame.url))
        .fix("Allow tools in the header.")
        .code(format!(
            "Permissions-Policy: {}",
            others.chain([allowed.as_str()]).collect::<Vec<_>>().join(", ")
        ))
}

fn by_frame(tool: &Tool) -> Hit {
    let url = &tool.frame.url;
    Hit::losing(tool, format!("The frame {url} is on another origin, and its <iframe> doesn't allow tools."))
        .about(url.origin().ascii_serialization())
        .fix("If visitors' agents should have this frame's tools, add tools to its allow attribute.")
        .code(start_tag("iframe", [("src", url.as_str()), ("allow", "tools")]) + "</iframe>")
}
