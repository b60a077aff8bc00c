//! What a saved game from a table of people holds beside its moves.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub const FORMAT: u32 = 1;
pub const RATINGS: RangeInclusive<u8> = 1..=5;

/// Keys that it does not know are let pass, so that no later addition keeps a game from opening.
#[derive(Serialize, Deserialize)]
pub struct Playtest {
    pub format: u32,
    /// The release that it was played with.
    pub wildcraft: String,
    /// The deck, as the host named it.
    pub variant: String,
    /// In the order of the players.
    pub seats: Vec<SeatRecord>,
    /// How many rounds were played before the rules last changed.
    pub earlier_rounds: u32,
    /// Of each round.
    pub milliseconds: Vec<u64>,
    pub ratings: Vec<Rating>,
    pub flags: Vec<Flag>,
}

#[derive(Serialize, Deserialize)]
pub struct SeatRecord {
    pub moves: u32,
    pub by_person: u32,
    /// The bot that made the rest.
    pub bot: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Rating {
    pub by: String,
    pub rating: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Flag {
    pub by: String,
    pub note: String,
    #[serde(rename = "move")]
    pub at_move: usize,
    /// The name of its `.wc` file.
    pub test: String,
}
