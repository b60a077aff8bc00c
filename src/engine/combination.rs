//! Which plays of several cards are legal.

use super::legal::{Verdict, Way, refuse_if};
use super::limits::MAX_COMBINATIONS;
use super::payload::{Follower, Play};
use super::refusal::Refusal;
use super::{Call, Card, Hook, Player, Referee};
use crate::text::Result;

/// The beginning of a play of several cards.
struct Stem {
    cards: Vec<Card>,
    /// The cards that may still follow, sorted.
    unused: Vec<Card>,
    /// The first of them that keeps the middle of the play sorted.
    from: usize,
}

impl Referee<'_> {
    fn judge_follower(&mut self, player: Player, first: Card, card: Card, last: bool) -> Verdict {
        let together = self.decide(Call::AllowTogether(Follower { player, card, first }))?;
        refuse_if!(together.is_none(), Refusal::NotTogether(first, card));
        self.unless_forbidden(Call::ForbidPlay(Play { player, card, last, out_of_turn: false }), Way::Normal)
    }

    /// What stands against any play of several cards by this player.
    #[inline]
    pub(super) fn against_several(&self, player: Player) -> Option<Refusal> {
        if player != self.game.turn {
            Some(Refusal::NotYourTurn)
        } else if self.game.has_drawn
            || self.game.blind.contains(player)
            || !self.catalog.uses(Hook::AllowTogether)
        {
            Some(Refusal::OneCardOnly)
        } else {
            None
        }
    }

    pub(super) fn judge_several(&mut self, player: Player, cards: &[Card]) -> Verdict {
        let hand = self.game.hand(player);
        let is_held = |(index, card): &(usize, &Card)| hand.contains(card) && !cards[..*index].contains(card);
        if let Some((_, &card)) = cards.iter().enumerate().find(|held| !is_held(held)) {
            return Ok(Err(Refusal::NotHeld(card)));
        }
        let empties_hand = self.game.count_to_shed(player) == cards.len();
        if let Some(refusal) = self.against_several(player) {
            return Ok(Err(refusal));
        }
        for (index, &card) in cards.iter().enumerate() {
            let verdict = match index {
                0 => self.judge_card(player, card, false, self.failed_checks(player, card))?,
                _ => self.judge_follower(player, cards[0], card, empties_hand && index + 1 == cards.len())?,
            };
            match verdict {
                Ok(Way::Normal) => {}
                Ok(Way::Instead(_)) => return Ok(Err(Refusal::Mismatch(card))),
                refused => return Ok(refused),
            }
        }
        let longest = self.combinations(player)?.last().map_or(0, |cards| cards.len());
        refuse_if!(cards.len() > longest, Refusal::TooManyCombinations);
        Ok(Ok(Way::Normal))
    }

    /// Every legal play of several cards, shortest first. Only the first and the last card's places
    /// matter, so the cards between them are listed in one order.
    pub(super) fn combinations(&mut self, player: Player) -> Result<Vec<Box<[Card]>>> {
        let mut hand = self.game.hand(player).to_vec();
        self.sort_cards(&mut hand);
        let to_shed = self.game.count_to_shed(player);
        let mut stems = Vec::new();
        for (index, &first) in hand.iter().enumerate() {
            let repeats = index > 0 && self.are_twins(hand[index - 1], first);
            if repeats
                || !matches!(
                    self.judge_card(player, first, false, self.failed_checks(player, first))?,
                    Ok(Way::Normal)
                )
            {
                continue;
            }
            let mut followers = Vec::new();
            for &card in hand.iter().filter(|&&card| card != first) {
                if self.judge_follower(player, first, card, false)?.is_ok() {
                    followers.push(card);
                }
            }
            stems.push(Stem { cards: vec![first], unused: followers, from: 0 });
        }
        let mut found: Vec<Box<[Card]>> = Vec::new();
        while !stems.is_empty() {
            let (shorter, mut longer_stems) = (found.len(), Vec::new());
            for stem in &stems {
                for (index, &card) in stem.unused.iter().enumerate() {
                    if index > 0 && self.are_twins(stem.unused[index - 1], card) {
                        continue;
                    }
                    let cards = [&stem.cards[..], &[card]].concat();
                    if cards.len() < to_shed || self.judge_follower(player, cards[0], card, true)?.is_ok() {
                        found.push(cards.as_slice().into());
                    }
                    if found.len() > MAX_COMBINATIONS {
                        found.truncate(shorter);
                        return Ok(found);
                    }
                    if index >= stem.from {
                        let unused = [&stem.unused[..index], &stem.unused[index + 1..]].concat();
                        longer_stems.push(Stem { cards, unused, from: index });
                    }
                }
            }
            stems = longer_stems;
        }
        Ok(found)
    }
}
