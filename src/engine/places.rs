//! Going out, and the order in which players do.

use super::Game;
use super::step::{Step, StepKind};
use super::{Cause, EventKind, Player};

impl Game {
    #[inline]
    pub fn has_shed_all(&self, player: Player) -> bool {
        self.hands.any_is_empty() && self.count_to_shed(player) == 0
    }

    /// The player, still in the round, who has no cards left.
    #[inline]
    pub fn out_of_cards(&self) -> Option<Player> {
        if self.hands.any_is_empty() { self.first_out_of_cards() } else { None }
    }

    #[cold]
    fn first_out_of_cards(&self) -> Option<Player> {
        let finished = |player: &Player| self.has_shed_all(*player) && !self.out.contains(*player);
        [self.turn].into_iter().chain(self.seats.iter().copied()).find(finished)
    }

    /// Whether those who go out take a place, while the others play on.
    pub(super) fn is_for_places(&self) -> bool {
        self.plays_for_places || !self.places.is_empty()
    }

    /// Whether someone has gone out, and the round will end with this move.
    pub(super) fn is_decided(&self) -> bool {
        self.out_of_cards().is_some() && (!self.is_for_places() || self.active_count() <= 2)
    }

    /// The player takes the next place, and leaves the round.
    pub fn finish(&mut self, player: Player) {
        if self.out.contains(player) {
            return self.in_vain("finish", "the player is out already");
        }
        let cause = self.leave_with_a_place(player);
        self.queue(StepKind::CheckLastLeft, cause);
    }

    pub(super) fn leave_with_a_place(&mut self, player: Player) -> Cause {
        self.out = self.out.with(player);
        self.offers.retain(|offer| offer.about != player);
        self.take_place(player)
    }

    fn take_place(&mut self, player: Player) -> Cause {
        self.places.push(player);
        self.emit(EventKind::Finished { player, place: self.places.len() as u32 })
    }

    /// At the end of a round for places: its winner if they have none yet, those still in by how few
    /// cards they have, and then those who were knocked out.
    pub(super) fn place_the_rest(&mut self, winner: Option<Player>) {
        let is_unplaced =
            |player: &Player| !self.places.contains(player) && !self.eliminated.contains(*player);
        let mut rest: Vec<Player> = self.seats.iter().copied().filter(is_unplaced).collect();
        rest.sort_by_key(|&player| {
            (Some(player) != winner, self.out.contains(player), self.count_to_shed(player))
        });
        for player in rest {
            self.take_place(player);
        }
    }

    /// Ends the round once the hooks that are running have.
    pub fn declare_round_over(&mut self, winner: Option<Player>) {
        self.queued.insert(0, Step { kind: StepKind::EndRound(winner), cause: self.cause });
    }
}
