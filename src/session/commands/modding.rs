//! `trace`, `hooks` and `eval`.

use crate::engine::{Catalog, FunctionId, Hook};
use crate::session::parse::Tokens;
use crate::session::state::{Effect, Outcome, Session};
use crate::session::timeline::{Change, Transaction};
use crate::text::{Problem, Result, listed};
use crate::view::{Prose, prose};

pub fn trace(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    let tracing = if tokens.is_done() {
        session.viewpoint.is_tracing()
    } else {
        tokens.one_of("the setting", &["off", "on"])? == 1
    };
    let message = match (tracing, session.viewer()) {
        (false, _) => "The trace is off.",
        (true, None) => "The trace is on.",
        (true, Some(_)) => {
            "The trace is on, but shows nothing until `view all`: which hooks run depends on hidden cards."
        }
    };
    Ok(Outcome::showing(message).then(Effect::SetTracing(tracing)))
}

pub fn eval(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    if tokens.code().is_empty() {
        return Err(
            Problem::syntax("the Rhai to run is missing").help("for example `eval game.hand(\"P1\")`")
        );
    }
    session.refuse_in_a_view("eval")?;
    let mut transaction = session.transaction();
    let mut run = || transaction.push(Change::Eval(tokens.code().to_owned()), tokens.tidy());
    // What the code prints goes to the trace. If that is off, it is traced here for those lines alone.
    let (value, trace) =
        if session.viewpoint.is_tracing() { (run(), Vec::new()) } else { session.rules()?.host.tracing(run) };
    let printed =
        trace.iter().filter_map(|line| line.strip_prefix("  print: ").or(line.strip_prefix("  debug, ")));
    let shown = printed.map(str::to_owned).chain(value?).collect::<Vec<_>>().join("\n");
    // Code that only looked leaves nothing to undo.
    if transaction.position.game()? == session.position().game()? {
        let shown = if shown.is_empty() { "()".to_owned() } else { shown };
        return Ok(Outcome::replying(transaction.reply).saying(shown));
    }
    Ok(Outcome::of(transaction)?.saying(shown))
}

pub fn eval_again(transaction: &mut Transaction, tokens: &mut Tokens<'_>) -> Result<()> {
    transaction.push(Change::Eval(tokens.code().to_owned()), tokens.tidy()).map(|_| ())
}

pub fn show_hooks(session: &Session, _: &mut Tokens<'_>) -> Result<Outcome> {
    let rules = session.rules()?;
    let catalog = rules.catalog();
    let mut lines = Vec::new();
    for hook in Hook::ALL.into_iter().filter(|&hook| catalog.uses(hook)) {
        lines.push(Prose::strong(hook.info().name));
        for (function, ranks) in listeners(catalog, hook) {
            let site =
                rules.host.location_of(function.into()).map(|place| format!("{}:{}", place.file, place.line));
            let cards =
                if ranks.is_empty() { String::new() } else { format!(", for {}", listed(ranks, "and")) };
            let site = Prose::faint(site.unwrap_or_default());
            lines.push(prose!("  {}{}  {}", catalog.owner_name(function), cards, site));
        }
    }
    if lines.is_empty() {
        return Ok(Outcome::showing("This deck has no hooks."));
    }
    Ok(Outcome::showing(Prose::join(lines, "\n")))
}

/// A hook's functions in running order, each with the ranks that it is for; none if it is for all.
fn listeners(catalog: &Catalog, hook: Hook) -> Vec<(FunctionId, Vec<&str>)> {
    let general = catalog.bound(hook, None);
    let mut found: Vec<(FunctionId, Vec<&str>)> = Vec::new();
    for (face, info) in catalog.all_faces() {
        let rank = catalog.rank_name(info.rank);
        for &function in catalog.bound(hook, Some(face)).iter().filter(|function| !general.contains(function))
        {
            match found.iter_mut().find(|(known, _)| *known == function) {
                Some((_, ranks)) if ranks.contains(&rank) => {}
                Some((_, ranks)) => ranks.push(rank),
                None => found.push((function, vec![rank])),
            }
        }
    }
    found.extend(general.iter().map(|&function| (function, Vec::new())));
    found
}
