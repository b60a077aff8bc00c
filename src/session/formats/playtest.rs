//! What a saved game from a table of people holds beside its moves, each of which has its own time.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::text::{Problem, Result};

const FORMAT: u32 = 2;
pub const RATINGS: RangeInclusive<u8> = 1..=5;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playtest {
    format: u32,
    /// The name that the table gave the match.
    pub name: String,
    /// The deck, as the host named it.
    pub variant: String,
    /// For each player, the bot that made the moves that no person made.
    pub bots: Vec<String>,
    /// How many rounds were over before it came to this table. They count in their own file.
    pub earlier_rounds: u32,
    pub ratings: Vec<Rating>,
    pub flags: Vec<Flag>,
}

impl Playtest {
    pub fn new(name: String, variant: String) -> Self {
        let (bots, ratings, flags) = Default::default();
        Self { format: FORMAT, name, variant, bots, earlier_rounds: 0, ratings, flags }
    }

    pub fn check(&self) -> Result<()> {
        if self.format != FORMAT {
            return Err(Problem::load(format!("a playtest has format {FORMAT} here, not {}", self.format)));
        }
        match self.ratings.iter().find(|rating| !RATINGS.contains(&rating.rating)) {
            Some(Rating { rating, .. }) => Err(Problem::load(format!("{rating} is not a rating"))),
            None => Ok(()),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rating {
    pub by: String,
    pub rating: u8,
    /// The digest of the rules that the voter had last played under.
    pub version: String,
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
