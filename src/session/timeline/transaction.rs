//! The changes that one command makes, on a copy of the position.

use std::rc::Rc;

use super::position::{Applied, Change, Position};
use super::tree::{CHECKPOINT_EVERY, Commands, Moment};
use crate::engine::{Event, Move, Player};
use crate::text::Fallible;
use crate::view::{Perspective, Reply, move_command};

pub struct Transaction {
    pub position: Position,
    pub viewer: Option<Player>,
    /// Against bots, the only player whose moves may be typed.
    pub person: Option<Player>,
    pub moments: Vec<Moment>,
    pub commands: Commands,
    pub reply: Reply,
    /// The next moment begins a command, for `undo`.
    pub starts_command: bool,
    /// The number in the `log` of the last moment.
    pub number: usize,
    pub tracing: bool,
}

impl Transaction {
    /// A transaction for replaying, with all hands open.
    pub fn unseen(position: Position) -> Self {
        Self {
            position,
            viewer: None,
            person: None,
            moments: Vec::new(),
            commands: Commands::default(),
            reply: Reply::default(),
            starts_command: true,
            number: 0,
            tracing: false,
        }
    }

    /// A transaction on another position, for the same eyes.
    pub fn trial(&self, position: Position) -> Self {
        Self { viewer: self.viewer, ..Self::unseen(position) }
    }

    pub fn perspective(&self) -> Fallible<Perspective<'_>> {
        self.position.perspective(self.viewer)
    }

    /// Makes one change. Returns the value of an `eval`.
    pub fn push(&mut self, change: Change, command: String) -> Fallible<Option<String>> {
        let Applied { events, value } = self.apply_traced(&change)?;
        let events: Rc<[Event]> = events.into();
        if !events.is_empty() {
            let (game, rules) = (self.position.game()?, self.position.setup.rules()?);
            self.reply.chronicle.add(Rc::clone(&events), game, rules, self.viewer);
        }
        self.number = if matches!(change, Change::Setup(_)) { 0 } else { self.number + 1 };
        let is_checkpoint = self.number > 0 && self.number.is_multiple_of(CHECKPOINT_EVERY);
        self.moments.push(Moment {
            change,
            command: self.commands.shared(Rc::new(command)),
            events,
            starts_command: std::mem::take(&mut self.starts_command),
            number: self.number,
            checkpoint: is_checkpoint.then(|| Box::new(self.position.clone())),
        });
        Ok(value)
    }

    fn apply_traced(&mut self, change: &Change) -> Fallible<Applied> {
        let host = match self.position.setup.loaded() {
            Some(rules) if self.tracing => Rc::clone(&rules.host),
            _ => return self.position.apply(change),
        };
        let (result, trace) = host.tracing(|| self.position.apply(change));
        match result {
            Ok(applied) => {
                self.reply.chronicle.add_trace(&trace);
                Ok(applied)
            }
            Err(problem) if trace.is_empty() => Err(problem),
            Err(problem) => Err(problem.help(format!("the trace so far:\n{}", trace.join("\n")))),
        }
    }

    pub fn make(&mut self, chosen: Move) -> Fallible<()> {
        // The command is kept for replaying, so it is written with all hands open.
        let command = move_command(self.position.perspective(None)?, &chosen);
        self.push(Change::Move(chosen), command).map(|_| ())
    }

    pub fn deal(&mut self) -> Fallible<()> {
        self.push(Change::Deal, "deal".to_owned()).map(|_| ())
    }

    /// Asks the mods all that showing the new position will ask, so that a fault of theirs undoes
    /// the command and does not leave a table that cannot be looked at.
    pub fn check_position(&mut self) -> Fallible<()> {
        if self.position.game.is_none() {
            return Ok(());
        }
        self.position.referee()?.look_over().map(|_| ())
    }
}
