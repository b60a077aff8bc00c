//! The face of a card: its ground, its large symbol, its caption and its corners.

use super::canvas::{Area, Canvas, Paint, Point, short};
use super::caption::Caption;
use super::corner::{Corner, Symbol};
use super::{Drawing, Weight, pips, pixel_art, shapes, user};
use crate::deck::{Art, ColorLook, Rulebook, Shade};
use crate::engine::{Choice, Face, FaceInfo, Side};
use crate::sheet::CardText;
use crate::text::Fallible;

/// Around the panel, so that a cut that strays a little spoils nothing.
const BORDER: f32 = 9.0;
/// From the card's edge to the middle of a corner's column.
const CORNER_X: f32 = 42.0;
const CORNER_WIDTH: f32 = 54.0;
/// The shade of a card that has no colour.
const SLATE: Shade = Shade(0x2e2b4a);
const NIGHT: Shade = Shade(0x100f1c);
/// More colours than this are too small to make out on a wild.
const MOST_ON_A_WILD: usize = 12;

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    Colored,
    /// The second side of a two-sided deck.
    Dark,
    /// Playing cards, and any card that saves ink.
    Paper,
}

struct Card<'a> {
    rules: &'a Rulebook,
    info: &'a FaceInfo,
    corner: &'a Corner,
    color: Option<ColorLook>,
    /// The colours that a wild shows.
    all_colors: Vec<ColorLook>,
    ground: Ground,
    shade: Shade,
}

pub fn draw(mut canvas: Canvas<'_>, rules: &Rulebook, face: Face, corner: &Corner) -> Fallible<Drawing> {
    let card = Card::of(rules, face, corner, canvas.style.saves_ink);
    let CardText { name, short: text, .. } = CardText::of(rules, face);
    let is_index = matches!(&corner.symbol, Symbol::Text(index) if *index == name);
    let is_court = card.is_suited() && matches!(corner.symbol, Symbol::Text(_)) && text.is_empty();
    let room = canvas.card.inset(BORDER + 8.0);
    let caption = Caption::of(canvas.fonts, if is_index || is_court { "" } else { &name }, &text, room);
    let top = canvas.card.top + 34.0;
    let bottom = caption.as_ref().map_or(canvas.card.bottom() - 34.0, |caption| caption.area.top - 8.0);
    let stage = Area { top, height: bottom - top, ..room };

    card.ground(&mut canvas, stage);
    match &rules.looks.face(face).art {
        Some(art) => card.art(&mut canvas, art, stage)?,
        None if card.is_suited() => card.suit(&mut canvas, stage),
        None => card.large_symbol(&mut canvas, stage),
    }
    card.corner(&mut canvas, CORNER_X);
    match caption {
        // A card with words on it is held one way up, so its second corner is at the top too.
        Some(caption) => {
            caption.draw(&mut canvas, card.plate());
            let x = canvas.card.width - CORNER_X;
            card.corner(&mut canvas, x);
        }
        None => canvas.turned(180.0, room.centre(), |canvas| card.corner(canvas, CORNER_X)),
    }
    card.color_name(&mut canvas);
    Ok(canvas.finish(&card.info.name))
}

impl<'a> Card<'a> {
    fn of(rules: &'a Rulebook, face: Face, corner: &'a Corner, saves_ink: bool) -> Self {
        let info = rules.catalog().face(face);
        let look = |choice: &Choice| match choice {
            Choice::Color(color) => Some(rules.looks.color(*color)),
            _ => None,
        };
        let choices = rules.catalog().color_choices[info.side as usize].iter();
        let mut all_colors: Vec<_> = choices.filter_map(look).take(MOST_ON_A_WILD).collect();
        if all_colors.len() < 2 {
            all_colors = shapes::usual_colors();
        }
        let color = info.color.map(|color| rules.looks.color(color));
        let is_paper = color.map_or(all_colors.iter().all(|color| color.is_suit), |color| color.is_suit);
        let ground = match info.side {
            _ if is_paper || saves_ink => Ground::Paper,
            Side::Front => Ground::Colored,
            Side::Back => Ground::Dark,
        };
        Self {
            rules,
            info,
            corner,
            color,
            all_colors,
            ground,
            shade: color.map_or(SLATE, |color| color.shade),
        }
    }

