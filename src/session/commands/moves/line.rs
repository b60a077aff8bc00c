//! A line of moves. With all hands open it is all or nothing. In a limited view, taking a move
//! back would be a free look at what it revealed, so such a move stands.

use super::foresight::{Forecast, forecast, has_revealed};
use super::secrecy::{blind_refusal, refusal_without_reason};
use crate::engine::{Move, Player};
use crate::session::commands::move_reader;
use crate::session::parse::Tokens;
use crate::session::timeline::Transaction;
use crate::text::{Problem, ProblemKind, Result};
use crate::view::Shown;

/// The end of a line, which was refused.
struct Unmade<'a> {
    text: &'a str,
    refusal: Problem,
}

/// Makes the moves on the line, all by one player.
pub fn make_moves(transaction: &mut Transaction, tokens: &mut Tokens<'_>) -> Result<()> {
    let mover = move_reader(transaction).named_mover(tokens)?;
    if transaction.viewer.is_none() || transaction.position.round().is_none() {
        let first = move_reader(transaction).read_legal_move(tokens, mover)?;
        return make_line(transaction, first, tokens)?.map_or(Ok(()), |unmade| Err(unmade.refusal));
    }
    // The wording of a refusal is chosen before anything hidden is looked at.
    let addressee = transaction.position.addressee(mover);
    let mut attempt = tokens.clone();
    let refusal = if transaction.is_viewers(addressee) {
        match move_reader(transaction).try_move(&mut attempt, addressee) {
            Ok(first) => {
                *tokens = attempt;
                return own_line(transaction, first, tokens);
            }
            Err(refusal) => refusal,
        }
    } else {
        blind_refusal(transaction, &mut attempt, addressee)?
    };
    match others_line(transaction, tokens, mover) {
        Err(hidden) if hidden.kind() != ProblemKind::Script => {
            *tokens = attempt;
            Err(refusal)
        }
        made => made,
    }
}

/// Makes a legal move and those that follow it, as far as they go.
fn make_line<'a>(
    transaction: &mut Transaction,
    first: Move,
    tokens: &mut Tokens<'a>,
) -> Result<Option<Unmade<'a>>> {
    let player = first.player;
    transaction.make(first)?;
    tokens.take(",");
    while !tokens.is_done() {
        let mut rest = tokens.clone();
        match move_reader(transaction).try_move(tokens, player) {
            Ok(chosen) => transaction.make(chosen)?,
            Err(fault) if fault.kind() == ProblemKind::Script => return Err(fault),
            Err(refusal) => return Ok(Some(Unmade { text: rest.raw_rest(), refusal })),
        }
        tokens.take(",");
    }
    Ok(None)
}

/// The viewer's line is refused only for what they could have foreseen.
fn own_line(transaction: &mut Transaction, first: Move, tokens: &mut Tokens<'_>) -> Result<()> {
    if let Some(Forecast::Refused { refusal, focus }) = forecast(transaction, &first, tokens) {
        tokens.set_focus(focus);
        return Err(refusal);
    }
    if let Some(unmade) = make_line(transaction, first, tokens)? {
        leave_unmade(transaction, unmade, tokens);
    }
    Ok(())
}

/// A line that could not be read as the viewer's own move.
fn others_line(transaction: &mut Transaction, tokens: &mut Tokens<'_>, mover: Option<Player>) -> Result<()> {
    let first = move_reader(transaction).read_legal_move(tokens, mover)?;
    let player = first.player;
    let is_play = !first.kind.cards().is_empty();
    let Some(mut unmade) = make_line(transaction, first, tokens)? else { return Ok(()) };
    // Keeping a play that a typo follows would reveal that its card was held.
    if is_play || unmade.refusal.kind() == ProblemKind::Syntax || !has_revealed(transaction) {
        return Err(unmade.refusal);
    }
    if !transaction.is_viewers(player) {
        unmade.refusal = refusal_without_reason(transaction, player);
    }
    leave_unmade(transaction, unmade, tokens);
    Ok(())
}

fn leave_unmade(
    transaction: &mut Transaction,
    Unmade { text, refusal }: Unmade<'_>,
    tokens: &mut Tokens<'_>,
) {
    tokens.raw_rest();
    transaction.reply.shown = Shown::Unmade { text: text.to_owned(), refusal };
}
