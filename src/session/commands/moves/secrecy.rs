//! What may be said about a line in a limited view. Every answer here follows from what the viewer
//! can see, since a choice between two wordings would itself tell a secret.

use super::foresight::forecast;
use crate::engine::{Facing, Hook, Player, forget_private_choices};
use crate::session::commands::arranging::Arranger;
use crate::session::commands::command::CommandKind;
use crate::session::commands::{enter_command, move_reader};
use crate::session::parse::{MoveReader, Tokens};
use crate::session::timeline::Transaction;
use crate::text::{Problem, ProblemKind, Result};
use crate::view::Perspective;

pub const VIEW_ALL_HINT: &str = "`view all` shows the reason";

/// Whether an arranging command would take cards from where the viewer cannot see.
pub fn moves_hidden_cards(reader: &MoveReader<'_>, arranger: &Arranger) -> bool {
    reader.viewer.is_some() && reader.position.round().is_some() && arranger.takes_cards
}

pub fn refusal_without_reason(transaction: &Transaction, mover: Player) -> Problem {
    Problem::illegal(format!("{} cannot make that move now", transaction.position.setup.name(mover)))
        .help(VIEW_ALL_HINT)
}

/// The refusal that another player's line gets if any of it is refused.
pub fn blind_refusal(transaction: &Transaction, tokens: &mut Tokens<'_>, mover: Player) -> Result<Problem> {
    let mut blind = transaction.trial(transaction.position.clone());
    let mut attempt = tokens.clone();
    if let (Some(game), Some(viewer)) = (&mut blind.position.game, transaction.viewer) {
        forget_private_choices(game, viewer);
    }
    if let Err(refusal) = move_reader(&blind).try_move(&mut attempt, mover)
        && (refusal.kind() == ProblemKind::Syntax || has_open_reason(transaction, tokens, mover)?)
    {
        *tokens = attempt;
        return Ok(refusal);
    }
    tokens.focus_next();
    Ok(refusal_without_reason(transaction, mover))
}

/// Whether the viewer may be told what stands against the move that the next words name.
pub fn has_open_reason(transaction: &Transaction, tokens: &Tokens<'_>, mover: Player) -> Result<bool> {
    if transaction.is_viewers(mover) {
        return Ok(true);
    }
    let zones = &transaction.position.setup.catalog()?.zones;
    let has_private_cards = zones.iter().any(|zone| zone.facing == Facing::Owner);
    Ok(!has_private_cards
        && move_reader(transaction).sees_hand(mover)?
        && !transaction.position.has_private_question(transaction.viewer)
        && transaction.position.setup.action_named(tokens).is_none())
}

/// Whether the viewer may learn if the line would be accepted, without making it.
pub fn has_open_verdict(transaction: &Transaction, tokens: &mut Tokens<'_>) -> Result<bool> {
    let (Some(viewer), Some(_)) = (transaction.viewer, transaction.position.round()) else { return Ok(true) };
    let reader = move_reader(transaction);
    if let Some(command) = enter_command(&reader, tokens) {
        let CommandKind::Arranges(arranger) = command.kind else { return Ok(true) };
        return Ok(!moves_hidden_cards(&reader, arranger) || arranger.only_shows(tokens));
    }
    let Ok(mover) = reader.named_mover(tokens) else { return Ok(true) };
    let addressee = transaction.position.addressee(mover);
    let mut rest = tokens.clone();
    if mover.is_none_or(|mover| mover == viewer)
        && let Ok(first) = reader.try_move(&mut rest, viewer)
    {
        return Ok(rest.is_done() || addressee == viewer && forecast(transaction, &first, &rest).is_some());
    }
    if addressee == viewer {
        return Ok(mover.is_some() || !reader.names_call(tokens));
    }
    Ok(is_judged_openly(transaction, tokens, addressee)?
        && (reader.try_move(tokens, addressee).is_err() || tokens.is_done()))
}

/// Whether anyone at the table can tell if another player's move is legal.
fn is_judged_openly(transaction: &Transaction, tokens: &Tokens<'_>, mover: Player) -> Result<bool> {
    if has_open_reason(transaction, tokens, mover)? {
        return Ok(true);
    }
    let Perspective { game, catalog, .. } = transaction.perspective()?;
    let is_next = |name: &str| tokens.peek().is_some_and(|word| word.is_command(name));
    Ok(if transaction.position.setup.action_named(tokens).is_some() {
        false
    } else if is_next("draw") {
        mover != game.turn() || !catalog.uses(Hook::ForbidDraw)
    } else if is_next("pass") {
        mover != game.turn() || !catalog.uses(Hook::ForbidPass) && !catalog.uses(Hook::AllowPass)
    } else if is_next("play") {
        game.blocking_question().is_some() || mover != game.turn() && !catalog.uses(Hook::AllowOutOfTurn)
    } else {
        let is_asked = game.question().is_some_and(|question| question.options_for(mover).is_some());
        !is_asked || !transaction.position.has_private_question(transaction.viewer)
    })
}
