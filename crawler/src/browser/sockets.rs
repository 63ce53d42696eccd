//! The protocol can't hold back a WebSocket's messages, so each frame and worker is made to do that itself.

use serde_json::json;

use super::cdp::Session;

/// Called with the socket's address, which arrives as `Runtime.bindingCalled`.
const BINDING: &str = "farolHeldMessage";

/// In the session's frames, present and future.
pub(super) fn hold_in_frames(session: &Session) {
    session.post("Runtime.addBinding", json!({ "name": BINDING }));
    session
        .post("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script(), "runImmediately": true }));
}

pub(super) fn hold_in_worker(session: &Session) {
    session.post("Runtime.enable", json!({}));
    session.post("Runtime.addBinding", json!({ "name": BINDING }));
    session.post("Runtime.evaluate", json!({ "expression": script() }));
}

fn script() -> String {
    format!("WebSocket.prototype.send = function () {{ {BINDING}(this.url); }}")
}
