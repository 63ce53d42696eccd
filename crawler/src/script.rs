//! Reads scripts without running them, for the tools that no load of the page reached.

use std::ops::Range;
use std::sync::LazyLock;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{Expression, ObjectExpression};
use oxc_ast_visit::Visit;
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType};
use regex::Regex;
use serde_json::Value;
use url::Url;

use crate::report::{Definition, Hints, ToolKind};

/// A script that has to do with tools.
#[derive(Debug)]
pub(crate) struct Script {
    /// For an inline script, its document's.
    pub url: Url,
    pub inline: bool,
    pub text: String,
    /// True when it calls a method that registers tools.
    pub registers: bool,
    pub tools: Vec<CodeTool>,
}

/// An object in the code that looks like a tool.
#[derive(Debug)]
pub(crate) struct CodeTool {
    /// As far as it is written out in literals.
    pub definition: Definition,
    /// The code that has to run before it: from the start of its function, or of the script.
    pub lead_in: Range<usize>,
}

impl Script {
    /// `None` for a script with no sign of tools, as nearly all are.
    pub fn read(url: Url, inline: bool, text: String) -> Option<Self> {
        static SIGNS: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new("registerTool|provideContext|inputSchema|modelContext").expect("a valid pattern")
        });
        if !SIGNS.is_match(&text) {
            return None;
        }
        let allocator = Allocator::default();
        let parsed = Parser::new(&allocator, &text, SourceType::unambiguous()).parse();
        let mut finder = Finder::default();
        finder.visit_program(&parsed.program);
        if parsed.panicked {
            finder = guess_from_broken(&text);
        }
        Some(Self { url, inline, registers: finder.registers, tools: finder.tools, text })
    }
}

#[derive(Default)]
struct Finder {
    registers: bool,
    tools: Vec<CodeTool>,
    /// Where each function around the current node starts.
    functions: Vec<usize>,
    /// Where the first argument of the latest registering call starts.
    registered_at: Option<u32>,
}

impl<'a> Visit<'a> for Finder {
    fn enter_node(&mut self, node: AstKind<'a>) {
        match node {
            AstKind::FunctionBody(body) => self.functions.push(body.span.start as usize),
            AstKind::CallExpression(call)
                if matches!(call.callee_name(), Some("registerTool" | "provideContext")) =>
            {
                self.registers = true;
                self.registered_at = call.arguments.first().map(|argument| argument.span().start);
            }
            AstKind::ObjectExpression(object) => {
                let has = |name| member(object, name).is_some();
                let is_tool =
                    self.registered_at == Some(object.span.start) || has("description") && has("execute");
                if let Some(definition) = is_tool.then(|| definition(object)).flatten() {
                    let lead_in = self.functions.last().copied().unwrap_or(0)..object.span.start as usize;
                    self.tools.push(CodeTool { definition, lead_in });
                }
            }
            _ => {}
        }
    }

    fn leave_node(&mut self, node: AstKind<'a>) {
        if let AstKind::FunctionBody(_) = node {
            self.functions.pop();
        }
    }
}

/// A syntax error loses every tool in a script, and their names are still worth having.
fn guess_from_broken(text: &str) -> Finder {
    static CALLS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"\.registerTool\(\s*\{\s*name\s*:\s*["'`]([^"'`]+)"#).expect("a valid pattern")
    });
    let tool = |call: regex::Captures| CodeTool {
        definition: Definition::named(&call[1]),
        lead_in: 0..text.len() + 1,
    };
    let tools: Vec<_> = CALLS.captures_iter(text).map(tool).collect();
    Finder { registers: !tools.is_empty(), tools, ..Finder::default() }
}

fn definition(object: &ObjectExpression) -> Option<Definition> {
    let value = |name| member(object, name).and_then(literal);
    let text = |name| value(name)?.as_str().map(String::from);
    Some(Definition {
        name: text("name")?,
        kind: ToolKind::Imperative,
        description: text("description").unwrap_or_default(),
        input_schema: value("inputSchema"),
        hints: value("annotations")
            .as_ref()
            .and_then(Value::as_object)
            .map(Hints::from_annotations)
            .unwrap_or_default(),
    })
}

fn member<'a>(object: &'a ObjectExpression, name: &str) -> Option<&'a Expression<'a>> {
    let mut properties = object.properties.iter().rev().filter_map(|property| property.as_property());
    properties.find(|property| property.key.is_specific_static_name(name)).map(|property| &property.value)
}

/// The value of an expression that is written out in full.
fn literal(expression: &Expression) -> Option<Value> {
    Some(match expression.without_parentheses() {
        Expression::StringLiteral(text) => text.value.as_str().into(),
        Expression::TemplateLiteral(template) => template.single_quasi()?.as_str().into(),
        Expression::BooleanLiteral(flag) => flag.value.into(),
        Expression::NullLiteral(_) => Value::Null,
        Expression::NumericLiteral(number) => number.value.to_string().parse().ok()?,
        // Minifiers write `true` as `!0`.
        Expression::UnaryExpression(unary) if unary.operator.is_not() => {
            (literal(&unary.argument)? == 0).into()
        }
        Expression::ArrayExpression(array) => {
            array.elements.iter().map(|element| literal(element.as_expression()?)).collect::<Option<_>>()?
        }
        Expression::ObjectExpression(object) => {
            let entries = object.properties.iter().map(|property| {
                let property = property.as_property()?;
                Some((property.key.static_name()?.into_owned(), literal(&property.value)?))
            });
            Value::Object(entries.collect::<Option<_>>()?)
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(code: &str) -> Script {
        Script::read("https://tea.example/a.js".parse().unwrap(), false, code.into()).unwrap()
    }

    #[test]
    fn reads_minified_tools() {
        let script = read(
            "const t={name:`pay`,description:'Pays.',annotations:{consequentialHint:!0},execute(){}};b.onclick=()=>c?.registerTool(t)",
        );
        assert!(script.registers);
        assert_eq!(script.tools[0].definition.name, "pay");
        assert!(script.tools[0].definition.hints.consequential);
    }

    #[test]
    fn text_about_tools_is_not_a_tool() {
        let script = read("const help = \"c.registerTool({name: 'a'})\" // c.registerTool({name: 'b'})");
        assert!(!script.registers && script.tools.is_empty());
    }

    #[test]
    fn a_syntax_error_still_gives_the_names() {
        assert_eq!(
            read("c.registerTool({ name: 'pay' description: 'Pays.' })").tools[0].definition.name,
            "pay"
        );
    }
}
