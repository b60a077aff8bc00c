//! Lines of text: how wide they are, where they break, and their outlines.
//!
//! The bundled font needs no shaping. Any other letter goes to a [`Shaper`], or is left to the browser.

use std::collections::BTreeSet;
use std::rc::Rc;

use ttf_parser::Face;
use unicode_bidi::{Direction, get_base_direction};
use unicode_linebreak::linebreaks;
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::canvas::{escaped, short};
use super::outline::{Pen, UNITS_PER_EM};

pub const FONT_FAMILY: &str = "Manrope";
/// Of the bundled font: the height of a capital as a share of its size.
pub(super) const CAP_HEIGHT: f32 = 0.72;
/// In the order of [`FontWeight`].
pub const BUNDLED_FONTS: [&[u8]; 2] =
    [include_bytes!("fonts/Manrope-Medium.ttf"), include_bytes!("fonts/Manrope-ExtraBold.ttf")];
/// It starts each line of a paragraph that runs from the right.
pub const RIGHT_TO_LEFT: char = '\u{202b}';

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FontWeight {
    Regular,
    Bold,
}

/// A line as it is drawn, from the left end of its baseline, in [`UNITS_PER_EM`].
#[derive(Default)]
pub struct ShapedLine {
    pub width: f32,
    pub outline: String,
    pub runs: Vec<TextRun>,
    /// The letters that no font has.
    pub missing: BTreeSet<char>,
}

/// A part of a line in one font and direction.
pub struct TextRun {
    pub left: f32,
    pub family: String,
    pub text: String,
    /// It is in colour, as emoji are, and so is no part of the outline.
    pub is_picture: bool,
}

pub trait Shaper {
    fn shape(&self, text: &str, weight: FontWeight) -> Rc<ShapedLine>;
}

pub struct Fonts {
    bundled: [Face<'static>; 2],
    shaper: Option<Rc<dyn Shaper>>,
}

impl Default for Fonts {
    fn default() -> Self {
        let parsed = |bytes| Face::parse(bytes, 0).expect("the bundled fonts are sound");
        Self { bundled: BUNDLED_FONTS.map(parsed), shaper: None }
    }
}

impl Fonts {
    pub fn with(shaper: Rc<dyn Shaper>) -> Self {
        Self { shaper: Some(shaper), ..Self::default() }
    }

    /// `None` if a letter is not bundled.
    fn bundled_width(&self, text: &str, weight: FontWeight) -> Option<f32> {
        let face = &self.bundled[weight as usize];
        text.nfc().map(|letter| face.glyph_hor_advance(face.glyph_index(letter)?).map(f32::from)).sum()
    }

    /// `None` for a line that the bundled font can set, or that a browser must.
    pub fn shaped(&self, text: &str, weight: FontWeight) -> Option<Rc<ShapedLine>> {
        let shaper = self.shaper.as_ref().filter(|_| self.bundled_width(text, weight).is_none())?;
        Some(shaper.shape(&text.nfc().collect::<String>(), weight))
    }

    pub fn missing(&self, text: &str) -> BTreeSet<char> {
        let of_line = |line| self.shaped(line, FontWeight::Regular).map(|it| it.missing.clone());
        text.lines().filter_map(of_line).flatten().collect()
    }

    pub fn width(&self, text: &str, weight: FontWeight, size: f32) -> f32 {
        // A browser will find some font for the others.
        let guess = |letter: &str| {
            self.bundled_width(letter, weight).unwrap_or(letter.width() as f32 * 0.6 * UNITS_PER_EM)
        };
        let exact = self.bundled_width(text, weight).or_else(|| Some(self.shaped(text, weight)?.width));
        exact.unwrap_or_else(|| text.graphemes(true).map(guess).sum()) / UNITS_PER_EM * size
    }

    /// Lines no wider than `width`, broken where Unicode allows. A word is broken only if it is too long
    /// for a line of its own.
    pub fn wrap(&self, text: &str, weight: FontWeight, size: f32, width: f32) -> Vec<String> {
        let width_of = |text: &str| self.width(text, weight, size);
        text.lines().flat_map(|paragraph| wrap_paragraph(paragraph, width, width_of)).collect()
    }

    /// Path data from the left end of the baseline; `None` if a letter is not bundled.
    pub(super) fn outline(&self, text: &str, weight: FontWeight) -> Option<String> {
        let (face, mut pen) = (&self.bundled[weight as usize], Pen::default());
        pen.scale = 1.0;
        for letter in text.nfc() {
            let glyph = face.glyph_index(letter)?;
            face.outline_glyph(glyph, &mut pen);
            pen.origin.0 += f32::from(face.glyph_hor_advance(glyph)?);
        }
        Some(pen.path)
    }
}

impl ShapedLine {
    /// What lies over its outline: its emoji, and with `is_searchable` its other letters, unseen.
    pub fn text_svg(&self, (x, y): (f32, f32), size: f32, is_searchable: bool) -> String {
        let element = |run: &TextRun| {
            let (x, y) = (short(x + run.left / UNITS_PER_EM * size), short(y));
            let (family, text) = (escaped(&run.family.replace(['\'', '\\'], "")), escaped(&run.text));
            let fill = if run.is_picture { "#000" } else { "none" };
            format!(
                r#"<text x="{x}" y="{y}" font-family="'{family}'" font-size="{size}" fill="{fill}">{text}</text>"#
            )
        };
        self.runs.iter().filter(|run| run.is_picture || is_searchable).map(element).collect()
    }
}

fn wrap_paragraph(paragraph: &str, width: f32, width_of: impl Fn(&str) -> f32) -> Vec<String> {
    let words: Vec<&str> = paragraph.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
    let text: String = words.join(" ").nfc().collect();
    let (mut lines, mut used, mut start) = (Vec::<String>::new(), 0.0, 0);
    // The margin is for rounding, in a word that only just fits.
    let fits = |needed: f32| needed <= width * 1.0001;
    for (end, _) in linebreaks(&text) {
        let piece = &text[std::mem::replace(&mut start, end)..end];
        let whole = width_of(piece.trim_end());
        if lines.is_empty() || used > 0.0 && used + whole > width {
            lines.push(String::new());
            used = 0.0;
        }
        for part in if fits(whole) { vec![piece] } else { piece.graphemes(true).collect() } {
            if used > 0.0 && part != " " && !fits(used + width_of(part.trim_end())) {
                lines.push(String::new());
                used = 0.0;
            }
            used += width_of(part);
            lines.last_mut().into_iter().for_each(|line| *line += part);
        }
    }
    // Each line is drawn alone and from the left, so it has to carry its paragraph's direction.
    let is_from_the_right = get_base_direction(text.as_str()) == Direction::Rtl;
    let marked = |line: &String| match is_from_the_right {
        true => format!("{RIGHT_TO_LEFT}{}\u{202c}", line.trim_end()),
        false => line.trim_end().to_owned(),
    };
    lines.iter().map(marked).collect()
}
