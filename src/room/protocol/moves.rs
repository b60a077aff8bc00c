//! A move, as views offer it and guests send it.

use serde::{Deserialize, Serialize};

use super::ids::{FaceJson, ZoneRef};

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
        /// The card to cover, in a zone whose `target` is `card`.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        on: Option<FaceJson>,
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
