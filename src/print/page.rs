//! A page: an SVG of its own lines and words, and the cards that lie on it.

use std::collections::BTreeSet;

use super::{Image, Size};
use crate::picture::{FONT_FAMILY, FontWeight, Fonts, UNITS_PER_EM, escaped};

pub const INK: &str = "#1c1b29";
pub const FAINT: &str = "#6b6a78";
pub const HAIRLINE: &str = "#c4c3cc";

/// All lengths are in millimetres, from the top left corner.
pub struct Page {
    pub size: Size,
    /// Drawn in this order, and then the SVG over them.
    pub cards: Vec<Placed>,
    /// The letters on it that no font has.
    pub missing: BTreeSet<char>,
    pub(super) body: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placed {
    pub image: Image,
    pub centre: (f32, f32),
    /// Clockwise, in degrees.
    pub turn: f32,
    pub scale: f32,
    /// How much of the drawing shows beyond the cut.
    pub bleed: f32,
}

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub weight: FontWeight,
    pub size: f32,
    pub color: &'static str,
}

impl Page {
    pub(super) fn new(size: Size) -> Self {
        Self { size, cards: Vec::new(), missing: BTreeSet::new(), body: String::new() }
    }

    pub fn svg(&self) -> String {
        let Size { width, height } = self.size;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">{}</svg>"#,
            self.body
        )
    }

    /// From the left end of the baseline.
    pub(super) fn text(
        &mut self,
        fonts: &Fonts,
        text: &str,
        (x, y): (f32, f32),
        TextStyle { weight, size, color }: TextStyle,
    ) {
        if let Some(line) = fonts.shaped(text, weight) {
            self.missing.extend(&line.missing);
            let (scale, outline) = (size / UNITS_PER_EM, &line.outline);
            self.body += &format!(
                r#"<path transform="translate({x:.2} {y:.2}) scale({scale})" fill="{color}" d="{outline}"/>"#
            );
            self.body += &line.text_svg((x, y), size, true);
            return;
        }
        let weight = if weight == FontWeight::Bold { 700 } else { 400 };
        self.body += &format!(
            r#"<text x="{x:.2}" y="{y:.2}" font-family="{FONT_FAMILY}, sans-serif" font-weight="{weight}" font-size="{size}" fill="{color}">{}</text>"#,
            escaped(text)
        );
    }

    pub(super) fn line(&mut self, (x1, y1): (f32, f32), (x2, y2): (f32, f32), color: &str, width: f32) {
        self.body += &format!(
            r#"<path d="M{x1:.3} {y1:.3}L{x2:.3} {y2:.3}" fill="none" stroke="{color}" stroke-width="{width}"/>"#
        );
    }

    pub(super) fn frame(&mut self, (x, y): (f32, f32), Size { width, height }: Size) {
        let (x, y) = (x - width / 2.0, y - height / 2.0);
        self.body += &format!(
            r#"<rect x="{x:.3}" y="{y:.3}" width="{width:.3}" height="{height:.3}" fill="none" stroke="{HAIRLINE}" stroke-width="0.1"/>"#
        );
    }
}

/// The start of a text that fits on one line.
pub fn first_line(fonts: &Fonts, text: &str, style: TextStyle, width: f32) -> String {
    match fonts.wrap(text, style.weight, style.size, width - style.size).as_slice() {
        [] => String::new(),
        [whole] => whole.clone(),
        [first, ..] => format!("{first}…"),
    }
}
