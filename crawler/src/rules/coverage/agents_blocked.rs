use crate::crawl::Robots;
use crate::evidence::TextFile;
use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::list;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "agents-blocked",
    title: "robots.txt turns users' agents away",
    group: Group::Coverage,
    severity: Severity::Note,
    weight: 30,
    when: "robots.txt bars the scanned page to an agent that acts for a user: ChatGPT-User, Claude-User, \
        Perplexity-User or MistralAI-User.",
    why: "These fetch a page because a person asked them to. They are not the crawlers that collect \
        training data, which have other names.",
    example: "User-agent: ChatGPT-User
User-agent: Claude-User
Allow: /",
    check,
};

const USERS_AGENTS: &[&str] = &["ChatGPT-User", "Claude-User", "Perplexity-User", "MistralAI-User"];

fn check(survey: &Survey) -> Vec<Hit> {
    let (Some(text), url) = (&survey.site.robots_txt, survey.site.url()) else { return Vec::new() };
    let barred: Vec<_> = USERS_AGENTS
        .iter()
        .filter(|agent| !Robots::new(TextFile::Found(text.clone()), agent).allows(url))
        .collect();
    let hit = (!barred.is_empty()).then(|| {
        Hit::on_pages(&[url], format!("robots.txt bars {} from this page.", list(&barred)))
            .fix("If visitors' agents are welcome, give them a group of their own in robots.txt, in place of any that names them now.")
            .code(barred.iter().map(|agent| format!("User-agent: {agent}\n")).collect::<String>() + "Allow: /")
    });
    hit.into_iter().collect()
}
