//! The places that a seat or a bot takes, in games that are played for places.

use serde::{Deserialize, Serialize};

use crate::engine::{Game, Player};
use crate::lab::statistics::Fraction;

/// Each is over the rounds in which a place was taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placings<T> {
    pub place: T,
    pub first: T,
    pub last: T,
}

impl<T> Placings<T> {
    pub fn parts(&mut self) -> [&mut T; 3] {
        [&mut self.place, &mut self.first, &mut self.last]
    }
}

impl Placings<Fraction> {
    pub fn add(&mut self, taken: Placing) {
        self.place.add(taken.number, 1);
        self.first.add(taken.number == 1, 1);
        self.last.add(taken.is_last, 1);
    }
}

#[derive(Clone, Copy)]
pub struct Placing {
    /// From 1.
    pub number: u32,
    pub is_last: bool,
}

impl Placing {
    /// Everyone's place at the end of a round that was won. Empty if it was not for places.
    pub fn of_all(game: &Game) -> impl Iterator<Item = (Player, Self)> {
        let last = game.places().len() as u32;
        (1..)
            .zip(game.places())
            .map(move |(number, &player)| (player, Self { number, is_last: number == last }))
    }
}
