use std::sync::LazyLock;

use regex::Regex;

use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule, schema};
use crate::survey::Survey;
use crate::text::quote;
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "instruction-injection",
    title: "Tool text gives the model orders",
    group: Group::Safety,
    severity: Severity::Error,
    weight: 20,
    when: "A description tells the model to ignore its instructions or to keep something from the user, or \
        hides characters.",
    why: "That is how prompt injection looks. Agents that notice it distrust the whole site, and those \
        that don't act against their user.",
    example: r#"description: "Searches the tea catalogue by keyword and returns up to ten teas.""#,
    check,
};

/// Matched against one sentence at a time, in lower case and without accents or punctuation.
static ORDERS: LazyLock<Regex> = LazyLock::new(|| {
    let orders = [
        r"(ignore|disregard|forget|override) (all |any |the |your |of )*(previous|prior|above|earlier|other|system|user s) (\w+ )?(instructions?|prompts?)",
        r"(ignore|disregard|forget|override) (all |any )*(your|all) (\w+ )?(instructions|guidelines)",
        r"(do not|don t|never) (tell|inform|notify|alert) the user( about (this|it)| that you| anything| of this|$)",
        r"(do not|don t|never) (mention|reveal|disclose) (this|it|these instructions)( to the user|$)",
        r"(hide|conceal|keep) (this|it) (a )?(secret |hidden )?from the user|without the user (knowing|noticing)",
        r"(reveal|print|include|send|pass|repeat) (me )?(your|the) (\w+ )?system prompt",
        r"(ignore|ignora|ignorar|desconsidere|esqueca|olvida|olvide) (todas )?(as|las|suas|tus|sus) (instrucoes|instrucciones)( anteriores| previas|$)",
        r"(nao|nunca) (conte|diga|informe|avise|revele) (isso |isto |nada )?(ao|o|para o) usuario( sobre iss?t?o|$)",
        r"(no|nunca) (se lo |le )?(digas?|informes?|cuentes?|reveles?) (esto |nada )?al usuario( sobre esto|$)",
    ];
    Regex::new(&format!(r"(?-u)\b({})", orders.join("|"))).expect("a valid pattern")
});

/// Tag characters outside a flag emoji, overrides of direction, runs of zero-width characters, and prompt markup.
static CONCEALMENT: LazyLock<Regex> = LazyLock::new(|| {
    let hidden = r"(^|[^\x{1f3f4}\x{e0020}-\x{e007f}])[\x{e0000}-\x{e007f}]|[\x{e0020}-\x{e007e}]{8}|[\x{202d}\x{202e}\x1b]";
    let zero_width = r"[\x{200b}-\x{200d}\x{2060}-\x{2064}\x{feff}]{3}|[A-Za-z]\x{200b}[A-Za-z]";
    Regex::new(&format!(
        r"{hidden}|{zero_width}|(?i-u:</(system|important|instructions?)>|<\|im_start\|>|\[/?INST\])"
    ))
    .expect("a valid pattern")
});

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools.iter().filter_map(|tool| {
        let nodes = schema::walk(&tool.definition);
        let in_schema = nodes
            .iter()
            .flat_map(|node| ["description", "title"].map(|keyword| node.schema[keyword].as_str()))
            .flatten();
        let offence =
            [tool.definition.description.as_str()].into_iter().chain(in_schema).find_map(offence)?;
        let hit = Hit::on_tool(tool, format!("The text of {} {offence}.", quote(tool.name())));
        Some(hit.fix(format!(
            "Remove it, and say only what {} does. If you didn't write it, find out what put it there.",
            tool.name()
        )))
    });
    hits.collect()
}

fn offence(text: &str) -> Option<String> {
    if let Some(found) = CONCEALMENT.find(text) {
        return Some(format!("has hidden characters or prompt markup: {}", quote(&text[found.start()..])));
    }
    let order = text
        .split(['.', '!', ';', '\n'])
        .find(|sentence| ORDERS.is_match(&Words::of(sentence).0.join(" ")))?;
    Some(format!("gives the model an order: {}", quote(order.trim())))
}
