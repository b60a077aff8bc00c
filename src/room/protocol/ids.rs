//! How messages refer to cards, seats and zones.

use serde::{Deserialize, Serialize};

use crate::engine::{Face, Player, Zone};

/// An index into the deck's `faces`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FaceJson(u16);

impl From<Face> for FaceJson {
    fn from(face: Face) -> Self {
        Self(face.0)
    }
}

/// An index into the view's `seats`. It stays the same when players change places.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatId(pub usize);

impl From<Player> for SeatId {
    fn from(player: Player) -> Self {
        Self(player.index())
    }
}

/// `pile`, `discard`, `store`, or the `place` of a hand or a zone. Compare it; do not parse it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ZoneRef(String);

impl From<Zone> for ZoneRef {
    fn from(zone: Zone) -> Self {
        Self(match zone {
            Zone::Hand(player) => format!("hand:{}", player.0),
            Zone::Pile => "pile".to_owned(),
            Zone::Discard => "discard".to_owned(),
            Zone::Store(_) => "store".to_owned(),
            Zone::Declared(id, None) => format!("zone:{}", id.0),
            Zone::Declared(id, Some(owner)) => format!("zone:{}:{}", id.0, owner.0),
        })
    }
}
