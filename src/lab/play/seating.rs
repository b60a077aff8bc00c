//! Who was dealt into a round, and where they sat.

use smallvec::SmallVec;

use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Game, Player, Players};

/// An edge counts a round in this many parts, which any number of players can share evenly.
pub const ROUND_PARTS: i64 = 2520;
const _: () = assert!(MAX_PLAYERS <= 10);

/// From the dealer's left.
pub type SeatOrder = SmallVec<[Player; MAX_PLAYERS]>;

pub fn seating(game: &Game, absent: Players) -> SeatOrder {
    let dealer = game.seats().iter().position(|&player| player == game.dealer()).unwrap_or(0);
    let (up_to_dealer, after) = game.seats().split_at(dealer + 1);
    after.iter().chain(up_to_dealer).copied().filter(|&player| !absent.contains(player)).collect()
}

/// Each pair of seats. Those of a smaller table come first, in the same order.
pub fn pairs(seats: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..seats).flat_map(|later| (0..later).map(move |earlier| (earlier, later)))
}
