//! Made-up sites of any size, written to a folder.

use std::fs;
use std::path::Path;

use farol_testkit::pages::*;
use farol_testkit::tokens;

pub const ORIGIN: &str = "https://bikes.example";

pub fn token_tag() -> String {
    meta(&tokens::mint(ORIGIN, serde_json::Value::Null))
}

/// Pages of about 35 KB, the web's median, each with 100 links, two forms and a shared script.
pub fn shop(folder: &Path, pages: usize) {
    fs::create_dir(folder.join("bikes")).expect("a new folder");
    write(folder, "app.js", register(TOOL, ""));
    let head = token_tag() + "<script defer src=/app.js></script>";
    let newsletter = r#"<form method="post"><label>E-mail <input name="email" type="email"></label><button>Subscribe</button></form>"#;
    for number in 0..pages {
        let cards = (1..=100).map(|offset| {
            let other = (number + offset) % pages;
            format!(
                r#"<li class="card card--bike"><a class="card__link" href="/bikes/{other}.html">Roadster {other}</a>
                <p class="card__text">A steel frame with <b>eight gears</b>, mudguards and a rack, made for the daily ride to work
                and the occasional weekend in the hills.</p><span class="card__price">€ {other}</span></li>"#
            )
        });
        let data = script(&format!("window.page = {{ id: {number} }}"));
        let html = page(
            &head,
            &format!("{}<ul>{}</ul>{newsletter}{data}", form(FORM_ATTRIBUTES), cards.collect::<String>()),
        );
        write(folder, &if number == 0 { "index.html".into() } else { format!("bikes/{number}.html") }, &html);
    }
}

/// One page whose minified bundle has this many bytes and tools, and draws a list of 2,000 items.
pub fn app(folder: &Path, bytes: usize, tools: usize) {
    let module = |n: usize| {
        format!(
            "function m{n}(e,t){{var r=e.props||{{}},o=[];for(let i=0;i<t.length;i++)/^on[A-Z]/.test(t[i])?o.push({{name:t[i],\
             value:r[t[i]]/2}}):o.push(`k{n}-${{i}}`);return o.length>1?{{type:\"div\",key:{n},children:o.map(e=>e.name??e)}}:null}}"
        )
    };
    let modules = bytes / module(10_000).len();
    let mut bundle: String = (0..modules).map(module).collect();
    bundle += "document.body.innerHTML=Array.from({length:2e3},(e,t)=>`<p><a href=/item/${t}>${m0({},[`a`,`b`]).type}</a>`).join(``);";
    // Each has a fault, so that each is looked for in the source.
    let members = |n| format!("description:'Returns the stock level of the part {n}.',annotations:{{}}");
    bundle.extend((0..tools).map(|n| register(&format!("get_stock_{n}"), &members(n)).replace('\n', "")));
    write(folder, "app.js", bundle);
    write(folder, "index.html", page(&(token_tag() + "<script defer src=/app.js></script>"), ""));
}

fn write(folder: &Path, path: &str, content: impl AsRef<[u8]>) {
    fs::write(folder.join(path), content).expect("room for a file");
}
