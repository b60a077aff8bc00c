//! Replies as JSON. Programs read these fields, so they must not change.

use serde_json::{Value, json};

use super::{Reply, RuleView, Shown, plain};
use crate::text::{Problem, Result};

impl Reply {
    /// The events, as `run --json` gives them.
    pub fn events(&self) -> Vec<Value> {
        self.chronicle.records().map(|record| record.to_json()).collect()
    }
}

/// One line of `run --json`: what came of a command, and the state after it.
pub fn json_line(result: &Result<Reply>, state: &Value) -> Value {
    let reply = match result {
        Ok(reply) => reply,
        Err(problem) => return json!({ "ok": false, "error": error(problem), "state": state }),
    };
    let mut line = json!({ "ok": true, "events": reply.events(), "state": state });
    let shown = reply.shown.styled();
    if !shown.is_empty() {
        line["text"] = plain(&shown).into();
    }
    if let Shown::Rules(rules) = &reply.shown {
        let rule =
            |rule: &RuleView| json!({ "title": rule.title, "card": rule.card, "rules": rule.paragraphs });
        line["entries"] = rules.iter().map(rule).collect();
    }
    line
}

fn error(problem: &Problem) -> Value {
    let mut error = json!({ "kind": problem.kind().name(), "message": problem.located_message(), "help": problem.hints() });
    if let Some(location) = problem.location() {
        error["file"] = location.file.as_str().into();
        error["line"] = location.line.into();
    }
    error
}
