//! What a guest can send.

use serde::{Deserialize, Serialize};

use super::ids::{FaceJson, SeatId, ZoneRef};
use super::response::{Refused, Why};
use crate::language::Message;
use crate::text::one_line;

/// Each `at` is that of the view which the guest was looking at.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum ToRoom {
    /// Without `seat`, it takes the first free one. In the lobby it also renames or moves the guest.
    Sit {
        name: String,
        #[cfg_attr(test, ts(optional))]
        seat: Option<SeatId>,
        /// One more person on this device, between rounds.
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        beside: bool,
    },
    /// Here and below, `seat` is for a shared device, to say who is meant.
    Stand {
        #[cfg_attr(test, ts(optional))]
        seat: Option<SeatId>,
    },
    /// On a shared device, lifts the cover for one of its people, or with `null` puts it back.
    Look {
        seat: Option<SeatId>,
    },
    /// All who share this device can reach it, so the race may begin.
    Gather,
    /// Asks for a seat that another device holds. `null` takes that back.
    Claim {
        seat: Option<SeatId>,
    },
    /// Decides a claim.
    Grant {
        seat: SeatId,
        agreed: bool,
    },
    /// Hands a seat to a bot, or takes it back: the guest's own, or any for the host.
    Bot {
        seat: SeatId,
        on: bool,
    },
    Move {
        at: u64,
        r#move: MoveJson,
        /// Only in a race.
        #[cfg_attr(test, ts(optional))]
        seat: Option<SeatId>,
    },
    /// Asks whether a move is legal, without making it.
    Check {
        id: u64,
        r#move: MoveJson,
    },
    /// The next round is dealt when all who are connected have sent this.
    Ready,
    Rate {
        rating: u8,
        #[cfg_attr(test, ts(optional))]
        seat: Option<SeatId>,
    },
    Flag {
        note: String,
        #[cfg_attr(test, ts(optional))]
        at: Option<u64>,
    },
    // The rest are for the host only.
    Seats {
        count: usize,
    },
    Deal {
        at: u64,
    },
    /// Leaves the match, which is saved.
    Lobby,
    Undo {
        at: u64,
    },
    /// Takes a seat from its guest.
    Free {
        seat: SeatId,
    },
    Timer {
        seconds: Option<u32>,
    },
    Peek {
        on: bool,
    },
    /// Whether the cards that can be played are lit.
    Lights {
        on: bool,
    },
    /// Clears the notice, and lets halted bots try again.
    Resume,
}

impl ToRoom {
    pub fn parse(text: &str) -> Result<Self, Refused> {
        const MAX_QUOTED: usize = 200;
        serde_json::from_str(text).map_err(|error| {
            let cause: String = error.to_string().chars().take(MAX_QUOTED).collect();
            let reason = format!("That message is not understood: {}", one_line(&cause));
            Refused { why: Why::Unreadable, reason: Message::verbatim(reason) }
        })
    }

    pub fn is_for_host(&self) -> bool {
        use ToRoom::{Bot, Check, Claim, Flag, Gather, Grant, Look, Move, Rate, Ready, Sit, Stand};
        let is_for_a_seat =
            matches!(self, Sit { .. } | Stand { .. } | Bot { .. } | Claim { .. } | Grant { .. });
        let is_for_play = matches!(self, Look { .. } | Gather | Move { .. } | Check { .. } | Ready);
        !(is_for_a_seat || is_for_play || matches!(self, Rate { .. } | Flag { .. }))
    }
}

/// A move in terms of what its player sees. A card's own number would give away which copy it is.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum MoveJson {
    Play {
        from: ZoneRef,
        /// In the order in which they land.
        cards: Vec<FaceJson>,
        /// The discards, if it is left out.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        onto: Option<ZoneRef>,
        /// The card that it goes on, by its index in the zone as it is shown.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        on: Option<usize>,
    },
    /// Plays the unseen card at `index` of the hand or zone as it is shown.
    Try {
        from: ZoneRef,
        index: usize,
    },
    Draw,
    Pass,
    Answer {
        options: Vec<usize>,
    },
    Act {
        action: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        argument: Option<String>,
    },
}
