//! Who sits where.

use std::ops::Deref;

use super::limits::MAX_PLAYERS;
use super::{Direction, Player};

/// The players in seat order, each on the left of the one before.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Seats {
    order: Vec<Player>,
    /// By direction and then by player, so that passing the turn on needs no search.
    neighbors: [[Player; MAX_PLAYERS]; 2],
}

impl Seats {
    pub fn new(players: usize) -> Self {
        let mut seats =
            Self { order: (0..players as u8).map(Player).collect(), neighbors: Default::default() };
        seats.rearrange(|_| {});
        seats
    }

    pub fn rearrange(&mut self, change: impl FnOnce(&mut [Player])) {
        change(&mut self.order);
        for (&player, &left) in self.order.iter().zip(self.order.iter().cycle().skip(1)) {
            self.neighbors[Direction::Left as usize][player.index()] = left;
            self.neighbors[Direction::Right as usize][left.index()] = player;
        }
    }

    pub fn neighbor(&self, player: Player, direction: Direction) -> Player {
        self.neighbors[direction as usize][player.index()]
    }
}

impl Deref for Seats {
    type Target = [Player];

    fn deref(&self) -> &[Player] {
        &self.order
    }
}
