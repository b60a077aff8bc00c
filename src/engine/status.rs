//! Statuses: what lies before a player or on the table besides cards, such as a marker or a fuse.

use super::Game;
use super::{Catalog, EventKind, Player, Players, Referee, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct StatusId(pub u8);

/// One status, with its owner if each player has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Status(pub StatusId, pub Option<Player>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StatusInfo {
    pub name: String,
    pub per_player: bool,
    /// Only its owner sees it, and nobody sees the table's.
    pub is_secret: bool,
    pub lasts_the_match: bool,
    pub initial: Value,
}

impl StatusInfo {
    pub fn audience(&self, owner: Option<Player>) -> Players {
        if self.is_secret { owner.map_or(Players::NONE, Players::only) } else { Players::ALL }
    }
}

impl Game {
    pub(super) fn status_slot(&self, Status(id, owner): Status) -> usize {
        usize::from(id.0) * self.names.len() + owner.map_or(0, Player::index)
    }

    pub fn status(&self, status: Status) -> &Value {
        &self.statuses[self.status_slot(status)]
    }

    /// Every status: the table's once, and any other once for each player.
    pub(super) fn statuses_in<'a>(
        &self,
        catalog: &'a Catalog,
    ) -> impl Iterator<Item = (Status, &'a StatusInfo)> + use<'a> {
        let players = self.players();
        (0..).map(StatusId).zip(&catalog.statuses).flat_map(move |(id, info)| {
            let owners = players.clone().take(if info.per_player { usize::MAX } else { 1 });
            owners.map(move |owner| (Status(id, info.per_player.then_some(owner)), info))
        })
    }
}

impl<'a> Referee<'a> {
    pub fn statuses(&self) -> impl Iterator<Item = (Status, &'a StatusInfo)> + use<'a> {
        self.game.statuses_in(self.catalog)
    }

    pub fn set_status(&mut self, status: Status, value: Value) {
        let slot = self.game.status_slot(status);
        if self.game.statuses[slot] != value {
            self.game.statuses[slot] = value.clone();
            let seen_by = self.catalog.status(status.0).audience(status.1);
            self.game.emit_to(EventKind::StatusSet { status, value }, seen_by);
        }
    }
}
