use indexmap::IndexSet;
use serde_json::Value;

use crate::markup::{Field, Form};
use crate::report::{Group, Severity};
use crate::rules::schema::{self, Node};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::{list, quote};
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "sensitive-param",
    title: "A parameter asks for a secret",
    group: Group::Safety,
    severity: Severity::Warning,
    weight: 8,
    when: "A parameter, at any depth, asks for a password, a card number or a one-time code.",
    why: "Whatever an agent fills in passes through the model, and may stay in its provider's logs.",
    example: r#"name: "open_sign_in",
description: "Opens the sign-in form, where the visitor types their own password.""#,
    check,
};

const SECRETS: &[(&str, &str)] = &[
    (
        "a password",
        "password passwd pwd passphrase passcode card_pin pin_number senha contrasena palavra_passe",
    ),
    (
        "card details",
        "card_number cardnumber credit_card cc_number cc_csc cvv cvc numero_cartao numero_tarjeta",
    ),
    (
        "a one-time code",
        "otp totp one_time_code 2fa mfa_code verification_code sms_code codigo_verificacao codigo_verificacion",
    ),
];
/// Beside a secret's name, these make it something about the secret, or a card that holds no money.
const HARMLESS: &str = "length hint policy strength type brand name holder last last4 id method gift loyalty library \
    membership tamanho longitud";

fn check(survey: &Survey) -> Vec<Hit> {
    let hits = survey.tools.iter().filter_map(|tool| {
        let groups = tool.form.map(Form::groups).unwrap_or_default();
        let asked = |node: Node| {
            let secret = match groups.get(node.path.as_str()) {
                Some(group) => secret_in_field(group[0]),
                None => secret_in_schema(node.path.rsplit('.').next()?, node.schema),
            };
            Some(format!("{} in {}", secret?, quote(node.path.trim_end_matches("[]"))))
        };
        let parameters = schema::walk(&tool.definition).into_iter().filter(|node| node.depth > 0);
        let asked: IndexSet<String> = parameters.filter_map(asked).collect();
        (!asked.is_empty()).then(|| {
            let hit =
                Hit::on_tool(tool, format!("{} asks the agent for {}.", quote(tool.name()), list(asked)));
            match tool.form {
                Some(form) => hit
                    .fix(format!(
                        "Leave {} a plain form, which the visitor or their password manager fills in.",
                        tool.name()
                    ))
                    .code(form.start_tag(
                        &["toolname", "tooldescription", "toolautosubmit"].map(|name| (name, None)),
                    )),
                None => hit.fix(format!(
                    "Take it out of the schema, and have {} open a form where the visitor types it.",
                    tool.name()
                )),
            }
        })
    });
    hits.collect()
}

fn secret_in_schema(name: &str, schema: &Value) -> Option<&'static str> {
    if schema["type"] == "boolean" {
        None
    } else if name.eq_ignore_ascii_case("pin") {
        // A pin may be on a map or a board, so its description has to agree.
        secret_named(schema["description"].as_str()?)
    } else {
        secret_named(name).or_else(|| secret_named(schema["format"].as_str()?))
    }
}

pub(super) fn secret_in_field(field: &Field) -> Option<&'static str> {
    let kind = field.kind();
    let names = [field.attributes.get("autocomplete"), field.name(), Some(&kind)];
    names
        .into_iter()
        .flatten()
        .find_map(secret_named)
        .filter(|_| !matches!(kind.as_str(), "checkbox" | "radio" | "select"))
}

fn secret_named(name: &str) -> Option<&'static str> {
    let words = Words::of(name).without_fillers();
    SECRETS.iter().find(|(_, terms)| words.has(terms) && !words.has(HARMLESS)).map(|(secret, _)| *secret)
}
