use farol_testkit::Site;
use farol_testkit::pages::*;

use crate::run;

#[test]
fn shows_the_result_and_ends_as_the_tool_did() {
    let site = Site::start();
    site.put_page("/", &script(&register(TOOL, r"execute: ({ model }) => model.trim() + '\n\x1b[2J'")));
    let call = |tool, input| run(&["call", &site.origin(), tool, "--input", input, "--block-outside"]);

    let found = call(TOOL, r#"{"model": " Roadster "}"#);
    assert_eq!((found.status, found.stdout.as_str()), (0, "Roadster\n\\u{1b}[2J\n"));
    for (tool, input, status, cause) in [
        (TOOL, "{}", 1, "threw TypeError"),
        ("search", "{}", 2, "it has search_bikes"),
        (TOOL, "{model: 1}", 2, "not JSON"),
    ] {
        let outcome = call(tool, input);
        assert!(outcome.status == status && outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}
