//! Replies as JSON. Programs read these fields, so they must not change.

use serde::Serialize;
use serde_json::Value;

use super::{Reply, RuleView, Shown, plain};
use crate::text::{Problem, Result};

impl Reply {
    /// The events, as `run --json` gives them.
    pub fn events(&self) -> Vec<Value> {
        self.chronicle.records().map(|record| record.to_json()).collect()
    }
}

#[derive(Serialize)]
struct RunLine<'a> {
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<ErrorJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    events: Option<Vec<Value>>,
    state: &'a Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<&'a [RuleView]>,
}

#[derive(Serialize)]
struct ErrorJson<'a> {
    kind: &'static str,
    message: String,
    help: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
}

/// One line of `run --json`: what came of a command, and the state after it.
pub fn json_line<'a>(result: &'a Result<Reply>, state: &'a Value) -> impl Serialize {
    let reply = result.as_ref().ok();
    let shown = reply.map(|reply| &reply.shown);
    RunLine {
        ok: result.is_ok(),
        error: result.as_ref().err().map(error),
        events: reply.map(Reply::events),
        state,
        text: shown.map(Shown::styled).filter(|text| !text.is_empty()).map(|text| plain(&text)),
        entries: if let Some(Shown::Rules(rules)) = shown { Some(rules) } else { None },
    }
}

fn error(problem: &Problem) -> ErrorJson<'_> {
    ErrorJson {
        kind: problem.kind().name(),
        message: problem.located_message(),
        help: problem.hints(),
        file: problem.location().map(|location| location.file.as_str()),
        line: problem.location().map(|location| location.line),
    }
}
