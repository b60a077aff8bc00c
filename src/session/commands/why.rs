//! `why`: the causes behind events, and the rule behind a refusal.

use super::move_reader;
use super::moves::secrecy::has_open_reason;
use crate::engine::{Event, Judge, Move, Player};
use crate::session::parse::Tokens;
use crate::session::state::{Outcome, Seat, Session};
use crate::session::timeline::{MomentId, Timeline};
use crate::text::{Problem, ProblemKind, Result, listed};
use crate::view::{Perspective, Prose, Scene, prose};

/// Deeper causes are not indented further.
const MAX_DEPTH: usize = 8;
/// A command of more moves than this is explained by its last one.
const MAX_LINE_LENGTH: usize = 4;

pub fn why(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    if tokens.take("not") {
        return why_not(session, tokens);
    }
    session.position().game()?;
    let line = session.timeline.line_to(session.timeline.present());
    let number = if tokens.is_done() {
        line.iter().rposition(|&node| !session.moment(node).events.is_empty()).unwrap_or(0)
    } else {
        tokens.number("the move", 1, line.len() - 1)?
    };
    let scene = session.moment(line[number]).scene.clone().map_or_else(|| session.position().scene(), Ok)?;
    let perspective = scene.perspective(session.viewer());
    // Events from before a change of rules belong to another catalog.
    let since = line[..number].iter().rposition(|&node| session.moment(node).new_setup().is_some());
    let shown = with_causes(&session.timeline, &line[since.unwrap_or(0)..number], line[number]);
    let mut lines =
        vec![Prose::from(format!("Move {number}, with each event under the one that set it off:"))];
    // A stack, so all goes on it backwards to come off in order.
    let roots = shown.iter().rev().filter(|group| !shown.iter().any(|earlier| is_cause_of(earlier, group)));
    let mut pending: Vec<(&[Event], usize)> = roots.map(|group| (*group, 1)).collect();
    while let Some((group, depth)) = pending.pop() {
        if let Some(sentence) = perspective.sentence(group) {
            let cause = attribution(&scene, session.viewer(), &group[0]);
            lines.push(prose!("{}{}{}", "  ".repeat(depth.min(MAX_DEPTH)), sentence, cause));
        }
        let effects = shown.iter().rev().filter(|later| is_cause_of(group, later));
        pending.extend(effects.map(|later| (*later, depth + 1)));
    }
    Ok(Outcome::showing(Prose::join(lines, "\n")))
}

fn attribution(scene: &Scene, viewer: Option<Player>, event: &Event) -> Prose {
    let rules = &scene.rules;
    let (Some(function), Some(place)) =
        (scene.perspective(viewer).known_cause(event), rules.host.location_of(event.cause))
    else {
        return Prose::default();
    };
    let owner = rules.catalog().owner_name(function);
    let name = &rules.catalog().function(function).name;
    // Which function and line ran can follow from a secret.
    if viewer.is_some() {
        return Prose::faint(format!("  <- {owner}"));
    }
    Prose::faint(format!("  <- {owner}.{name} at {}:{}", place.file, place.line))
}

fn why_not(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    let mut transaction = session.transaction();
    let game = session.position().game()?;
    let mover = move_reader(&transaction).named_mover(tokens)?.or(game.awaited()).unwrap_or(game.turn());
    let name = game.name(mover);
    if !has_open_reason(&transaction, tokens, mover)? {
        return Err(
            Problem::illegal(format!("the answer could tell what {name} holds")).help("`view all` first")
        );
    }
    let proposed = match move_reader(&transaction).read_aimed_move(tokens, mover) {
        Err(refusal) if refusal.kind() == ProblemKind::Illegal => {
            tokens.raw_rest();
            return Ok(Outcome::showing(format!("Because {}.", refusal.message())));
        }
        read => read?,
    };
    tokens.raw_rest();
    let Some(refusal) = Seat::new(&mut transaction, mover).reason_against(&proposed)? else {
        return Ok(Outcome::showing(format!("Nothing stands against it: {name} may make that move.")));
    };
    let rule = rule_behind(&transaction.position.judge()?, &proposed, &refusal)?;
    let reason = refusal.message().trim_end_matches('.');
    let stop = if reason.ends_with(['?', '!']) { "" } else { "." };
    Ok(Outcome::showing(format!("Because {reason}{stop}\n{rule}")))
}

fn rule_behind(judge: &Judge<'_>, proposed: &Move, refusal: &Problem) -> Result<String> {
    let Some((rule, hook)) = judge.rule_against(proposed)? else {
        return Ok(format!("It is {}.", refusal.hints().join("; ")));
    };
    let Some(hook) = hook else { return Ok(format!("That is the engine's rule of {rule}.")) };
    let catalog = judge.catalog;
    let face = proposed.kind.cards().first().map(|&card| judge.game.face(card));
    let asked: Vec<&str> =
        catalog.bound(hook, face).iter().map(|&function| catalog.owner_name(function)).collect();
    let mods = if asked.is_empty() {
        "no loaded mod has it".to_owned()
    } else {
        format!("{} did not lift it here", listed(asked, "and"))
    };
    Ok(format!("That is the engine's rule of {rule}. The hook `{}` can lift it; {mods}.", hook.info().name))
}

/// The groups of events of one move, after those of the moves `before` it that set them off or were
/// typed on the same line. An effect can wait behind a question, so its cause may lie some moves back.
fn with_causes<'a>(timeline: &'a Timeline, before: &[MomentId], node: MomentId) -> Vec<&'a [Event]> {
    let mut typed_together = timeline.last_command();
    if typed_together.last() != Some(&node) || typed_together.len() > MAX_LINE_LENGTH {
        typed_together.clear();
    }
    let mut shown = Perspective::groups(&timeline.moment(node).events);
    for earlier in before.iter().rev() {
        let events = &timeline.moment(*earlier).events;
        let is_same_line = typed_together.contains(earlier);
        let oldest_cause =
            shown.iter().map(|group| group[0].cause.trigger).filter(|&trigger| trigger > 0).min();
        let is_before_all_causes =
            events.last().is_some_and(|last| oldest_cause.is_none_or(|oldest| last.number < oldest));
        if is_before_all_causes && !is_same_line {
            break;
        }
        let groups = Perspective::groups(events);
        if is_same_line || groups.iter().any(|group| shown.iter().any(|later| is_cause_of(group, later))) {
            shown.splice(..0, groups);
        }
    }
    shown
}

fn is_cause_of(earlier: &[Event], later: &[Event]) -> bool {
    let trigger = later[0].cause.trigger;
    earlier[0].number < later[0].number
        && (earlier[0].number..=earlier[earlier.len() - 1].number).contains(&trigger)
}
