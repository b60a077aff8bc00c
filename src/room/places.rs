//! What the page calls the places where cards lie.

use serde::{Serialize, Serializer};

use crate::engine::{Game, Zone};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ZoneRef(pub Zone);

impl std::fmt::Display for ZoneRef {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.0 {
            Zone::Hand(player) => write!(out, "hand:{}", player.0),
            Zone::Pile => out.write_str("pile"),
            Zone::Discard => out.write_str("discard"),
            Zone::Store(_) => out.write_str("store"),
            Zone::Declared(id, None) => write!(out, "zone:{}", id.0),
            Zone::Declared(id, Some(owner)) => write!(out, "zone:{}:{}", id.0, owner.0),
        }
    }
}

impl Serialize for ZoneRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Of the places that a move can name.
pub fn zone_called(game: &Game, name: &str) -> Option<Zone> {
    let mut zones = game.players().map(Zone::Hand).chain(game.declared_zones()).chain([Zone::Discard]);
    zones.find(|&zone| ZoneRef(zone).to_string() == name)
}
