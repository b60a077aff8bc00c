//! Playing a game again under other rules, and saying where it goes differently.

use std::rc::Rc;

use super::moment::Moment;
use super::position::Position;
use super::transaction::{RULES_CHANGE, ReplayFn, Transaction};
use crate::deck::Rulebook;
use crate::engine::{Fit, Player};
use crate::text::{Problem, Result, one_line};
use crate::view::Prose;

/// A game played again, as far as its moves stayed legal.
pub struct Replay {
    /// The number of the old moment that it starts from: the set-up, or the last that is pinned.
    pub start: usize,
    /// The change of rules, then one for each move.
    pub moments: Vec<Moment>,
    pub position: Position,
    /// Why it stopped short.
    pub refusal: Option<Problem>,
}

impl Replay {
    /// `old` is a whole line, from its set-up. This fails if a pinned position cannot be carried over.
    pub fn under(rules: &Rc<Rulebook>, old: &[&Moment], make: ReplayFn) -> Result<Self> {
        let start = old.iter().rposition(|moment| moment.is_pinned).unwrap_or(0);
        let mut transaction = match (&old[start].checkpoint, old[start].new_setup()) {
            (Some(pinned), _) => {
                let mut transaction = Transaction { number: start, ..Transaction::new(*pinned.clone()) };
                transaction.amend(pinned.under(rules, Fit::SameHands)?, RULES_CHANGE.to_owned())?;
                transaction
            }
            (None, setup) => {
                let setup = setup.ok_or_else(|| Problem::load("the game has no set-up"))?;
                Transaction::starting(setup.with_rules(Rc::clone(rules), &setup.folder), "reload")?
            }
        };
        let commands = old[start + 1..].iter().map(|moment| (moment.command.as_str(), moment.starts_command));
        let refusal = transaction.make_all(commands, make).err();
        Ok(Self { start, moments: transaction.moments, position: transaction.position, refusal })
    }

    /// The number of the last old move that was made again.
    pub fn reached(&self) -> usize {
        self.start + self.moments.len() - 1
    }

    /// Where this replay first departs from `old`, in words. Cards are told only to `viewer`.
    pub fn departure(&self, old: &[&Moment], viewer: Option<Player>) -> Option<String> {
        // Events are compared by name, since two decks number their cards differently. Of a move that
        // was cut off in an earlier session, only the command is known.
        let differs = |(before, now): &(&&Moment, &Moment)| {
            before.scene.is_some() && before.records(None) != now.records(None)
        };
        let Some((before, now)) = old[self.start..].iter().zip(&self.moments).skip(1).find(differs) else {
            return self.stop(old, viewer).map(|stop| format!("it first goes differently at {stop}"));
        };
        let number = before.number;
        let [before, now] = [before, now].map(|moment| Prose::join(moment.story(viewer), " ").text());
        Some(format!("it first goes differently at move {number}:\n  before: {before}\n  now:    {now}"))
    }

    /// The move that could not be made again.
    fn stop(&self, old: &[&Moment], viewer: Option<Player>) -> Option<String> {
        let number = self.reached() + 1;
        let refusal = self.refusal.as_ref()?;
        let command = one_line(&old.get(number)?.command);
        Some(match viewer {
            None => format!("move {number}, `{command}`, which is now refused: {}", refusal.message()),
            Some(_) => format!("move {number}, which is now refused"),
        })
    }
}
