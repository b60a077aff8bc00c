//! `position`: the whole position on one line, which is how a test starts in the middle of a game.

use std::rc::Rc;

use crate::engine::Fit;
use crate::session::formats::position_command;
use crate::session::parse::Tokens;
use crate::session::state::{Outcome, Session};
use crate::session::timeline::{Change, StoredPosition, Transaction};
use crate::text::{Problem, ProblemKind, Result};

pub fn position(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    if tokens.is_done() && !tokens.code().starts_with('{') {
        session.refuse_in_a_view("position")?;
        return Ok(Outcome::showing(position_command(session.position())?));
    }
    session.changing(|transaction| place(transaction, tokens))
}

pub fn place(transaction: &mut Transaction, tokens: &mut Tokens<'_>) -> Result<()> {
    let stored: StoredPosition = serde_json::from_str(tokens.code()).map_err(|error| {
        Problem::syntax(format!("that is no position: {error}")).help("`position` by itself shows one")
    })?;
    transaction.position.setup.rules()?;
    let position = stored
        .restore(Rc::clone(&transaction.position.setup), Fit::SameHands)
        .map_err(|problem| problem.within("that position cannot be set").into_kind(ProblemKind::Illegal))?;
    transaction.add(Change::SetPosition, position_command(&position)?, Vec::new())?;
    transaction.pin(position);
    Ok(())
}
