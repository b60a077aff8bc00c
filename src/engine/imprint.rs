//! What is printed on each piece of card in one game.

use super::{Catalog, Color, Face, Hook, Rank, Rng, Side};

/// One side of one card: its face, and beside it what every move asks of a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct CachedFace {
    pub face: Face,
    rank: Rank,
    /// A plain number, so that it is compared without a branch.
    color: u8,
    wild: bool,
    /// A bit for each hook that some mod has for this face.
    hooks: u64,
}

/// These two differ, since having no colour is no match for none being in play.
const COLORLESS: u8 = u8::MAX;
const NONE_IN_PLAY: u8 = u8::MAX - 1;

impl CachedFace {
    pub fn of(catalog: &Catalog, face: Face) -> Self {
        let info = catalog.face(face);
        let color = info.color.map_or(COLORLESS, |color| color.0);
        Self { face, rank: info.rank, color, wild: info.wild, hooks: catalog.hooks.of_face(face) }
    }

    #[inline(always)]
    pub fn has(&self, hook: Hook) -> bool {
        self.hooks >> hook as u32 & 1 == 1
    }

    pub fn has_color(&self, color: Color) -> bool {
        self.color == color.0
    }

    /// The colour that it leaves in play. A wild's is still to be named, even if one is printed on it.
    pub fn color_in_play(&self) -> Option<Color> {
        (!self.wild && self.color != COLORLESS).then_some(Color(self.color))
    }

    /// Tells whether a card goes on this one by the colour in play, by rank or by being wild.
    #[inline(always)]
    pub fn matcher(&self, in_play: Option<Color>) -> impl Fn(&Self) -> bool + use<> {
        let (color, rank) = (in_play.map_or(NONE_IN_PLAY, |color| color.0), self.rank);
        move |card| card.wild | (card.color == color) | (card.rank == rank)
    }
}

/// Gives every card its front and its back. In a deck with two faces the dice pair them.
pub(super) fn print_cards(catalog: &Catalog, mut rng: Rng) -> Vec<CachedFace> {
    let of_side = |side: Side| -> Vec<CachedFace> {
        let mut imprints = Vec::with_capacity(128);
        for (face, info) in catalog.all_faces().filter(|(_, info)| info.side == side) {
            imprints.extend(std::iter::repeat_n(CachedFace::of(catalog, face), info.copies));
        }
        imprints
    };
    let mut fronts = of_side(Side::Front);
    if !catalog.is_two_sided() {
        return fronts.iter().map(|&front| [front; 2]).collect::<Vec<_>>().into_flattened();
    }
    let mut backs = of_side(Side::Back);
    let mut fixed = Vec::new();
    for &(front, back) in &catalog.pairs {
        for (imprints, face) in [(&mut fronts, front), (&mut backs, back)] {
            fixed.extend(
                imprints.iter().position(|other| other.face == face).map(|place| imprints.remove(place)),
            );
        }
    }
    rng.shuffle(&mut backs);
    fronts.into_iter().zip(backs).flat_map(|(front, back)| [front, back]).chain(fixed).collect()
}
