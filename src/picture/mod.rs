//! The one drawing of a card, as SVG, for paper and for screens.
//!
//! A drawing has no ids, styles, scripts or outside references, so many can stand in one page.

mod back;
mod canvas;
mod caption;
mod corner;
mod face;
mod fonts;
mod outline;
mod pixel_art;
mod reference;
mod shapes;
#[cfg(test)]
mod tests;
mod theme;
mod user;

use std::collections::BTreeSet;

pub use canvas::escaped;
pub use fonts::{BUNDLED_FONTS, FONT_FAMILY, FontWeight, Fonts, RIGHT_TO_LEFT, ShapedLine, Shaper, TextRun};
pub use outline::{Pen, UNITS_PER_EM};
pub use shapes::color_mark;
pub use user::Pictures;

use crate::deck::{Art, PixelGrid, Rulebook, Shade};
use crate::engine::Face;
use crate::text::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lettering {
    /// Real text, for a renderer that has been given the [`BUNDLED_FONTS`].
    Text,
    /// Paths, which need no font. A line that only a browser can set stays text.
    Outlines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub width_mm: f32,
    pub height_mm: f32,
    /// Added on each of the four sides.
    pub bleed_mm: f32,
    pub saves_ink: bool,
    pub lettering: Lettering,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            width_mm: 63.5,
            height_mm: 88.9,
            bleed_mm: 0.0,
            saves_ink: false,
            lettering: Lettering::Outlines,
        }
    }
}

pub struct Drawing {
    /// It is opaque, with square corners.
    pub svg: String,
    /// The letters on it that no font has.
    pub missing: BTreeSet<char>,
    /// Its name or text did not fit even in the smallest type, and ends in `…`.
    pub is_cut_short: bool,
}

/// Pixel art by itself, on a square with no ground.
pub fn icon(grid: &PixelGrid, label: &str) -> Drawing {
    let fonts = Fonts::default();
    let mut canvas =
        canvas::Canvas::new(&fonts, Style { width_mm: 20.0, height_mm: 20.0, ..Style::default() });
    let area = canvas.card;
    pixel_art::draw(&mut canvas, grid, Shade::INK, area);
    canvas.finish(label)
}

pub struct Painter<'a> {
    rules: &'a Rulebook,
    fonts: &'a Fonts,
    style: Style,
    /// By face.
    corners: Vec<corner::Corner>,
    pictures: Pictures,
}

impl<'a> Painter<'a> {
    pub fn new(rules: &'a Rulebook, fonts: &'a Fonts, style: Style) -> Self {
        Self { rules, fonts, style, corners: corner::corners(rules), pictures: Pictures::of(rules) }
    }

    /// Fails if the card's picture is missing, broken, huge or unsafe.
    pub fn face(&self, face: Face) -> Result<Drawing> {
        if let Some(Art::Missing(problem)) = &self.rules.looks.face(face).art {
            return Err(problem.clone());
        }
        let (corner, picture) = (&self.corners[usize::from(face.0)], self.pictures.of_face(face)?);
        Ok(face::draw(self.canvas(), self.rules, face, corner, picture))
    }

    /// A picture that cannot be drawn is left out.
    pub fn face_as_far_as_possible(&self, face: Face) -> Drawing {
        let picture = self.pictures.of_face(face).ok().flatten();
        face::draw(self.canvas(), self.rules, face, &self.corners[usize::from(face.0)], picture)
    }

    /// Unless the deck has its own, it is the same for every deck, so that cards printed later do not stand out.
    pub fn back(&self) -> Result<Drawing> {
        if let Some(Art::Missing(problem)) = &self.rules.looks.back {
            return Err(problem.clone());
        }
        Ok(back::draw(self.canvas(), self.rules, self.pictures.of_back()?))
    }

    pub fn back_as_far_as_possible(&self) -> Drawing {
        self.back().unwrap_or_else(|_| back::draw(self.canvas(), self.rules, None))
    }

    pub fn reference_card(&self) -> Drawing {
        reference::draw(self.canvas(), self.rules)
    }

    fn canvas(&self) -> canvas::Canvas<'a> {
        canvas::Canvas::new(self.fonts, self.style)
    }
}
