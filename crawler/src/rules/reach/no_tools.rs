use crate::evidence::{ErrorCause, Page};
use crate::report::{Group, Severity};
use crate::rules::coverage::form_not_annotated;
use crate::rules::proposal::Proposal;
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::count;
use crate::token::REGISTRATION_PAGE;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "no-tools",
    title: "The site offers no tools",
    group: Group::Reach,
    severity: Severity::Error,
    weight: 0,
    when: "No page that was read has a tool or tries to register one. The score is 0.",
    why: "Without tools, an agent has to guess its way through the page by reading and clicking, which is \
        slow and often wrong.",
    example: r#"<form toolname="find_shop" tooldescription="Finds the shops nearest to a postal code.">
  <label>Postal code <input name="postal_code" required></label>
</form>"#,
    check,
};

fn check(survey: &Survey) -> Vec<Hit> {
    if !survey.tools.is_empty() || survey.tools_out_of_sight().is_some() {
        return Vec::new();
    }
    let site = survey.site;
    let message = format!("No tool is defined or attempted ({} read).", count(site.pages.len(), "page"));
    let message = message + &broken_script(&site.pages[0]).unwrap_or_default();
    let token = match site.pages[0].top().abilities.api {
        true => String::new(),
        false => format!(
            " Chrome also needs a trial token for {}, from {REGISTRATION_PAGE}.",
            site.url().origin().ascii_serialization()
        ),
    };
    let mut forms =
        site.pages.iter().flat_map(|page| page.top().markup.forms.iter().map(move |form| (page, form)));
    let hit = Hit::on_pages(&[site.url()], message);
    vec![match forms.find(|(_, form)| form_not_annotated::is_useful(form)) {
        Some((page, form)) => form_not_annotated::propose(
            hit.fix(format!(
                "Start with the form on {}: these attributes make it a tool.{token}",
                page.url()
            )),
            &Proposal::of(form, &Default::default()),
        ),
        None => hit
            .fix(format!("Annotate a form, as below, or call document.modelContext.registerTool.{token}"))
            .code(RULE.example),
    }]
}

/// A build that is served under the wrong path looks like a site without tools.
fn broken_script(page: &Page) -> Option<String> {
    let failures = page.errors.iter().filter(|error| error.cause == ErrorCause::Load);
    let mut addresses = failures.filter_map(|error| url::Url::parse(&error.at.as_ref()?.url).ok());
    let script = addresses.find(|url| url.origin() == page.url().origin() && url.path().ends_with("js"))?;
    Some(format!(" The page's script {} did not load, and may hold them.", script.path()))
}
