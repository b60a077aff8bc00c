//! The ways to get from paper to cards.

use super::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    /// The backs on every second page, to print on both sides
    #[default]
    Duplex,
    /// Each back beside its front, to fold and glue
    Folded,
    /// Fronts to stick on blank cards, 2 mm inside their edges
    Stickers,
    /// Fronts to slip into sleeves, before a spare card
    Inserts,
}

impl Layout {
    /// Whether it goes on or before a card that has a back already.
    pub fn is_for_blanks(self) -> bool {
        matches!(self, Self::Stickers | Self::Inserts)
    }

    /// The size to draw at, for cards of this size.
    pub fn drawn(self, card: Size) -> Size {
        card.grown(match self {
            Self::Stickers => -2.0,
            Self::Inserts => -0.5,
            Self::Duplex | Self::Folded => 0.0,
        })
    }

    /// How to print it, after "Print it on A4 paper at 100%".
    pub fn advice(self, has_backs: bool) -> &'static str {
        match self {
            Self::Duplex if has_backs => ", on both sides, turning on the long edge.",
            Self::Duplex => ".",
            Self::Folded => ". Cut each card out with its back, fold it between the two, and glue it.",
            Self::Stickers => ". Use a whole sheet of label paper, and stick each on a blank card.",
            Self::Inserts => ". Slip each into a sleeve, before a blank or spare card.",
        }
    }
}
