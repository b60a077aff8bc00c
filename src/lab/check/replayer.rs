//! Plays commands again from the start of one game, as a user would type them.

use std::path::Path;
use std::rc::Rc;

use super::Reproduction;
use crate::deck::Rulebook;
use crate::session::{Reading, Session};
use crate::text::{Problem, Result, Source};

/// Of a game that is checked for saving.
const MAX_MOVES: usize = 400;

#[derive(Clone, Copy)]
pub struct Reproducer<'a> {
    pub rules: &'a Rc<Rulebook>,
    pub players: usize,
    pub seed: u64,
}

impl Reproducer<'_> {
    /// Runs commands up to the first that fails, and gives its place and its fault.
    pub fn run(&self, commands: &[String]) -> (Session, Option<(usize, Problem)>) {
        let mut session = Session::at_table(self.rules, self.players, self.seed);
        let failure = commands
            .iter()
            .enumerate()
            .find_map(|(index, command)| Some((index, session.run(command).err()?)));
        (session, failure)
    }

    pub fn reproduction(&self, commands: Vec<String>) -> Reproduction {
        Reproduction { players: self.players, seed: self.seed, commands }
    }

    /// Saves a game halfway, loads it elsewhere, and plays both on.
    pub fn survives_saving(&self, commands: &[String]) -> Result<()> {
        let commands = &commands[..commands.len().min(MAX_MOVES)];
        let (before, after) = commands.split_at(commands.len() / 2);
        let differs = |problem: Problem| {
            problem
                .within(format!("with seed {}, the game goes differently after a save and load", self.seed))
        };
        let (mut original, _) = self.run(before);
        let mut loaded = Session::new();
        let saved = Source::new("the saved game", original.saved_text(Path::new(""))?);
        loaded.open_saved(&saved, Path::new(""), Reading::ByItself).map_err(differs)?;
        for command in after {
            let [one, other] = [&mut original, &mut loaded].map(|session| {
                session.run(command).ok().map(|reply| reply.chronicle.records().collect::<Vec<_>>())
            });
            if one != other {
                return Err(differs(Problem::script(format!("`{command}` has other events"))));
            }
        }
        Ok(())
    }
}
