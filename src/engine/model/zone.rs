//! The places where a card can lie.

use super::{DealSize, ModId, Player, Wording};
use crate::language::Language;

/// A name that ends in one of these needs no noun after it.
const PLACE_NOUNS: [&str; 7] = ["pile", "row", "stack", "deck", "heap", "tray", "cards"];

/// A zone that a deck or a mod has declared, by its place in the catalog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ZoneId(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Hand(Player),
    Pile,
    Discard,
    /// Where a mod puts cards aside, face down.
    Store(ModId),
    /// With its owner, if each player has one.
    Declared(ZoneId, Option<Player>),
}

/// Who sees the cards of a zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Facing {
    #[default]
    Up,
    Down,
    Owner,
    /// All see its top card, and nobody the rest.
    Top,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayFrom {
    #[default]
    Never,
    Always,
    /// Once the hand is empty, and so are the player's zones of this kind that were declared earlier.
    AfterHand,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PlayOnto {
    #[default]
    Never,
    Top,
    AnyCard,
    /// A card covers the top of one of its stacks, or starts another.
    Stacks,
}

impl PlayOnto {
    pub fn names_a_card(self) -> bool {
        matches!(self, Self::AnyCard | Self::Stacks)
    }

    pub fn names_the_zone(self) -> bool {
        matches!(self, Self::Top | Self::Stacks)
    }
}

/// Which of a zone's cards go into a new draw pile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Refill {
    #[default]
    Never,
    UnderTop,
    All,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ZoneInfo {
    pub name: String,
    pub per_player: bool,
    pub facing: Facing,
    /// How many cards are dealt to it.
    pub deal: DealSize,
    /// It is dealt as one more hand, in the place of `deal`.
    pub is_dealt_as_hand: bool,
    pub play_from: PlayFrom,
    /// Only its top card can be played from it.
    pub is_top_only: bool,
    /// Its cards are played all together, or not at all.
    pub is_played_whole: bool,
    pub play_onto: PlayOnto,
    pub refill: Refill,
    /// For one of several that were declared as one: their common name, and its number from 1.
    pub family: Option<(String, usize)>,
    /// Its owner must empty it to go out, and its cards are scored with the hand.
    pub must_be_emptied: bool,
    /// It is kept in the deck's order, so that its top card is the first.
    pub is_sorted: bool,
    pub wording: Wording,
}

impl ZoneInfo {
    pub fn title(&self) -> String {
        match &self.family {
            Some((name, number)) => format!("{} {number}", self.wording.title_or(name)),
            None => self.wording.title_or(&self.name),
        }
    }

    /// What follows "the" or "their" in a sentence. A title is a noun, but a name may be any word, which
    /// English makes a noun of.
    pub fn noun(&self, language: &Language) -> String {
        let title = self.title();
        if !language.is_english() {
            return language.name(&title);
        }
        let title = language.name(&title);
        if self.wording.title.is_some()
            || PLACE_NOUNS.iter().any(|noun| self.name.rsplit('-').next() == Some(noun))
        {
            return ["the ", "The "]
                .iter()
                .find_map(|the| title.strip_prefix(the))
                .unwrap_or(&title)
                .to_owned();
        }
        let is_pile = matches!(self.facing, Facing::Down | Facing::Top) || self.play_onto == PlayOnto::Top;
        format!("\"{title}\" {}", if is_pile { "pile" } else { "cards" })
    }
}

impl Zone {
    /// Those that a script can name without declaring them.
    pub const BUILT_IN: [&str; 3] = ["hand", "pile", "discard"];

    pub fn owner(self) -> Option<Player> {
        match self {
            Self::Hand(player) => Some(player),
            Self::Declared(_, owner) => owner,
            Self::Pile | Self::Discard | Self::Store(_) => None,
        }
    }
}
