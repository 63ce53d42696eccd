use std::cell::LazyCell;
use std::collections::HashSet;

use crate::markup::Form;
use crate::report::{Group, Severity};
use crate::rules::proposal::{Proposal, is_search};
use crate::rules::{Hit, Rule};
use crate::survey::{Survey, Tool};
use crate::text::{list, quote};
use crate::words::Words;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "form-not-annotated",
    title: "A form could be a tool",
    group: Group::Coverage,
    severity: Severity::Note,
    weight: 15,
    when: "A page has a form with fields to fill in, and no tool for it. Log-in and consent forms are left \
        alone.",
    why: "Two attributes give agents the form with its fields and labels, so that they needn't find and \
        click their way through it.",
    example: r#"<form toolname="find_shop" tooldescription="Finds the shops nearest to a postal code.">"#,
    check,
};

/// A larger form is a table to edit, which makes a poor tool.
const MOST_FIELDS: usize = 100;
/// More proposals than this would go unread.
const MOST_PROPOSALS: usize = 100;
const CONSENT: &str = "cookie cookies consent";
const LOG_IN: &str = "login log_in signin sign_in iniciar_sesion iniciar_sessao";

fn check(survey: &Survey) -> Vec<Hit> {
    let mut hits = Vec::new();
    let mut proposed = HashSet::new();
    let mut taken: HashSet<String> = survey.tools.iter().map(|tool| tool.name().to_owned()).collect();
    for (page, tools) in survey.tools_by_page() {
        let plain = page.top().markup.forms.iter().filter(|form| is_useful(form));
        let is_covered = LazyCell::new(|| covered_by(&tools));
        for form in plain.filter(|form| !is_covered(form)) {
            let fields: Vec<&str> = form.groups().into_keys().collect();
            if proposed.len() == MOST_PROPOSALS && !proposed.contains(&fields) {
                continue;
            }
            let message = format!("The form with {} isn't a tool.", list(fields.iter().copied().map(quote)));
            let hit = Hit::on_pages(&[page.url()], message).about(fields.join(" "));
            // Only the first page that has a form speaks for it.
            hits.push(match proposed.insert(fields) {
                true => {
                    let proposal = Proposal::of(form, &taken);
                    taken.insert(proposal.name.clone());
                    propose(hit.fix("Give the form's tags these attributes."), &proposal)
                }
                false => hit,
            });
        }
    }
    hits
}

pub(in crate::rules) fn propose(hit: Hit, proposal: &Proposal) -> Hit {
    hit.code(proposal.markup()).or(
        "Or, to reach agents that ignore forms too, leave the form plain and add this script.",
        &proposal.script(),
    )
}

pub(in crate::rules) fn is_useful(form: &Form) -> bool {
    let takes_input = form.fields.iter().any(|field| field.name().is_some() && field.kind() != "checkbox");
    let is_choice_alone =
        form.fields.len() == 1 && form.fields[0].kind() == "select" && form.button.is_none();
    let takes_password = form.fields.iter().any(|field| field.kind() == "password");
    let labels = ["id", "class", "action"].iter().filter_map(|name| form.attributes.get(name));
    let is_left_alone = labels.map(Words::of).any(|words| words.has(CONSENT) || words.has(LOG_IN))
        || form.button.as_deref().is_some_and(|button| Words::of(button).has(LOG_IN));
    !form.is_annotated()
        && form.fields.len() <= MOST_FIELDS
        && takes_input
        && !is_choice_alone
        && !takes_password
        && !is_left_alone
}

/// Picks the forms whose job one of these tools seems to do already.
fn covered_by<'a>(tools: &'a [&Tool]) -> impl Fn(&Form) -> bool + 'a {
    let parameters: HashSet<&str> =
        tools.iter().flat_map(|tool| tool.definition.parameters()).map(|parameter| parameter.name).collect();
    let searches = tools.iter().any(|tool| Words::of(tool.name()).has("search find buscar pesquisar"));
    move |form| {
        // Frameworks nest names, as in `order[size]` and `form0.size`.
        let names = form.fields.iter().filter_map(|field| field.name());
        let mut parts = names.flat_map(|name| name.split(['.', '[', ']']).chain([name]));
        parts.any(|part| !part.is_empty() && parameters.contains(part)) || searches && is_search(form)
    }
}
