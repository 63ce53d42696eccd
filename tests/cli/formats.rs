//! Each format points at the fault, and keeps a site's text as text.

use farol_testkit::pages::*;

use crate::Project;

fn hostile_project() -> Project {
    let project = Project::with_page("<script src='my app.js'></script>");
    project
        .write("dist/my app.js", format!("\n\n{}", register(r"a\n::stop-commands::x <img src=x> ```", "")));
    project
}

#[test]
fn annotations_name_the_file_and_are_one_line_each() {
    let outcome = hostile_project().scan(&["dist", "--format", "github", "--fail-on", "error"]);
    assert_eq!(outcome.status, 1);
    assert!(outcome.stdout.contains("(name-invalid),file=dist/my app.js,line=3,col="), "{}", outcome.stdout);
    assert!(
        outcome
            .stdout
            .lines()
            .all(|line| ["::error ", "::warning ", "::notice "].iter().any(|start| line.starts_with(start)))
    );
}

#[test]
fn one_scan_saves_several_formats() {
    let project = hostile_project();
    project.scan(&[
        "dist",
        "--save",
        "sarif=a",
        "--save",
        "markdown=b",
        "--save",
        "html=c",
        "--save",
        "text=d",
    ]);
    let [sarif, markdown, html, text] =
        ["a", "b", "c", "d"].map(|name| std::fs::read_to_string(project.path().join(name)).unwrap());

    let run = &serde_json::from_str::<serde_json::Value>(&sarif).unwrap()["runs"][0];
    let result = &run["results"][0];
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        "name-invalid"
    );
    let location = &result["locations"][0]["physicalLocation"];
    assert!(
        location["artifactLocation"]["uri"] == "dist/my%20app.js" && location["region"]["startLine"] == 3
    );

    assert!(
        markdown.starts_with("## Farol: F")
            && markdown.contains(r"\<img src=x\>")
            && markdown.contains("\n````\n")
    );
    assert!(html.contains("Chrome refuses the name") && !html.contains("<img src=x"));
    assert!(text.contains("provisional") && !text.contains('\x1b'));
}
