//! What a `catch` gets. Rhai lets a script catch a limit once a method such as `map` has wrapped it,
//! and names closures by a hash. So every `catch` block begins with a call of the guard here.

use std::rc::Rc;

use rhai::{AST, ASTNode, Dynamic, Engine, Expr, Map, NativeCallContext, Stmt};

use super::errors::{in_plain_words, too_deep, too_large, too_many_variables};
use super::insertion::Insertion;
use super::{Meter, RhaiResult, walk};
use crate::text::Problem;

const GUARD: &str = "wildcraft_caught";

/// The guard for each `catch` of a script.
pub fn guards(ast: &AST) -> Vec<Insertion> {
    let mut insertions = Vec::new();
    walk(ast, |node| {
        if let ASTNode::Stmt(Stmt::TryCatch(flow, _)) = node {
            let brace = flow.branch.position();
            let name = match &flow.expr {
                Expr::Variable(variable, ..) => variable.1.as_str(),
                _ => {
                    insertions.push(Insertion::before(brace, format!("({GUARD})")));
                    GUARD
                }
            };
            insertions.push(Insertion::after(brace, format!("{name} = {GUARD}({name});")));
        }
    });
    insertions
}

pub fn register(engine: &mut Engine, meter: &Rc<Meter>) {
    let meter = Rc::clone(meter);
    engine.register_fn(
        GUARD,
        move |call: NativeCallContext<'_>, mut caught: Dynamic| -> RhaiResult<Dynamic> {
            if let Some(mut error) = caught.write_lock::<Map>()
                && is_from_rhai(&error)
            {
                if let Some(limit) = limit_in(&error) {
                    return Err(meter.fail_in(&call, limit));
                }
                tidy(&mut error);
            }
            Ok(caught)
        },
    );
}

/// As opposed to a map that the script threw itself.
fn is_from_rhai(error: &Map) -> bool {
    error.contains_key("message")
        && error.get("error").is_some_and(|kind| kind.to_string().starts_with("Error"))
}

/// Only the message tells what a wrapped error was.
fn limit_in(error: &Map) -> Option<Problem> {
    let message = error.get("message")?.to_string();
    let cause = message.lines().next()?;
    if cause.starts_with("Stack overflow") {
        Some(too_deep())
    } else if cause.starts_with("Too many variables") {
        Some(too_many_variables())
    } else if ["Length of string", "Size of"].iter().any(|start| cause.starts_with(start)) {
        Some(too_large())
    } else {
        None
    }
}

/// Leaves out what depends on the order of loading, or on the build.
fn tidy(error: &mut Map) {
    error.remove("source");
    for (key, value) in error.iter_mut().filter(|(_, value)| value.is_string()) {
        let text = value.to_string();
        let cause = if key == "message" { without_trail(&text) } else { &text };
        *value = in_plain_words(cause).into();
    }
}

/// An error's cause, without the position and the calls that Rhai adds after it.
fn without_trail(message: &str) -> &str {
    let line = message.lines().next().unwrap_or_default();
    [" @ '", " (line "].iter().filter_map(|mark| line.find(mark)).min().map_or(line, |end| &line[..end])
}
