//! The players' hands.

use std::ops::Index;

use crate::engine::model::limits::MAX_PLAYERS;
use crate::engine::model::{Card, Player, Players};

/// A power of two, so that a hand is found with no check of bounds.
const SLOTS: usize = MAX_PLAYERS.next_power_of_two();

/// It knows which are empty, since that is asked several times in every move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Hands {
    cards: [Vec<Card>; SLOTS],
    empty: Players,
}

impl Hands {
    pub fn new(players: usize) -> Self {
        Self {
            cards: std::array::from_fn(|slot| Vec::with_capacity(if slot < players { 32 } else { 0 })),
            empty: (0..players as u8).map(Player).collect(),
        }
    }

    pub fn any_is_empty(&self) -> bool {
        self.empty != Players::NONE
    }

    pub fn all_cards(&self) -> impl Iterator<Item = &Card> + Clone {
        self.cards.iter().flatten()
    }

    #[inline(always)]
    pub fn change<T>(&mut self, player: Player, change: impl FnOnce(&mut Vec<Card>) -> T) -> T {
        let hand = &mut self.cards[player.index() % SLOTS];
        let result = change(hand);
        self.empty = if hand.is_empty() { self.empty.with(player) } else { self.empty.without(player) };
        result
    }

    pub fn swap(&mut self, player: Player, other: Player) {
        let mut cards = self.change(player, std::mem::take);
        if player != other {
            self.change(other, |hand| std::mem::swap(hand, &mut cards));
        }
        self.change(player, |hand| *hand = cards);
    }
}

impl Index<Player> for Hands {
    type Output = [Card];

    fn index(&self, player: Player) -> &[Card] {
        &self.cards[player.index() % SLOTS]
    }
}
