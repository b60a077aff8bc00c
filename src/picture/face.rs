//! The face of a card: its large symbol, its caption and its corners, on its ground.

use super::canvas::{Area, Canvas, Paint, Point};
use super::caption::Caption;
use super::corner::{Corner, Symbol};
use super::theme::{BORDER, Theme};
use super::user::Picture;
use super::{Drawing, FontWeight, pixel_art, shapes};
use crate::deck::{Art, ColorLook, PixelGrid, Rulebook, Shade};
use crate::engine::{Face, FaceInfo};
use crate::sheet::CardText;

const CORNER_WIDTH: f32 = 54.0;

struct FacePainter<'a> {
    info: &'a FaceInfo,
    corner: &'a Corner,
    second_color: Option<ColorLook>,
    theme: Theme,
    /// Where the large symbol stands.
    stage: Area,
    has_caption: bool,
}

pub fn draw(
    mut canvas: Canvas<'_>,
    rules: &Rulebook,
    face: Face,
    corner: &Corner,
    picture: Option<&Picture>,
) -> Drawing {
    let (info, art) = (rules.catalog().face(face), &rules.looks.face(face).art);
    let theme = Theme::of(rules, info, canvas.style.saves_ink);
    let CardText { name, short: text, .. } = CardText::of(rules, face);
    let is_named_by_index = match &corner.symbol {
        Symbol::Text(_) if theme.suit().is_some() && text.is_empty() => true,
        Symbol::Text(index) => *index == name && art.is_none(),
        _ => false,
    };
    let room = canvas.card.inset(BORDER + 8.0);
    let caption = Caption::of(canvas.fonts, if is_named_by_index { "" } else { &name }, &text, room);
    let whole = canvas.card.inset(34.0);
    let bottom = caption.as_ref().map_or(whole.bottom(), |caption| caption.area.top - 8.0);
    let stage = Area { top: whole.top, height: bottom - whole.top, ..room };
    let second_color = corner.second_color.map(|color| rules.looks.color(color));
    let card = FacePainter { info, corner, second_color, theme, stage, has_caption: caption.is_some() };

    let is_plain_wild =
        art.is_none() && info.wild && info.color.is_none() && rules.mods_of(face).next().is_none();
    let stripes = match info.color {
        // Only their ends would show beside a picture.
        _ if picture.is_some() => &[][..],
        None if !is_plain_wild && card.theme.all_colors.len() > 1 => &card.theme.all_colors,
        _ => second_color.as_slice(),
    };
    card.theme.ground(&mut canvas, stage, card.has_caption, stripes);
    match (art, card.theme.suit(), &corner.symbol) {
        _ if let Some(picture) = picture => card.picture(&mut canvas, picture),
        (Some(Art::Pixels(grid)), Some(_), _) if !card.has_caption => card.court(&mut canvas, grid),
        (Some(Art::Pixels(grid)), ..) => card.pixels(&mut canvas, grid),
        (_, Some(suit), _) => card.suit(&mut canvas, suit),
        (_, None, Symbol::Text(index)) if !is_plain_wild => card.large_index(&mut canvas, index),
        _ => card.all_colors(&mut canvas),
    }
    let inset = if card.theme.suit().is_some() { 33.0 } else { 42.0 };
    card.corner(&mut canvas, inset);
    match caption {
        // A card with words on it is held one way up, so its second corner is at the top too.
        Some(caption) => {
            caption.draw(&mut canvas, card.theme.plate());
            let x = canvas.card.width - inset;
            card.corner(&mut canvas, x);
        }
        None => canvas.turned(180.0, room.centre(), |canvas| card.corner(canvas, inset)),
    }
    let color =
        info.color.map(|color| rules.language().name(&rules.catalog().color_name(color).replace('-', " ")));
    if let Some(color) = color.as_ref().filter(|_| card.theme.suit().is_none()) {
        card.color_name(&mut canvas, color);
    }
    canvas.finish(&color.map_or(name.clone(), |color| format!("{color} {name}")))
}