    fn is_suited(&self) -> bool {
        self.color.is_some_and(|color| color.is_suit)
    }

    fn panel_shade(&self) -> Shade {
        match self.ground {
            Ground::Colored => self.shade,
            Ground::Dark => self.shade.mixed(NIGHT, 0.62),
            Ground::Paper => Shade::WHITE,
        }
    }

    /// For numbers and small shapes: it shows on the ground, whatever the shade.
    fn bold(&self, edge: f32) -> Paint {
        match self.ground {
            Ground::Paper if self.shade.contrast(Shade::WHITE) >= 2.5 => Paint::plain(self.shade),
            Ground::Paper => Paint::edged(self.shade, Shade::INK, edge * 0.6),
            _ => Paint::edged(Shade::WHITE, self.shade.mixed(NIGHT, 0.8), edge),
        }
    }

    fn plate(&self) -> Paint {
        match self.ground {
            Ground::Colored => Paint::edged(Shade::WHITE, self.shade.darker(), 1.5),
            Ground::Dark => Paint::edged(NIGHT, self.shade, 1.5),
            Ground::Paper => Paint::edged(Shade::WHITE, self.shade, 1.0),
        }
    }

    fn ground(&self, canvas: &mut Canvas<'_>, stage: Area) {
        let (panel, fill) = (canvas.card.inset(BORDER), self.panel_shade());
        canvas.fill(if self.ground == Ground::Dark { NIGHT } else { Shade::WHITE });
        let rim = match self.ground {
            Ground::Paper if self.is_suited() => return,
            Ground::Paper if self.info.side == Side::Back => Paint::edged(fill, NIGHT, 3.0),
            Ground::Paper => Paint::edged(fill, self.shade, 3.0),
            Ground::Dark => Paint::edged(fill, self.color.map_or(Shade(0x8b86b8), |color| color.shade), 3.0),
            Ground::Colored => Paint::edged(fill, fill.mixed(Shade::INK, 0.18), 3.0),
        };
        canvas.rounded(panel.inset(3.0), 12.0, rim);
        let lighter =
            fill.mixed(if fill.contrast(Shade::WHITE) < 1.3 { Shade::INK } else { Shade::WHITE }, 0.24);
        let radius = (stage.height / 2.0).min(104.0);
        match (self.color, self.ground) {
            (Some(color), Ground::Paper) => {
                shapes::shape(
                    canvas,
                    color.shape,
                    stage.centre(),
                    radius * 0.9,
                    Paint::plain(fill.mixed(self.shade, 0.16)),
                );
            }
            (Some(color), _) => {
                let (small, large) = if self.ground == Ground::Dark {
                    (fill.mixed(self.shade, 0.4), self.shade)
                } else {
                    (lighter, lighter)
                };
                shapes::strew(canvas, panel, &[(color.shape, small)]);
                shapes::shape(canvas, color.shape, stage.centre(), radius, Paint::plain(large));
            }
            (None, Ground::Paper) => {}
            (None, _) => {
                let strewn: Vec<_> = self
                    .all_colors
                    .iter()
                    .map(|color| (color.shape, fill.mixed(color.shade, 0.55)))
                    .collect();
                shapes::strew(canvas, panel, &strewn);
                if self.corner.symbol != Symbol::AllColors {
                    rainbow(canvas, &self.all_colors, panel.inset(3.0), stage.centre().1 + 14.0);
                }
            }
        }
    }

