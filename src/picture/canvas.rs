//! Writing SVG. A card of any size is at least 250 units wide and 350 high.

use std::collections::BTreeSet;
use std::fmt::{self, Display, Write};

use unicode_normalization::UnicodeNormalization;

use super::fonts::{CAP_HEIGHT, FONT_FAMILY};
use super::outline::UNITS_PER_EM;
use super::{Drawing, FontWeight, Fonts, Lettering, Style};
use crate::deck::Shade;
use crate::files::raster::Orientation;

const MIN_WIDTH: f32 = 250.0;
const MIN_HEIGHT: f32 = 350.0;

pub type Point = (f32, f32);

/// Text for an element or an attribute, with its accents composed.
pub fn escaped(text: &str) -> String {
    let is_barred = |letter: char| matches!(letter, '\0'..='\x08' | '\x0b' | '\x0c' | '\x0e'..='\x1f' | '\u{fffe}' | '\u{ffff}');
    let allowed: String =
        text.nfc().map(|letter| if is_barred(letter) { '\u{fffd}' } else { letter }).collect();
    html_escape::encode_quoted_attribute(&allowed).into_owned()
}

/// A number without needless digits.
pub fn short(number: f32) -> f32 {
    (number * 100.0).round() / 100.0
}

#[derive(Clone, Copy)]
pub struct Area {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn around((x, y): Point, width: f32, height: f32) -> Self {
        Self { left: x - width / 2.0, top: y - height / 2.0, width, height }
    }

    pub fn inset(self, margin: f32) -> Self {
        Self::around(self.centre(), self.width - 2.0 * margin, self.height - 2.0 * margin)
    }

    /// The largest area in its middle whose width over its height is `aspect`.
    pub fn fitting(self, aspect: f32) -> Self {
        let width = self.width.min(self.height * aspect);
        Self::around(self.centre(), width, width / aspect)
    }

    /// The least area around it whose width over its height is `aspect`.
    pub fn covered(self, aspect: f32) -> Self {
        let width = self.width.max(self.height * aspect);
        Self::around(self.centre(), width, width / aspect)
    }

    pub fn centre(self) -> Point {
        self.at(0.5, 0.5)
    }

    /// The point at these shares of its width and height.
    pub fn at(self, across: f32, down: f32) -> Point {
        (self.left + across * self.width, self.top + down * self.height)
    }

    pub fn bottom(self) -> f32 {
        self.top + self.height
    }
}

/// As the attributes of an element.
impl Display for Area {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y, width, height] = [self.left, self.top, self.width, self.height].map(short);
        write!(out, r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
    }
}

/// A fill, and perhaps an edge that lies outside it.
#[derive(Clone, Copy)]
pub struct Paint {
    pub fill: Shade,
    pub edge: Option<(Shade, f32)>,
}

impl Paint {
    pub fn plain(fill: Shade) -> Self {
        Self { fill, edge: None }
    }

    pub fn edged(fill: Shade, edge: Shade, width: f32) -> Self {
        Self { fill, edge: Some((edge, width)) }
    }

    /// The attributes of the edge, which is drawn first, in an element that is scaled by `scale`.
    fn of_edge(self, scale: f32) -> Option<String> {
        let (shade, width) = self.edge?;
        let width = short(2.0 * width / scale);
        Some(format!(r#"fill="{shade}" stroke="{shade}" stroke-width="{width}" stroke-linejoin="round""#))
    }
}

pub struct Canvas<'a> {
    pub fonts: &'a Fonts,
    pub style: Style,
    /// The card as it is cut.
    pub card: Area,
    pub is_cut_short: bool,
    body: String,
    missing: BTreeSet<char>,
}

impl<'a> Canvas<'a> {
    pub fn new(fonts: &'a Fonts, style: Style) -> Self {
        let per_mm = (MIN_WIDTH / style.width_mm).max(MIN_HEIGHT / style.height_mm);
        let card =
            Area { left: 0.0, top: 0.0, width: style.width_mm * per_mm, height: style.height_mm * per_mm };
        Self { fonts, style, card, is_cut_short: false, body: String::new(), missing: BTreeSet::new() }
    }

    pub fn with_bleed(&self) -> Area {
        self.card.inset(-self.style.bleed_mm * self.card.width / self.style.width_mm)
    }

