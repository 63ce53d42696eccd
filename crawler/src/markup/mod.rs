//! What an HTML document holds that matters to a scan.

mod form;
mod parse;
mod schema;

use scraper::{ElementRef, Node};

pub(crate) use self::form::{Field, Form};
pub use self::parse::MarkupError;
use crate::text::squeeze;

#[derive(Debug, Clone, Default)]
pub(crate) struct Markup {
    pub title: String,
    pub language: Option<String>,
    pub base: Option<String>,
    pub tokens: Vec<MetaToken>,
    /// What proves to a Farol server who owns the site.
    pub verifications: Vec<String>,
    pub forms: Vec<Form>,
    pub links: Vec<Link>,
    pub scripts: Vec<ScriptTag>,
    pub frames: Vec<FrameTag>,
}

#[derive(Debug, Clone)]
pub(crate) struct MetaToken {
    pub text: String,
    pub in_head: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Link {
    pub href: String,
    pub text: String,
}

#[derive(Debug, Clone)]
pub(crate) struct ScriptTag {
    pub attributes: Attributes,
    pub code: String,
}

impl ScriptTag {
    pub fn src(&self) -> Option<&str> {
        self.attributes.get("src").or(self.attributes.get("data-src"))
    }
}

#[derive(Debug, Clone)]
pub(crate) struct FrameTag {
    pub src: String,
    pub allow: String,
}

/// An element's attributes, in the order written, with names in lower case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Attributes(Vec<(String, String)>);

impl Attributes {
    fn of(element: ElementRef) -> Self {
        Self(element.value().attrs().map(|(name, value)| (name.to_owned(), value.to_owned())).collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

impl Markup {
    pub fn read(html: &str) -> Result<Self, MarkupError> {
        let document = parse::parse(html)?;
        let root = document.root_element();
        let elements = live_elements(root);
        let mut markup = Self {
            language: root.attr("lang").map(str::to_ascii_lowercase),
            forms: form::read_all(&elements),
            ..Self::default()
        };
        for &element in &elements {
            markup.add(element);
        }
        Ok(markup)
    }

    fn add(&mut self, element: ElementRef) {
        let attribute = |name| element.attr(name).unwrap_or_default().to_owned();
        match element.value().name() {
            "title" if self.title.is_empty() && in_head(element) => self.title = text_of(element),
            "base" if self.base.is_none() => self.base = element.attr("href").map(Into::into),
            "meta" if attribute("http-equiv").eq_ignore_ascii_case("origin-trial") => {
                self.tokens.push(MetaToken { text: attribute("content"), in_head: in_head(element) });
            }
            "meta" if attribute("name").eq_ignore_ascii_case("farol-verification") && in_head(element) => {
                self.verifications.push(attribute("content").trim().to_owned());
            }
            "a" | "area" if is_plain_link(element) => {
                self.links.push(Link { href: attribute("href"), text: text_of(element) });
            }
            "script" if may_run(element) => {
                self.scripts
                    .push(ScriptTag { attributes: Attributes::of(element), code: element.text().collect() });
            }
            "iframe" => self.frames.push(FrameTag { src: attribute("src"), allow: attribute("allow") }),
            _ => {}
        }
    }
}

/// Every element under `root` in document order, through shadow roots but not into inert templates.
fn live_elements(root: ElementRef) -> Vec<ElementRef> {
    let mut found = Vec::new();
    let mut pending = vec![*root];
    while let Some(node) = pending.pop() {
        if let Some(element) = ElementRef::wrap(node) {
            if element.value().name() == "template" && element.attr("shadowrootmode").is_none() {
                continue;
            }
            found.push(element);
        }
        pending.extend(node.children().rev());
    }
    found
}

fn ancestors(element: ElementRef) -> impl Iterator<Item = ElementRef> {
    element.ancestors().filter_map(ElementRef::wrap)
}

fn in_head(element: ElementRef) -> bool {
    ancestors(element).any(|ancestor| ancestor.value().name() == "head")
}

/// The words that an element shows, without those of the controls and code inside it.
fn text_of(element: ElementRef) -> String {
    let mut text = String::new();
    let mut pending: Vec<_> = element.children().rev().collect();
    while let Some(node) = pending.pop() {
        match node.value() {
            Node::Text(words) => text.push_str(words),
            Node::Element(inner)
                if matches!(inner.name(), "select" | "textarea" | "script" | "style" | "svg") => {}
            _ => pending.extend(node.children().rev()),
        }
    }
    squeeze(&text)
}

/// False for links that download, or that a script turns into a request with side effects.
fn is_plain_link(link: ElementRef) -> bool {
    let marks = ["download", "data-method", "data-turbo-method", "data-confirm", "data-turbo-confirm"];
    let is_nofollow = link.attr("rel").is_some_and(|rel| rel.to_ascii_lowercase().contains("nofollow"));
    link.attr("href").is_some() && !is_nofollow && marks.iter().all(|mark| link.attr(mark).is_none())
}

/// True for JavaScript, and for a script that a consent manager holds back until the visitor agrees.
fn may_run(script: ElementRef) -> bool {
    const CONSENT_MARKS: &[&str] =
        &["consent", "cookie", "optanon", "category", "cmp", "usercentrics", "_iub"];
    let kind = script.attr("type").unwrap_or_default().trim().to_ascii_lowercase();
    let awaits_consent = script.value().attrs().any(|(name, value)| {
        let label = if name == "class" { value } else { name };
        CONSENT_MARKS.iter().any(|mark| label.contains(mark))
    });
    kind.is_empty() || kind == "module" || kind.ends_with("script") || kind == "text/plain" && awaits_consent
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn reads_shadow_roots_and_skips_what_is_inert() {
        let markup = Markup::read(
            "<META HTTP-EQUIV=Origin-Trial content=A><body><meta http-equiv=origin-trial content=B>
             <div><template shadowrootmode=closed><form toolname=live></form></template></div>
             <template><form toolname=inert></form></template><!-- <form toolname=comment></form> -->
             <script type=text/plain>data</script><script type=text/plain data-cookieconsent=x>later</script>
             <a href=/a>A</a><a href=/b data-method=delete>B</a>",
        )
        .unwrap();
        assert_eq!(markup.tokens.iter().map(|meta| meta.in_head).collect::<Vec<_>>(), [true, false]);
        assert_eq!(
            markup.forms.iter().map(|form| form.attributes.get("toolname")).collect::<Vec<_>>(),
            [Some("live")]
        );
        assert_eq!(markup.scripts.iter().map(|script| &script.code).collect::<Vec<_>>(), ["later"]);
        assert_eq!(markup.links.len(), 1);
    }

    #[test]
    fn nesting_is_read_up_to_its_limit_and_refused_past_it() {
        use crate::limits::MARKUP_NESTING;
        for tag in ["<div>", "<b>", "<template>", "<svg>", "<label>", "<fieldset>"] {
            let nested = |depth| Markup::read(&format!("<form>{}<input name=a>", tag.repeat(depth))).err();
            assert_eq!(nested(MARKUP_NESTING / 2 - 9), None, "{tag}");
            assert_eq!(nested(1_000_000), Some(MarkupError::TooDeep), "{tag}");
        }
    }

    proptest! {
        #![proptest_config(farol_testkit::seeded(300))]

        #[test]
        fn any_tag_soup_gives_forms_with_object_schemas(
            html in "(<(/?form|input|select|option|label|fieldset|template|table|button)( (tool-?name|name|form|id|for|type|multiple|step)=(a|b|radio|number|))*>|x ){0,40}"
        ) {
            for form in Markup::read(&html).unwrap().forms {
                prop_assert!(form.definition().input_schema.unwrap()["properties"].is_object());
            }
        }
    }
}
