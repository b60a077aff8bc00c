//! What a row of the table holds.

use super::arranging::Arranger;
use crate::engine::Phase;
use crate::session::parse::Tokens;
use crate::session::state::{Outcome, Session};
use crate::session::timeline::Transaction;
use crate::text::Result;

/// Looks at the session, and says what is to be shown and done. It changes nothing itself.
pub type CommandFn = fn(&Session, &mut Tokens<'_>) -> Result<Outcome>;

/// Whether Tab may offer a line; `None` leaves it to a trial of the line.
pub type AvailableFn = fn(&Session, &Tokens<'_>) -> Option<bool>;

pub struct Command {
    pub name: &'static str,
    /// Its heading in `help`, and nothing more.
    pub group: &'static str,
    pub usage: &'static str,
    pub summary: &'static str,
    pub examples: &'static [&'static str],
    pub kind: CommandKind,
    /// For a command whose trial would take long or reach a file.
    pub is_available: Option<AvailableFn>,
}

/// How a command runs, whether a saved game may hold it, and whether it could peek.
#[derive(Clone, Copy)]
pub enum CommandKind {
    /// Read by the [`MoveReader`], as the actions of mods are. It is replayed.
    Move,
    /// No part of a game, and it shows nothing that the viewer may not see.
    Safe(CommandFn),
    /// No part of a game. Against bots it must be typed twice, since it could show hidden cards.
    Peeks(CommandFn),
    /// Safe by itself, but it peeks when anything follows its name.
    PeeksWithValue(CommandFn),
    /// Part of a game. The second function makes it again, and has no session to reach a file by.
    Replayed(CommandFn, fn(&mut Transaction, &mut Tokens<'_>) -> Result<()>),
    /// The same, for one that shows or sets hidden cards.
    PeeksAndIsReplayed(CommandFn, fn(&mut Transaction, &mut Tokens<'_>) -> Result<()>),
    /// With a value it is replayed and peeks; without, it only shows.
    Arranges(&'static Arranger),
}

impl Command {
    pub fn is_move(&self) -> bool {
        matches!(self.kind, CommandKind::Move)
    }

    /// `tokens` start at the command's name.
    pub fn peeks(&self, tokens: &Tokens<'_>) -> bool {
        let mut values = tokens.clone();
        values.skip(1);
        match self.kind {
            CommandKind::Move | CommandKind::Safe(_) | CommandKind::Replayed(..) => false,
            CommandKind::Peeks(_) | CommandKind::PeeksAndIsReplayed(..) => true,
            CommandKind::PeeksWithValue(_) => !values.is_done(),
            CommandKind::Arranges(arranger) => !arranger.only_shows(&values),
        }
    }
}

// When Tab offers the commands that it cannot simply try. The tokens start at the command's name.

pub fn always(_: &Session, _: &Tokens<'_>) -> Option<bool> {
    Some(true)
}

pub fn when_dealt(session: &Session, _: &Tokens<'_>) -> Option<bool> {
    Some(session.is_dealt())
}

pub fn in_a_round(session: &Session, _: &Tokens<'_>) -> Option<bool> {
    Some(session.position().round().is_some())
}

pub fn match_goes_on(session: &Session, _: &Tokens<'_>) -> Option<bool> {
    Some(session.position().game.as_ref().is_some_and(|game| game.phase() != Phase::MatchOver))
}

/// Between rounds, only `step match` can.
pub fn step_can_run(session: &Session, tokens: &Tokens<'_>) -> Option<bool> {
    match tokens.rest().get(1) {
        Some(value) if !value.is("match") => in_a_round(session, tokens),
        _ => match_goes_on(session, tokens),
    }
}

pub fn eval_can_run(session: &Session, _: &Tokens<'_>) -> Option<bool> {
    Some(session.viewer().is_none() && session.is_dealt())
}

/// A wild is refused as the top card until its colour follows.
pub fn color_may_follow(_: &Session, tokens: &Tokens<'_>) -> Option<bool> {
    (tokens.rest().len() == 2).then_some(true)
}
