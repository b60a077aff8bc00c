//! The shades of one card, and the ground that is painted in them.

use super::canvas::{Area, Canvas, Paint, short};
use super::shapes;
use crate::deck::{ColorLook, ColorShape, Rulebook, Shade};
use crate::engine::{Choice, FaceInfo, Side};

/// Around the panel, so that a cut that strays a little spoils nothing.
pub const BORDER: f32 = 9.0;
const RIM: f32 = 3.0;
/// The shade of a card that has no colour.
const SLATE: Shade = Shade(0x2e2b4a);
const NIGHT: Shade = Shade(0x100f1c);
/// More colours than this are too small to make out on a wild.
const MAX_ON_A_WILD: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Colored,
    /// The second side of a two-sided deck.
    Dark,
    /// Playing cards, and any card that saves ink.
    Paper,
}

pub struct Theme {
    pub color: Option<ColorLook>,
    /// The colours that a wild shows. With none to choose from, it shows one star.
    pub all_colors: Vec<ColorLook>,
    pub shade: Shade,
    ground: Ground,
    side: Side,
}

impl Theme {
    pub fn of(rules: &Rulebook, info: &FaceInfo, saves_ink: bool) -> Self {
        let look = |choice: &Choice| match choice {
            Choice::Color(color) => Some(rules.looks.color(*color)),
            _ => None,
        };
        let choices = rules.catalog().color_choices[info.side as usize].iter();
        let mut all_colors: Vec<_> = choices.filter_map(look).take(MAX_ON_A_WILD).collect();
        if all_colors.len() < 2 {
            all_colors = vec![ColorLook {
                shade: Shade(0xffc21a),
                shape: ColorShape::Star,
                repeat: 0,
                is_suit: false,
            }];
        }
        let color = info.color.map(|color| rules.looks.color(color));
        let is_paper = color.map_or(all_colors.iter().all(|color| color.is_suit), |color| color.is_suit);
        let ground = match info.side {
            _ if is_paper || saves_ink => Ground::Paper,
            Side::Front => Ground::Colored,
            Side::Back => Ground::Dark,
        };
        Self { color, all_colors, shade: color.map_or(SLATE, |color| color.shade), ground, side: info.side }
    }

    pub fn suit(&self) -> Option<ColorLook> {
        self.color.filter(|color| color.is_suit)
    }

    pub fn panel(&self) -> Shade {
        match self.ground {
            Ground::Colored => self.shade,
            Ground::Dark => self.shade.mixed(NIGHT, 0.62),
            Ground::Paper => Shade::WHITE,
        }
    }

    /// For numbers and small shapes: it shows on the ground, whatever the shade.
    pub fn bold(&self, edge: f32) -> Paint {
        match self.ground {
            Ground::Paper if self.shade.contrast(Shade::WHITE) >= 3.0 => Paint::plain(self.shade),
            Ground::Paper => Paint::edged(self.shade, Shade::INK, edge * 0.5),
            _ => self.outlined(edge),
        }
    }

    /// It shows on art too.
    pub fn outlined(&self, edge: f32) -> Paint {
        Paint::edged(Shade::WHITE, self.shade.mixed(NIGHT, 0.8), edge)
    }

    pub fn plate(&self) -> Paint {
        match self.ground {
            Ground::Colored => Paint::edged(Shade::WHITE, self.shade.darker(), 1.5),
            Ground::Dark => Paint::edged(NIGHT, self.rim(), 1.5),
            Ground::Paper => Paint::edged(Shade::WHITE, self.shade, 1.0),
        }
    }

    /// What the letter `c` of pixel art stands for.
    pub fn for_art(&self) -> Shade {
        match self.color {
            // Black would be lost in the outline.
            Some(color) if color.shade == Shade::INK => Shade(0x3d4f8f),
            Some(color) => color.shade,
            None => Shade(0x8347d1),
        }
    }

    fn rim(&self) -> Shade {
        match self.ground {
            Ground::Colored => self.shade.mixed(Shade::INK, 0.18),
            Ground::Dark => self.color.map_or(Shade(0x8b86b8), |color| color.shade),
            Ground::Paper if self.side == Side::Back => NIGHT,
            Ground::Paper => self.shade,
        }
    }

    /// Draws the background. `stage` is where the large symbol will go.
    pub fn ground(&self, canvas: &mut Canvas<'_>, stage: Area, has_caption: bool, stripes: &[ColorLook]) {
        let (panel, fill) = (canvas.card.inset(BORDER + RIM), self.panel());
        canvas.fill(if self.ground == Ground::Dark { NIGHT } else { Shade::WHITE });
        if self.suit().is_some() {
            return;
        }
        canvas.rounded(panel, 12.0, Paint::edged(fill, self.rim(), RIM));
        let lighter =
            fill.mixed(if fill.contrast(Shade::WHITE) < 1.3 { Shade::INK } else { Shade::WHITE }, 0.24);
        let (small, large) = match self.ground {
            Ground::Colored => (lighter, lighter),
            Ground::Dark => (fill.mixed(self.shade, 0.4), self.shade),
            Ground::Paper => (fill, fill.mixed(self.shade, 0.16)),
        };
        if let Some(color) = self.color {
            if self.ground != Ground::Paper && !has_caption {
                shapes::scatter(canvas, panel, color.shape, small);
            }
            let radius = (stage.height / 2.0).min(100.0);
            shapes::shape(canvas, color.shape, stage.centre(), radius, Paint::plain(large));
        }
        if self.ground != Ground::Paper {
            rainbow(canvas, stripes, panel, stage.bottom().min(250.0) - 2.0);
        }
    }
}

/// Stripes that rise across the panel from a height on its left side.
fn rainbow(canvas: &mut Canvas<'_>, colors: &[ColorLook], panel: Area, start: f32) {
    const RISE: f32 = 34.0;
    let (width, whole) = (short(panel.width), if colors.len() > 1 { 52.0 } else { 36.0 });
    for (index, color) in colors.iter().enumerate() {
        // Each reaches a little under the next, so that no seam shows.
        let each = whole / colors.len() as f32;
        let height = short(if index + 1 < colors.len() { each + 1.0 } else { each });
        let stripe = format!("M0 0l{width} -{RISE}v{height}l-{width} {RISE}z");
        let top = start - whole + each * index as f32;
        canvas.path(&stripe, (panel.left, top), 1.0, Paint::plain(color.shade));
    }
}
