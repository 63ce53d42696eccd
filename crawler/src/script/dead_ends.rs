//! Code that never runs, because a call to one of the API's removed methods throws before it.

use oxc_ast::ast::{CallExpression, ChainElement, Expression, Statement};
use oxc_span::{GetSpan, Span};

const METHODS: [&str; 2] = ["unregisterTool", "clearContext"];

#[derive(Default)]
pub(super) struct DeadEnds {
    /// From each call to the end of its block. A call under an `if` or a `try` so ends nothing outside it.
    spans: Vec<(Span, &'static str)>,
    /// How often the methods are named other than to call them.
    other_mentions: isize,
    /// The latest outermost `try` block.
    caught: Span,
    first_uncaught: Option<(usize, &'static str)>,
}

impl DeadEnds {
    pub fn note_name(&mut self, name: &str) {
        self.other_mentions += isize::from(METHODS.contains(&name));
    }

    pub fn note_call(&mut self, call: &CallExpression) {
        self.other_mentions -= isize::from(removed_method(call).is_some());
    }

    pub fn note_try(&mut self, block: Span) {
        if !self.caught.contains_inclusive(block) {
            self.caught = block;
        }
    }

    pub fn note_block(&mut self, statements: &[Statement]) {
        let Some(last) = statements.last() else { return };
        let steps = statements.iter().filter_map(|statement| match statement {
            Statement::ExpressionStatement(statement) => Some(&statement.expression),
            _ => None,
        });
        self.note_steps(steps, last.span().end);
    }

    /// `steps` run one after another, in code that goes on until `end`.
    pub fn note_steps<'a>(&mut self, mut steps: impl Iterator<Item = &'a Expression<'a>>, end: u32) {
        let Some((call, method)) = steps.find_map(throwing_call) else { return };
        self.spans.push((Span::new(call.end, end), method));
        if !self.caught.contains_inclusive(call) {
            self.first_uncaught.get_or_insert((call.start as usize, method));
        }
    }

    pub fn first_uncaught(&self) -> Option<(usize, &'static str)> {
        self.first_uncaught
    }

    /// True when the script tests for such a method or defines one, as a polyfill does.
    pub fn may_be_supplied(&self) -> bool {
        self.other_mentions > 0
    }

    /// Gives, for a point in the script, the method that throws before it.
    pub fn finish(mut self) -> impl Fn(u32) -> Option<&'static str> {
        self.spans.sort_by_key(|(span, _)| span.start);
        self.spans.dedup_by(|(next, _), (kept, _)| kept.contains_inclusive(*next));
        move |offset| {
            let started = &self.spans[..self.spans.partition_point(|(span, _)| span.start <= offset)];
            started.last().filter(|(span, _)| offset < span.end).map(|(_, method)| *method)
        }
    }
}

fn throwing_call(step: &Expression) -> Option<(Span, &'static str)> {
    let call = match step {
        Expression::AwaitExpression(awaited) => return throwing_call(&awaited.argument),
        Expression::SequenceExpression(steps) => return steps.expressions.iter().find_map(throwing_call),
        Expression::CallExpression(call) => call,
        Expression::ChainExpression(chain) => match &chain.expression {
            ChainElement::CallExpression(call) if !call.optional => call,
            _ => return None,
        },
        _ => return None,
    };
    Some((call.span, removed_method(call)?))
}

fn removed_method(call: &CallExpression) -> Option<&'static str> {
    let name = call.callee.as_member_expression()?.static_property_name()?;
    METHODS.into_iter().find(|method| *method == name)
}
