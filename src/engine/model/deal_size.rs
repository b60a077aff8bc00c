//! How many cards are dealt, which may depend on the size of the table.

use std::fmt;
use std::ops::RangeInclusive;

use super::limits::MAX_PLAYERS;
use crate::language::{Language, tr};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DealSize {
    Fixed(usize),
    /// Numbers of players, each with its cards. No other number can play.
    ByTable(Vec<(RangeInclusive<usize>, usize)>),
}

impl Default for DealSize {
    fn default() -> Self {
        Self::Fixed(0)
    }
}

impl DealSize {
    pub fn seats(&self, players: usize) -> bool {
        match self {
            Self::Fixed(_) => true,
            Self::ByTable(rows) => rows.iter().any(|(sizes, _)| sizes.contains(&players)),
        }
    }

    /// A table that has shrunk below every row is dealt as the smallest is.
    pub fn at(&self, players: usize) -> usize {
        match self {
            Self::Fixed(cards) => *cards,
            Self::ByTable(rows) => {
                let row = rows.iter().rfind(|(sizes, _)| *sizes.start() <= players).or(rows.first());
                row.map_or(0, |(_, cards)| *cards)
            }
        }
    }

    /// As in "7 cards (6 with 3 to 5 players)". `first` words the number for the smallest table.
    pub fn in_words(&self, language: &Language, first: impl Fn(usize) -> String) -> String {
        let row = |(sizes, cards): &(RangeInclusive<usize>, usize)| match sizes.clone().into_inner() {
            (least, most) if least == most => tr!(language, "{cards} with {least} players", cards, least),
            (least, MAX_PLAYERS) => tr!(language, "{cards} with {least} or more players", cards, least),
            (least, most) => tr!(language, "{cards} with {least} to {most} players", cards, least, most),
        };
        match self {
            Self::ByTable(rows) if rows.len() > 1 => {
                format!("{} ({})", first(rows[0].1), rows[1..].iter().map(row).collect::<Vec<_>>().join(", "))
            }
            _ => first(self.at(0)),
        }
    }

    pub fn is_none(&self) -> bool {
        *self == Self::Fixed(0)
    }
}

/// As a command writes it.
impl fmt::Display for DealSize {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |(sizes, cards): &(RangeInclusive<usize>, usize)| match sizes.clone().into_inner() {
            (least, most) if least == most => format!("{least}:{cards}"),
            (least, most) => format!("{least}..{most}:{cards}"),
        };
        match self {
            Self::Fixed(cards) => cards.fmt(formatter),
            Self::ByTable(rows) => rows.iter().map(row).collect::<Vec<_>>().join(",").fmt(formatter),
        }
    }
}
