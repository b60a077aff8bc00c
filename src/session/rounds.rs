//! A game cut into its rounds, for measuring them.

use std::rc::Rc;

use super::Session;
use super::timeline::position::Change;
use super::timeline::tree::Moment;
use crate::deck::Rulebook;
use crate::engine::{EventKind, Game, Move};
use crate::text::Result;

pub struct PlayedRound<'a> {
    pub deal: &'a Moment,
    /// As the deal left it.
    game: Option<&'a Game>,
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

impl Session {
    pub(crate) fn rounds(&self) -> Vec<PlayedRound<'_>> {
        let mut rounds: Vec<PlayedRound<'_>> = Vec::new();
        for moment in self.timeline.moments_to(self.timeline.present) {
            match (&moment.scene, rounds.last_mut()) {
                (Some(scene), _) if moment.is_deal() => {
                    let game = moment.checkpoint.as_ref().and_then(|position| position.game.as_ref());
                    rounds.push(PlayedRound { deal: moment, game, rules: &scene.rules, moves: Vec::new() });
                }
                (_, Some(round)) if moment.mover().is_some() => round.moves.push(moment),
                _ => {}
            }
        }
        rounds
    }

    /// Whether anything but deals and moves has moved the cards.
    pub(crate) fn was_arranged(&self) -> bool {
        let is_played =
            |it: &Moment| it.mover().is_some() || it.is_deal() || matches!(it.change, Change::Amend);
        !self.moments().all(is_played)
    }

    /// Each version of the rules that the game has had, after the number of the moment that brought it.
    pub(crate) fn versions(&self) -> Result<Vec<(usize, &Rc<Rulebook>)>> {
        let moments = self.timeline.moments_to(self.timeline.present).into_iter();
        moments
            .filter_map(|moment| Some(moment.new_setup()?.rules().map(|rules| (moment.number, rules))))
            .collect()
    }
}
