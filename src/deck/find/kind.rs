//! The kinds of file that go into a deck.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::deck::limits::{
    MAX_CSV_BYTES, MAX_DECK_BYTES, MAX_PACK_BYTES, MAX_PICTURE_TEXT, MAX_SCRIPT_BYTES,
};

pub const PACK_ENDING: &str = "wildcraft";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum FileKind {
    Deck,
    Mod,
    /// A mod that another imports: it must be bundled, or under the importer's folder.
    Import,
    /// The art of a card. A mod's must be under that mod's folder.
    Picture,
    /// A row for each card. No request of a page names this kind.
    #[cfg_attr(test, ts(skip))]
    Spreadsheet,
    /// A catalogue of translations.
    #[cfg_attr(test, ts(skip))]
    Language,
}

impl FileKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Deck => "deck",
            Self::Mod | Self::Import => "mod",
            Self::Picture => "picture",
            Self::Spreadsheet => "spreadsheet",
            Self::Language => "language",
        }
    }

    pub fn folder(self) -> &'static str {
        match self {
            Self::Deck | Self::Spreadsheet | Self::Language => "decks",
            Self::Mod | Self::Import => "mods",
            Self::Picture => "art",
        }
    }

    pub fn endings(self) -> &'static [&'static str] {
        match self {
            Self::Deck => &["yaml", "yml"],
            Self::Mod | Self::Import => &["rhai"],
            Self::Picture => &["png", "jpg", "jpeg", "svg"],
            Self::Spreadsheet => &["csv", "tsv", "xlsx"],
            Self::Language => &["po"],
        }
    }

    /// The most bytes in the text of a file of this kind and name.
    pub fn max_bytes(self, name: &str) -> u64 {
        match self {
            Self::Deck if is_named_like_a_pack(name) => MAX_PACK_BYTES,
            Self::Deck | Self::Language => MAX_DECK_BYTES,
            Self::Mod | Self::Import => MAX_SCRIPT_BYTES,
            Self::Picture => MAX_PICTURE_TEXT as u64,
            Self::Spreadsheet => MAX_CSV_BYTES,
        }
    }

    pub fn has_ending(self, path: &Path) -> bool {
        path.extension()
            .is_some_and(|ending| self.endings().iter().any(|known| ending.eq_ignore_ascii_case(known)))
    }
}

pub fn is_named_like_a_pack(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ending.eq_ignore_ascii_case(PACK_ENDING))
}