impl FacePainter<'_> {
    /// The part of `stage` that fits between the corners.
    fn aisle(&self) -> Area {
        let ((x, y), width) = (self.stage.centre(), self.stage.width - 2.0 * CORNER_WIDTH + 18.0);
        Area::around((x, y + 14.0), width, (self.stage.height - 30.0).min(width * 1.6))
    }

    fn pixels(&self, canvas: &mut Canvas<'_>, grid: &PixelGrid) {
        let drawn = pixel_art::draw(canvas, grid, self.theme.for_art(), self.aisle());
        // Cards that differ only in a number, such as +2 and +5, may share their art.
        if let (Symbol::Text(index), None) = (&self.corner.symbol, self.theme.suit())
            && index.contains(|letter: char| letter.is_ascii_digit())
        {
            let (x, y) = drawn.at(0.86, 0.94);
            let centre = (x, y.min(self.stage.bottom() - 28.0));
            number(canvas, index, centre, 62.0, 96.0, self.theme.outlined(4.5));
        }
    }

    /// Between the corners or below them, wherever it can be larger.
    fn picture(&self, canvas: &mut Canvas<'_>, picture: &Picture) {
        let top = 116.0;
        let bottom = if self.has_caption { self.stage.bottom() - 4.0 } else { canvas.card.bottom() - top };
        let below = Area { top, height: bottom - top, ..self.stage.inset(6.0) };
        let between = Area { top: 44.0, height: self.stage.bottom() - 48.0, ..self.aisle().inset(3.0) };
        let [below, between] = [below, between].map(|room| room.fitting(picture.aspect));
        let placed = if below.width > between.width { below } else { between };
        canvas.rounded(placed.inset(-3.0), 4.0, Paint::edged(Shade::WHITE, self.theme.shade.darker(), 1.5));
        canvas.upright(picture.orientation, placed, |canvas, stored| {
            canvas.image(&picture.data_url, stored, picture.is_pixelated);
        });
        canvas.note_letters(&picture.text);
    }

    /// The figure twice, foot to foot, so that the card reads either way up.
    fn court(&self, canvas: &mut Canvas<'_>, grid: &PixelGrid) {
        let frame = Area::around(self.stage.centre(), self.stage.width - 84.0, self.stage.height + 8.0);
        let tint = if canvas.style.saves_ink { Shade::WHITE } else { Shade(0xfff3d1) };
        canvas.rounded(frame, 8.0, Paint::edged(tint, self.theme.shade, 1.5));
        let half = Area::around(frame.at(0.5, 0.273), frame.width - 4.0, frame.height * 0.47);
        for turn in [0.0, 180.0] {
            canvas.turned(turn, frame.centre(), |canvas| {
                pixel_art::draw(canvas, grid, self.theme.for_art(), half);
            });
        }
    }

    fn suit(&self, canvas: &mut Canvas<'_>, suit: ColorLook) {
        let (stage, (x, y)) = (self.stage, self.stage.centre());
        if let Some(places) = self.info.number.and_then(|number| shapes::pip_places(suit, number)) {
            let area = Area::around((x, y), stage.width - 92.0, stage.height - 12.0);
            return shapes::pips(canvas, suit, &places, area, self.theme.bold(2.0));
        }
        let radius = (stage.height * 0.3).min(if self.info.number.is_some() { 80.0 } else { 62.0 });
        let y = if self.has_caption { y + 14.0 } else { y };
        shapes::shape(canvas, suit.shape, (x, y), radius, self.theme.bold(3.0));
        if let (Symbol::Text(index), Some(_)) = (&self.corner.symbol, self.info.number) {
            number(canvas, index, (x, y + 3.0), radius * 0.7, radius * 0.75, self.theme.outlined(2.5));
        }
    }

    fn large_index(&self, canvas: &mut Canvas<'_>, index: &str) {
        let (x, y) = self.stage.centre();
        let (size, width) =
            ((self.stage.height * 0.62).min(168.0), if self.has_caption { 110.0 } else { 166.0 });
        let paint = self.theme.bold(6.0);
        if let Some((edge, _)) = paint.edge.filter(|_| paint.fill == Shade::WHITE) {
            let shadow = Paint { fill: edge, ..paint };
            canvas.as_outlines(|canvas| number(canvas, index, (x + 4.0, y + 6.0), size, width, shadow));
        }
        number(canvas, index, (x, y), size, width, paint);
    }

    fn all_colors(&self, canvas: &mut Canvas<'_>) {
        let (x, y) = self.stage.centre();
        let radius = (self.stage.height / 2.0 - 20.0).min(84.0);
        shapes::cluster(canvas, &self.theme.all_colors, (x, y + 16.0), radius, 0.12);
    }

    /// From the top: the symbol, the colour's shape, and whatever else tells the card apart.
    fn corner(&self, canvas: &mut Canvas<'_>, x: f32) {
        let Self { corner, theme, .. } = self;
        let mut y = 43.0;
        match &corner.symbol {
            Symbol::Text(index) => number(canvas, index, (x, y), 52.0, CORNER_WIDTH - 7.0, theme.bold(2.8)),
            Symbol::Pixels(grid) => {
                pixel_art::draw(
                    canvas,
                    grid,
                    theme.for_art(),
                    Area::around((x, y), CORNER_WIDTH, CORNER_WIDTH),
                );
            }
            Symbol::AllColors => shapes::cluster(canvas, &theme.all_colors, (x, y), 26.0, 0.12),
        }
        y += 48.0;
        if let Some(color) = theme.color {
            let radius = if color.is_suit { 16.0 } else { 13.0 };
            shapes::mark(canvas, color, (x, y), radius, theme.bold(2.2));
            y += radius + 21.0;
        }
        if self.info.wild && corner.symbol != Symbol::AllColors {
            shapes::cluster(canvas, &theme.all_colors, (x, y), 17.0, 0.14);
            y += 35.0;
        }
        if let Some(second) = self.second_color {
            let tile = Area::around((x, y + 5.0), 36.0, 36.0);
            canvas.rounded(tile, 9.0, Paint::edged(second.shade, Shade::WHITE, 2.5));
            shapes::mark(canvas, second, tile.centre(), 11.5, Paint::edged(Shade::WHITE, Shade::INK, 2.0));
            y += 44.0;
        }
        if !corner.tag.is_empty() {
            let pill = Area::around((x, y - 3.0), 44.0, 22.0);
            canvas.rounded(pill, 11.0, Paint::edged(Shade::INK, Shade::WHITE, 1.5));
            let size = canvas.size_to_fit(&corner.tag, 17.0, 36.0);
            canvas.text(&corner.tag, pill.centre(), FontWeight::Bold, size, Paint::plain(Shade::WHITE));
        }
    }

    /// Players must say the colour's name, and a name such as `lava` cannot be guessed from its shade.
    fn color_name(&self, canvas: &mut Canvas<'_>, name: &str) {
        let (name, centre) = (name.to_uppercase(), (canvas.card.centre().0, 25.0));
        let size = canvas.size_to_fit(&name, 11.0, 104.0);
        canvas.text(&name, centre, FontWeight::Bold, size, Paint::plain(self.theme.panel().for_text()));
    }
}

/// An index, no wider than `width`. One that could be read upside down is underlined.
fn number(canvas: &mut Canvas<'_>, index: &str, (x, y): Point, most: f32, width: f32, paint: Paint) {
    let size = canvas.size_to_fit(index, most, width);
    if index.contains(['6', '9']) && !index.ends_with('0') && index.chars().all(|it| "0689".contains(it)) {
        canvas.rounded(Area::around((x, y + size * 0.5), size * 0.5, size * 0.07), size * 0.035, paint);
    }
    canvas.heavy_text(index, (x, y), size, paint);
}
