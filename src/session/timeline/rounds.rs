//! A game cut into its rounds, for measuring them.

use std::rc::Rc;

use super::moment::Moment;
use crate::deck::Rulebook;
use crate::engine::{EventKind, Game, Move};

pub struct PlayedRound<'a> {
    pub deal: &'a Moment,
    /// As the deal left it.
    pub(super) game: Option<&'a Game>,
    /// The rules that it was dealt under.
    pub rules: &'a Rc<Rulebook>,
    pub moves: Vec<&'a Moment>,
}

impl PlayedRound<'_> {
    pub fn moments(&self) -> impl Iterator<Item = &Moment> {
        std::iter::once(self.deal).chain(self.moves.iter().copied())
    }

    /// The game after the deal and the moves, unless one of those can no longer be made as it was.
    pub fn replayable(&self) -> Option<(&Game, Vec<&Move>)> {
        self.game.zip(self.moves.iter().map(|moment| moment.made()).collect())
    }

    pub fn is_finished(&self) -> bool {
        let mut events = self.moments().flat_map(|moment| &*moment.events);
        events.any(|event| matches!(event.kind, EventKind::RoundEnded { .. }))
    }

    pub fn has_other_rules_later(&self) -> bool {
        let mut scenes = self.moves.iter().filter_map(|moment| moment.scene.as_ref());
        scenes.any(|scene| scene.rules.version() != self.rules.version())
    }
}
