use crate::evidence::TextFile;
use crate::report::{Group, Severity};
use crate::rules::{Hit, Rule};
use crate::survey::Survey;
use crate::text::list;

pub(in crate::rules) static RULE: Rule = Rule {
    id: "llms-txt",
    title: "There is no usable llms.txt",
    group: Group::Coverage,
    severity: Severity::Note,
    weight: 10,
    when: "`/llms.txt` is missing, or doesn't start with a Markdown heading.",
    why: "Tools show only on the page that has them. This file tells an agent where on the site to go.",
    example: "# Tea shop

> Loose teas and teapots.

## Pages

- [Teas](https://example.com/teas): search the catalogue",
    check,
};

const PAGES_IN_DRAFT: usize = 5;

fn check(survey: &Survey) -> Vec<Hit> {
    let message = match &survey.site.llms_txt {
        TextFile::Missing => "The site has no /llms.txt.",
        TextFile::Found(text) if !text.trim_start().starts_with("# ") => {
            "/llms.txt doesn't start with a heading that names the site."
        }
        _ => return Vec::new(),
    };
    let title = |page: &crate::evidence::Page| match page.top().markup.title.as_str() {
        "" => page.url().host_str().unwrap_or_default().to_owned(),
        title => title.to_owned(),
    };
    let entries = survey.tools_by_page().take(PAGES_IN_DRAFT).map(|(page, tools)| {
        let offer = if tools.is_empty() {
            String::new()
        } else {
            format!(": offers {}", list(tools.iter().map(|tool| tool.name())))
        };
        format!("\n- [{}]({}){offer}", title(page), page.url())
    });
    let draft = format!("# {}\n\n## Pages\n{}", title(&survey.site.pages[0]), entries.collect::<String>());
    vec![
        Hit::on_pages(&[survey.site.url()], message)
            .fix("Serve a Markdown list of your pages and their tools at /llms.txt.")
            .code(draft),
    ]
}