    fn art(&self, canvas: &mut Canvas<'_>, art: &Art, stage: Area) -> Fallible<()> {
        let (x, y) = stage.centre();
        // Narrow enough to pass between the corners.
        let width = stage.width - 2.0 * CORNER_WIDTH + 26.0;
        let area = Area::around((x, y + 6.0), width, (stage.height - 12.0).min(width * 1.5));
        match art {
            Art::Missing(problem) => return Err(problem.clone()),
            Art::Pixels(grid) if self.is_suited() && stage.height > 250.0 => self.court(canvas, grid, stage),
            Art::Pixels(grid) => pixel_art::draw(canvas, grid, self.art_shade(), area),
            Art::Picture(source, locate) => {
                let picture = user::checked(source).map_err(|problem| problem.at(locate()))?;
                let room = area.inset(8.0);
                let width = room.width.min(room.height * picture.aspect);
                let placed = Area::around(area.centre(), width, width / picture.aspect);
                canvas.rounded(placed.inset(-4.0), 6.0, Paint::edged(Shade::WHITE, self.shade.darker(), 1.5));
                canvas.image(&picture.address, placed, picture.is_pixelated);
                canvas.note_letters(&picture.text);
            }
        }
        Ok(())
    }

    /// What the letter `c` of pixel art stands for.
    fn art_shade(&self) -> Shade {
        match self.color {
            // Black would be lost in the outline.
            Some(color) if color.shade == Shade::INK => Shade(0x3d4f8f),
            Some(color) => color.shade,
            None => Shade(0x8347d1),
        }
    }

    /// The figure twice, foot to foot, so that the card reads either way up.
    fn court(&self, canvas: &mut Canvas<'_>, grid: &crate::deck::Grid, stage: Area) {
        let frame = Area::around(stage.centre(), stage.width - 92.0, stage.height - 6.0);
        let tint = if canvas.style.saves_ink { Shade::WHITE } else { Shade(0xfff3d1) };
        canvas.rounded(frame, 8.0, Paint::edged(tint, self.shade, 1.5));
        let half = Area::around(frame.at(0.5, 0.26), frame.width - 2.0, frame.height * 0.48);
        for turn in [0.0, 180.0] {
            canvas
                .turned(turn, frame.centre(), |canvas| pixel_art::draw(canvas, grid, self.art_shade(), half));
        }
    }

    fn suit(&self, canvas: &mut Canvas<'_>, stage: Area) {
        let Some(suit) = self.color else { return };
        if let Some(places) = self.info.number.and_then(|number| pips::places(suit, number)) {
            let area = Area::around(stage.centre(), stage.width - 96.0, stage.height - 12.0);
            return pips::draw(canvas, suit, &places, area, self.bold(2.0));
        }
        let (x, y) = stage.centre();
        let radius = (stage.height * 0.36).min(if self.info.number.is_some() { 80.0 } else { 62.0 });
        let centre = (x, y.max(100.0 + radius * 0.6));
        shapes::shape(canvas, suit.shape, centre, radius, self.bold(3.0));
        if let (Symbol::Text(index), true) = (&self.corner.symbol, self.info.number.is_some()) {
            let paint = Paint::edged(self.shade.for_text(), self.shade, 3.0);
            number(canvas, index, (x, centre.1 + 4.0), radius * 0.75, radius * 0.85, paint);
        }
    }

    fn large_symbol(&self, canvas: &mut Canvas<'_>, stage: Area) {
        let (x, y) = stage.centre();
        match &self.corner.symbol {
            Symbol::Text(index) => {
                let (size, width) =
                    ((stage.height * 0.62).min(168.0), if stage.height > 250.0 { 170.0 } else { 116.0 });
                let paint = self.bold(7.0);
                if let Some((edge, _)) = paint.edge.filter(|_| self.ground != Ground::Paper) {
                    canvas.as_outlines(|canvas| {
                        number(canvas, index, (x + 4.0, y + 6.0), size, width, Paint { fill: edge, ..paint })
                    });
                }
                number(canvas, index, (x, y), size, width, paint);
            }
            _ => {
                let radius = (stage.height / 2.0 - 14.0).min(92.0);
                shapes::cluster(canvas, &self.all_colors, (x, y + 12.0), radius, (Shade::WHITE, 0.12));
            }
        }
    }

