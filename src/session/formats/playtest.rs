//! What a saved game from a table of people holds beside its moves.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::text::{Fallible, Problem};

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
    /// How many rounds were played before the rules last changed, or at another table.
    pub earlier_rounds: u32,
    /// Of each round.
    pub milliseconds: Vec<u64>,
    pub ratings: Vec<Rating>,
    pub flags: Vec<Flag>,
}

impl Playtest {
    pub fn check(&self) -> Fallible<()> {
        if self.format > FORMAT {
            let format = self.format;
            return Err(Problem::load(format!(
                "its playtest has format {format}, which needs a newer wildcraft"
            )));
        }
        match self.ratings.iter().find(|rating| !RATINGS.contains(&rating.rating)) {
            Some(Rating { rating, .. }) => Err(Problem::load(format!("{rating} is not a rating"))),
            None => Ok(()),
        }
    }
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
