//! Runs a tool on a page that has settled, as the browser's own agent does.

use std::time::Duration;

use serde_json::{Value, json};
use tokio::time::{Instant, timeout};
use url::Url;

use super::recorder::Record;
use super::settle::Settler;
use super::tab::{Mode, Tab, Visit};
use super::{Browser, inspect};
use crate::limits::{CALL_TIME, LOAD_TIME};
use crate::report::{Call, Definition, Outcome, ToolKind};
use crate::{CallError, Unreadable};

/// How long requests that a tool doesn't wait for are given to show.
const AFTERMATH: Duration = Duration::from_millis(300);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Liberty {
    /// The tool may do anything.
    Full,
    /// It must be marked read-only, and may neither write nor leave the page.
    ReadOnly,
}

impl Browser {
    pub async fn call(
        &self,
        url: &Url,
        name: &str,
        input: Value,
        liberty: Liberty,
        visit: &Visit,
    ) -> Result<Call, CallError> {
        let call = async {
            let (tab, events) = self.open_tab(url, Mode::Call(liberty), visit).await?;
            tab.while_recording(events, call_in(&tab, url, name, input, liberty)).await
        };
        let limit = LOAD_TIME + CALL_TIME;
        timeout(limit, call).await.map_err(|_| Unreadable::Timeout(limit.as_secs()))?
    }
}

async fn call_in(
    tab: &Tab<'_>,
    url: &Url,
    name: &str,
    input: Value,
    liberty: Liberty,
) -> Result<Call, CallError> {
    let mut settler = tab.visit(url).await?;
    let (frame, tool) = find(&tab.record.borrow(), name, liberty)?;
    let (session, page) = inspect::locate_frame(&tab.record, &frame).await?;
    match liberty {
        Liberty::Full => tab.record.send_modify(|record| record.document.pinned = false),
        Liberty::ReadOnly => {
            tab.record.send_modify(Record::hold_sockets);
            tab.hold_writes().await?;
        }
    }

    tab.record.send_modify(|record| record.is_calling = true);
    let started = Instant::now();
    let invocation = session
        .call::<Value>("WebMCP.invokeTool", json!({ "frameId": frame, "toolName": name, "input": input }));
    let answer = async {
        let id = invocation.await?["invocationId"].take();
        Ok(outcome(tab, id.as_str().unwrap_or_default(), &tool).await)
    };
    let outcome = in_real_time(&mut settler, CALL_TIME, answer).await.unwrap_or(Ok(Outcome::Hung));
    let outcome =
        outcome.unwrap_or_else(|refusal: super::CdpError| Outcome::Threw { message: refusal.to_string() });
    let milliseconds = started.elapsed().as_millis() as u64;

    in_real_time(&mut settler, AFTERMATH, std::future::pending::<()>()).await;
    let held_back = tab.record.borrow().writes.held_back();
    Ok(Call { tool: name.to_owned(), page, input, outcome, milliseconds, held_back })
}

/// The id of the tool's frame, and the tool. The top frame's goes before any other's.
fn find(record: &Record, name: &str, liberty: Liberty) -> Result<(String, Definition), CallError> {
    let tools = record.document.tools.iter().map(|((frame, _), tool)| (frame, &tool.definition));
    let permitted = tools.filter(|(_, tool)| liberty == Liberty::Full || tool.hints.read_only);
    let named = permitted.clone().filter(|(_, tool)| tool.name == name);
    match named.min_by_key(|(frame, _)| **frame != record.top_frame) {
        Some((frame, tool)) => Ok((frame.clone(), tool.clone())),
        None => Err(CallError::NoSuchTool {
            name: name.to_owned(),
            offered: permitted.map(|(_, tool)| tool.name.clone()).collect(),
        }),
    }
}

async fn outcome(tab: &Tab<'_>, invocation: &str, tool: &Definition) -> Outcome {
    let mut changes = tab.record.subscribe();
    let document = changes.borrow().navigations;
    let has_answered = |record: &Record| record.answers.contains_key(invocation);
    if tool.kind == ToolKind::Declarative && !tool.hints.autosubmit {
        // It answers by itself only to refuse its input.
        let _ = timeout(AFTERMATH, changes.wait_for(has_answered)).await;
    } else {
        let has_left = |record: &Record| record.navigations != document && record.document.loaded;
        let _ = changes.wait_for(|record| has_answered(record) || has_left(record)).await;
    }
    let record = changes.borrow();
    // After a form has navigated, Chrome answers with the new page's list of JSON-LD, which is mostly empty.
    let says_nothing =
        |answer: &Outcome| !matches!(answer, Outcome::Returned { output } if *output != json!([]));
    match (record.answers.get(invocation), &record.document.url) {
        (answer, Some(to)) if record.navigations != document && answer.is_none_or(says_nothing) => {
            Outcome::Navigated { to: to.clone() }
        }
        (Some(outcome), _) => outcome.clone(),
        (None, _) => Outcome::AwaitsVisitor,
    }
}

/// Lets the page run while `work` goes on. `None` when that takes longer than `limit`.
async fn in_real_time<T>(
    settler: &mut Settler<'_>,
    limit: Duration,
    work: impl Future<Output = T>,
) -> Option<T> {
    tokio::select! {
        done = timeout(limit, work) => done.ok(),
        _busy = settler.keep_pace() => None,
    }
}
