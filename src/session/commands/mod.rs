//! The commands: one table, and one file for each family. To add one, write its function in the
//! file of its family, and its row in `table.rs`.

mod arranging;
pub mod command;
mod complete;
mod expect;
mod expect_table;
mod help;
mod hint;
mod looking;
mod modding;
mod moves;
#[cfg(test)]
mod name_tests;
mod offers;
mod position;
mod record;
pub mod reload;
mod rules;
pub mod saving;
pub mod setting_up;
pub mod stepping;
pub mod table;
mod travel;
mod why;

use self::command::{Command, Kind};
use self::table::{BuiltIn, certain_command, possible_command};
use super::Session;
use super::outcome::Outcome;
use super::parse::moves::MoveReader;
use super::parse::tokens::Tokens;
use super::timeline::transaction::Transaction;
use crate::text::{Problem, Result};

/// What a line would show and do. Nothing is changed yet.
pub fn outcome_of(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    tokens.check()?;
    if tokens.is_done() {
        return Ok(Outcome::default());
    }
    let command = session.transaction().enter_command(tokens);
    let outcome = match command.map(|command| (command.name, command.kind)) {
        None | Some((_, Kind::Move)) => session.changing(|transaction| transaction.moves(tokens))?,
        Some((
            _,
            Kind::Safe(run)
            | Kind::Peeks(run)
            | Kind::PeeksWithValue(run)
            | Kind::Replayed(run, _)
            | Kind::PeeksAndIsReplayed(run, _),
        )) => run(session, tokens)?,
        Some((name, Kind::Arranges(arranger))) => arranger.run(name, session, tokens)?,
    };
    tokens.finish().map(|()| outcome)
}

impl Transaction {
    pub fn reader(&mut self) -> MoveReader<'_> {
        MoveReader {
            position: &mut self.position,
            viewer: self.viewer,
            person: self.person,
            vocabulary: &BuiltIn,
        }
    }

    /// The command that the next token names here. An action or an answer of that name overrides it.
    pub fn command(&mut self, tokens: &Tokens<'_>) -> Option<&'static Command> {
        let command = possible_command(tokens)?;
        if certain_command(tokens).is_none() && self.reader().is_users_move(tokens) {
            return None;
        }
        Some(command)
    }

    /// Takes the name of a command from the line. That of a move is left for the move reader.
    fn enter_command(&mut self, tokens: &mut Tokens<'_>) -> Option<&'static Command> {
        let command = self.command(tokens).filter(|command| !command.is_move())?;
        tokens.enter(command.usage);
        Some(command)
    }

    /// Runs a command as a moment keeps it. Nothing that reads or writes a file can get in here.
    pub fn replay(&mut self, line: &str) -> Result<()> {
        let tokens = &mut Tokens::new(line);
        tokens.check()?;
        match self.enter_command(tokens).map(|command| (command.name, command.kind)) {
            None | Some((_, Kind::Move)) => self.moves(tokens)?,
            Some((_, Kind::Replayed(_, make_again) | Kind::PeeksAndIsReplayed(_, make_again))) => {
                make_again(self, tokens)?
            }
            Some((_, Kind::Arranges(arranger))) => arranger.arrange(self, tokens)?,
            Some((name, Kind::Safe(_) | Kind::Peeks(_) | Kind::PeeksWithValue(_))) => {
                return Err(Problem::syntax(format!("`{name}` is not part of a game")));
            }
        }
        tokens.finish()
    }
}