    pub fn fill(&mut self, shade: Shade) {
        let whole = self.with_bleed();
        _ = write!(self.body, r#"<rect {whole} fill="{shade}"/>"#);
    }

    pub fn rounded(&mut self, area: Area, radius: f32, paint: Paint) {
        if let Some((shade, width)) = paint.edge {
            self.rounded(area.inset(-width), radius + width, Paint::plain(shade));
        }
        _ = write!(self.body, r#"<rect {area} rx="{}" fill="{}"/>"#, short(radius), paint.fill);
    }

    /// A path whose origin is put at a point, scaled.
    pub fn path(&mut self, data: &str, at: Point, scale: f32, paint: Paint) {
        self.edge(data, at, scale, paint);
        if paint.edge.is_none_or(|(edge, _)| edge != paint.fill) {
            self.placed(data, at, scale, &format!(r#"fill="{}""#, paint.fill));
        }
    }

    fn edge(&mut self, data: &str, at: Point, scale: f32, paint: Paint) {
        if let Some(edge) = paint.of_edge(scale) {
            self.placed(data, at, scale, &edge);
        }
    }

    fn placed(&mut self, data: &str, (x, y): Point, scale: f32, attributes: &str) {
        let (x, y) = (short(x), short(y));
        _ = write!(
            self.body,
            r#"<path transform="translate({x} {y}) scale({scale:.5})" {attributes} d="{data}"/>"#
        );
    }

    pub fn image(&mut self, data_url: &str, area: Area, is_pixelated: bool) {
        // Browsers and `usvg` use different keywords for unsmoothed scaling, so both are given.
        let (outer, inner) = if is_pixelated { ("optimizeSpeed", "pixelated") } else { ("auto", "auto") };
        _ = write!(
            self.body,
            r#"<g image-rendering="{outer}"><image {area} image-rendering="{inner}" href="{data_url}"/></g>"#
        );
    }

    /// Fills the area with an image that `draw` draws as it is stored, in the area that it is given.
    pub fn upright(&mut self, orientation: Orientation, area: Area, draw: impl FnOnce(&mut Self, Area)) {
        if orientation == Orientation::UPRIGHT {
            return draw(self, area);
        }
        let ([a, b, c, d], (x, y)) = (orientation.matrix(), area.centre());
        _ = write!(self.body, r#"<g transform="matrix({a} {b} {c} {d} {} {})">"#, short(x), short(y));
        let (width, height) = orientation.turn((area.width, area.height));
        draw(self, Area::around((0.0, 0.0), width, height));
        self.body += "</g>";
    }

    /// Rotates what `draw` draws about a point.
    pub fn turned(&mut self, degrees: f32, (x, y): Point, draw: impl FnOnce(&mut Self)) {
        _ = write!(self.body, r#"<g transform="rotate({degrees} {} {})">"#, short(x), short(y));
        draw(self);
        self.body += "</g>";
    }

    /// Draws text as paths, for ornament that a search of the page should not find.
    pub fn as_outlines(&mut self, draw: impl FnOnce(&mut Self)) {
        let lettering = std::mem::replace(&mut self.style.lettering, Lettering::Outlines);
        draw(self);
        self.style.lettering = lettering;
    }

    /// The largest size, up to `most`, at which bold text is no wider than `width`.
    pub fn size_to_fit(&self, text: &str, most: f32, width: f32) -> f32 {
        most.min(width / self.fonts.width(text, FontWeight::Bold, 1.0))
    }

    /// Bold text that is fatter and rounder than the font has it.
    pub fn heavy_text(&mut self, text: &str, centre: Point, size: f32, paint: Paint) {
        let gain = size * 0.016;
        if let Some((edge, width)) = paint.edge {
            self.as_outlines(|canvas| {
                canvas.text(text, centre, FontWeight::Bold, size, Paint::edged(edge, edge, width + gain))
            });
        }
        self.text(text, centre, FontWeight::Bold, size, Paint::edged(paint.fill, paint.fill, gain));
    }

    /// One line, with the middle of its capitals at the point.
    pub fn text(&mut self, text: &str, (x, y): Point, weight: FontWeight, size: f32, paint: Paint) {
        let baseline = y + size * CAP_HEIGHT / 2.0;
        let (start, scale) =
            ((x - self.fonts.width(text, weight, size) / 2.0, baseline), size / UNITS_PER_EM);
        if let Some(line) = self.fonts.shaped(text, weight) {
            self.missing.extend(&line.missing);
            self.path(&line.outline, start, scale, paint);
            self.body += &line.text_svg(start, size, self.style.lettering == Lettering::Text);
            return;
        }
        match (self.fonts.outline(text, weight), self.style.lettering) {
            (Some(outline), Lettering::Outlines) => return self.path(&outline, start, scale, paint),
            // As a path, so that a search of the page finds the text once.
            (Some(outline), Lettering::Text) => self.edge(&outline, start, scale, paint),
            (None, _) => {
                if let Some(edge) = paint.of_edge(1.0) {
                    self.real_text(text, (x, baseline), weight, size, &edge);
                }
            }
        }
        self.real_text(text, (x, baseline), weight, size, &format!(r#"fill="{}""#, paint.fill));
    }

    fn real_text(&mut self, text: &str, (x, y): Point, weight: FontWeight, size: f32, attributes: &str) {
        let [x, y, size] = [x, y, size].map(short);
        let weight = if weight == FontWeight::Bold { 700 } else { 400 };
        _ = write!(
            self.body,
            r#"<text x="{x}" y="{y}" text-anchor="middle" font-family="{FONT_FAMILY}, sans-serif" font-weight="{weight}" font-size="{size}" {attributes}>{}</text>"#,
            escaped(text)
        );
    }

    pub fn note_letters(&mut self, text: &str) {
        self.missing.extend(self.fonts.missing(text));
    }

    /// `label` is what a screen reader says.
    pub fn finish(self, label: &str) -> Drawing {
        let Style { width_mm, height_mm, bleed_mm, .. } = self.style;
        let [width, height] = [width_mm, height_mm].map(|side| short(side + 2.0 * bleed_mm));
        let whole = self.with_bleed();
        let view = [whole.left, whole.top, whole.width, whole.height].map(|number| short(number).to_string());
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="{}" role="img" aria-label="{}">{}</svg>"#,
            view.join(" "),
            escaped(label),
            self.body
        );
        Drawing { svg, missing: self.missing, is_cut_short: self.is_cut_short }
    }
}
