//! What a check has found so far.

use crate::deck::Rulebook;
use crate::engine::FutileCall;
use crate::text::Problem;

/// What fails a check.
pub struct Flaw {
    pub problem: Problem,
    pub reproduction: Option<Reproduction>,
}

/// A game that shows a flaw.
pub struct Reproduction {
    pub players: usize,
    pub seed: u64,
    pub commands: Vec<String>,
}

#[derive(Default)]
pub struct Checked {
    pub flaws: Vec<Flaw>,
    /// What is probably a slip, but fails nothing.
    pub warnings: Vec<Problem>,
    pub tables: Vec<usize>,
    pub games: u64,
    pub moves: usize,
}

impl Checked {
    /// One fault is reported once, however many games show it.
    pub(super) fn report(&mut self, problem: Problem, reproduce: impl FnOnce() -> Option<Reproduction>) {
        // With no place, the numbers in a message are left out, since they differ from game to game.
        let gist = |problem: &Problem| {
            problem.location().map_or_else(
                || problem.message().replace(char::is_numeric, ""),
                |location| format!("{}:{}", location.file, location.line),
            )
        };
        if !self.flaws.iter().any(|known| gist(&known.problem) == gist(&problem)) {
            self.flaws.push(Flaw { problem, reproduction: reproduce() });
        }
    }

    /// One warning for each line of a mod.
    pub(super) fn warn(&mut self, rules: &Rulebook, call: &FutileCall) {
        let Some(function) = call.cause.function() else { return };
        let what =
            format!("mod `{}` calls `game.{}` in vain", rules.catalog().owner_name(function), call.method);
        let location = rules.host.location_of(call.cause);
        let is_known =
            |known: &Problem| known.location() == location.as_ref() && known.message().starts_with(&what);
        if !self.warnings.iter().any(is_known) {
            self.warnings.push(Problem::script(call.reason).within(what).at(location));
        }
    }
}
