//! From a deck to things that can be printed: which cards, where on which page, and the lists that
//! other programs read. The command line turns the pages into PDF and PNG, and a browser prints
//! them as HTML.

mod card_list;
mod choice;
mod file_names;
mod grid;
mod html;
mod layout;
mod page;
mod rules_pages;
mod sizes;
pub mod tabletop;

use std::collections::{BTreeMap, BTreeSet};

pub use self::card_list::{CARD_LIST, CardListForm, card_list};
pub use self::choice::{Lacking, all_cards, cards_lacking_in, cards_named};
pub use self::file_names::FileNames;
pub use self::grid::PageGrid;
pub use self::html::html;
pub use self::layout::Layout;
pub use self::page::{Page, Placed};
pub use self::rules_pages::rules_pages;
pub use self::sizes::Size;
use crate::engine::Face;
use crate::picture::{Drawing, Painter};
use crate::text::Result;

/// In millimetres.
pub const USUAL_BLEED: f32 = 3.175;
pub const MAX_OFFSET: f32 = 10.0;

/// What is on one side of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Image {
    Face(Face),
    /// The back that all one-sided cards share.
    Back,
    Reference,
}

/// One piece of card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece {
    pub front: Face,
    /// `None` unless the deck is two-sided.
    pub back: Option<Face>,
}

impl Piece {
    /// The front and the back.
    pub fn images(self) -> [Image; 2] {
        [Image::Face(self.front), self.back.map_or(Image::Back, Image::Face)]
    }

    fn faces(self) -> impl Iterator<Item = Face> {
        std::iter::once(self.front).chain(self.back)
    }
}

/// The two sides of each card, and then of each reference card, which is the same on both.
pub fn sides_of(pieces: &[Piece], reference_cards: usize) -> Vec<[Image; 2]> {
    pieces
        .iter()
        .map(|piece| piece.images())
        .chain(std::iter::repeat_n([Image::Reference; 2], reference_cards))
        .collect()
}

/// Draws each image once, however often it is named.
pub fn drawings(
    painter: &Painter<'_>,
    images: impl Iterator<Item = Image>,
) -> Result<BTreeMap<Image, Drawing>> {
    let draw = |image| match image {
        Image::Face(face) => Ok((image, painter.face(face)?)),
        Image::Back => Ok((image, painter.back()?)),
        Image::Reference => Ok((image, painter.reference_card())),
    };
    images.collect::<BTreeSet<_>>().into_iter().map(draw).collect()
}