    /// From the top: the symbol, the colour's shape, and whatever else tells the card apart.
    fn corner(&self, canvas: &mut Canvas<'_>, x: f32) {
        let x = if self.is_suited() { x + 8.0 * (x - canvas.card.centre().0).signum() } else { x };
        let mut y = 43.0;
        match &self.corner.symbol {
            Symbol::Text(index) => number(canvas, index, (x, y), 52.0, CORNER_WIDTH - 6.0, self.bold(3.0)),
            Symbol::Pixels(grid) => {
                pixel_art::draw(
                    canvas,
                    grid,
                    self.art_shade(),
                    Area::around((x, y), CORNER_WIDTH, CORNER_WIDTH),
                );
            }
            Symbol::AllColors => {
                shapes::cluster(canvas, &self.all_colors, (x, y), 26.0, (Shade::WHITE, 0.12))
            }
        }
        y += 47.0;
        if let Some(color) = self.color {
            let radius = if self.is_suited() { 17.0 } else { 13.0 };
            shapes::mark(canvas, color, (x, y), radius, self.bold(2.2));
            y += radius + 20.0;
        }
        if self.info.wild && self.corner.symbol != Symbol::AllColors {
            shapes::cluster(canvas, &self.all_colors, (x, y), 17.0, (Shade::WHITE, 0.14));
            y += 35.0;
        }
        if let Some(second) = self.corner.second_color.map(|color| self.rules.looks.color(color)) {
            let tile = Area::around((x, y + 5.0), 38.0, 38.0);
            canvas.rounded(tile, 9.0, Paint::edged(second.shade, Shade::WHITE, 2.5));
            shapes::mark(canvas, second, tile.centre(), 12.0, Paint::edged(Shade::WHITE, Shade::INK, 2.0));
            y += 44.0;
        }
        if !self.corner.tag.is_empty() {
            let pill = Area::around((x, y - 3.0), 44.0, 22.0);
            canvas.rounded(pill, 11.0, Paint::edged(Shade::INK, Shade::WHITE, 1.5));
            let size = canvas.size_to_fit(&self.corner.tag, 17.0, 36.0);
            canvas.text(&self.corner.tag, pill.centre(), Weight::Bold, size, Paint::plain(Shade::WHITE));
        }
    }

    /// Players have to say it, and `lava` cannot be told from its shade.
    fn color_name(&self, canvas: &mut Canvas<'_>) {
        let Some(color) = self.info.color.filter(|_| !self.is_suited()) else { return };
        let name = self.rules.catalog().color_name(color).replace('-', " ").to_uppercase();
        let size = canvas.size_to_fit(&name, 11.0, 100.0);
        let centre = (canvas.card.centre().0, 26.0);
        canvas.text(&name, centre, Weight::Bold, size, Paint::plain(self.panel_shade().for_text()));
    }
}

/// An index, no wider than `width`. One that could be read upside down is underlined.
fn number(canvas: &mut Canvas<'_>, index: &str, (x, y): Point, most: f32, width: f32, paint: Paint) {
    let size = canvas.size_to_fit(index, most, width);
    if index.chars().all(|digit| digit == '6' || digit == '9') {
        canvas.rounded(Area::around((x, y + size * 0.5), size * 0.5, size * 0.07), size * 0.035, paint);
    }
    canvas.text(index, (x, y), Weight::Bold, size, paint);
}

/// Stripes of all the colours, rising across the panel.
fn rainbow(canvas: &mut Canvas<'_>, colors: &[ColorLook], panel: Area, middle: f32) {
    const HEIGHT: f32 = 64.0;
    const RISE: f32 = 40.0;
    let width = short(panel.width);
    for (index, color) in colors.iter().enumerate() {
        // Each reaches to the bottom of the last, so that no seam shows.
        let height = short(HEIGHT * (1.0 - index as f32 / colors.len() as f32));
        let stripe = format!("M0 0l{width} -{RISE}v-{height}l-{width} {RISE}z");
        canvas.path(&stripe, (panel.left, middle + (HEIGHT + RISE) / 2.0), 1.0, Paint::plain(color.shade));
    }
}
