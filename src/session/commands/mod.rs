//! The commands: one table, and one file for each family. To add one, write its function in the
//! file of its family, and its row in `table.rs`.

mod arranging;
mod command;
mod complete;
mod expect;
mod help;
mod hint;
mod loading;
mod looking;
mod modding;
mod moves;
#[cfg(test)]
mod name_tests;
mod position;
mod record;
mod reload;
mod rules;
mod saving;
mod setting_up;
mod stepping;
mod table;
mod travel;
mod why;

use self::command::Command;
use self::command::CommandKind::*;
pub use self::complete::complete;
pub use self::loading::{LoadReport, Reading, import, read_saved};
use self::moves::line::make_moves;
pub use self::record::test_at;
pub use self::reload::{UNCHANGED, follow, read_files, with_old_rules_hint};
pub use self::saving::{extras_for, saved_text};
pub use self::table::all_commands;
use self::table::{BuiltInCommands, certain_command, possible_command};
use crate::session::formats::Transcript;
use crate::session::parse::{MoveReader, Tokens, is_blank};
use crate::session::state::{Outcome, Session};
use crate::session::timeline::Transaction;
use crate::text::{Location, Problem, ProblemKind, Result, Source};
use crate::view::Reply;

/// Runs every line, and gives the transcript.
pub fn run_scenario(session: &mut Session, source: &Source) -> Result<String> {
    let mut transcript = Transcript::default();
    for (index, line) in source.text.lines().enumerate().filter(|(_, line)| !is_blank(line)) {
        let reply = run_line(session, line, Some((&source.name, index + 1)))?;
        transcript.add(line, &reply.chronicle.records().collect::<Vec<_>>());
        if reply.quits {
            break;
        }
    }
    Ok(transcript.text())
}

/// Runs one line. With `origin`, a refusal names that file and line number.
pub fn run_line(session: &mut Session, line: &str, origin: Option<(&str, usize)>) -> Result<Reply> {
    let mut tokens = Tokens::new(line);
    let outcome = check_peek(session, &tokens).and_then(|()| outcome_of(session, &mut tokens));
    outcome.and_then(|outcome| session.carry_out(outcome)).map_err(|mut problem| {
        if problem.kind() == ProblemKind::Script && session.is_dealt() {
            problem = problem.help("the game is as it was before this command");
        }
        problem
            .at(origin.map(|(file, number)| Location::new(file, number, tokens.column(), tokens.excerpt())))
    })
}

/// Against bots, warns of a command that would peek, unless the person has already left their own view.
fn check_peek(session: &mut Session, tokens: &Tokens<'_>) -> Result<()> {
    if session.person().is_none() || session.person() != session.viewer() {
        return Ok(());
    }
    let peeks = command_named(&present_reader(session), tokens).is_some_and(|command| command.peeks(tokens));
    session.viewpoint.check_peek(tokens.tidy(), peeks)
}

/// What a line would show and do. Nothing is changed yet.
pub fn outcome_of(session: &Session, tokens: &mut Tokens<'_>) -> Result<Outcome> {
    tokens.check()?;
    if tokens.is_done() {
        return Ok(Outcome::default());
    }
    let command = enter_command(&present_reader(session), tokens);
    let outcome = match command.map(|command| (command.name, command.kind)) {
        None | Some((_, Move)) => session.changing(|transaction| make_moves(transaction, tokens))?,
        Some((
            _,
            Safe(run) | Peeks(run) | PeeksWithValue(run) | Replayed(run, _) | PeeksAndIsReplayed(run, _),
        )) => run(session, tokens)?,
        Some((name, Arranges(arranger))) => arranger.run(name, session, tokens)?,
    };
    tokens.finish().map(|()| outcome)
}

pub fn move_reader(transaction: &Transaction) -> MoveReader<'_> {
    let Transaction { ref position, viewer, person, .. } = *transaction;
    MoveReader { position, viewer, person, commands: &BuiltInCommands }
}

/// Reads in the session's present position.
fn present_reader(session: &Session) -> MoveReader<'_> {
    let (position, viewer, person) = (session.position(), session.viewer(), session.person());
    MoveReader { position, viewer, person, commands: &BuiltInCommands }
}

/// The command that the next token names here. An action or an answer of that name overrides it.
pub fn command_named(reader: &MoveReader<'_>, tokens: &Tokens<'_>) -> Option<&'static Command> {
    possible_command(tokens).filter(|_| certain_command(tokens).is_some() || !reader.is_users_move(tokens))
}

/// Takes the name of a command from the line. That of a move is left for the move reader.
pub fn enter_command(reader: &MoveReader<'_>, tokens: &mut Tokens<'_>) -> Option<&'static Command> {
    let command = command_named(reader, tokens).filter(|command| !command.is_move())?;
    tokens.enter(command.usage);
    Some(command)
}

/// Runs a command as a moment keeps it. Nothing that reads or writes a file can get in here.
pub fn replay_line(transaction: &mut Transaction, line: &str) -> Result<()> {
    let tokens = &mut Tokens::new(line);
    tokens.check()?;
    match enter_command(&move_reader(transaction), tokens).map(|command| (command.name, command.kind)) {
        None | Some((_, Move)) => make_moves(transaction, tokens)?,
        Some((_, Replayed(_, make_again) | PeeksAndIsReplayed(_, make_again))) => {
            make_again(transaction, tokens)?
        }
        Some((_, Arranges(arranger))) => arranger.arrange(transaction, tokens)?,
        Some((name, Safe(_) | Peeks(_) | PeeksWithValue(_))) => {
            return Err(Problem::syntax(format!("`{name}` is not part of a game")));
        }
    }
    tokens.finish()
}
