//! Letters that the bundled font lacks, shaped in the user's fonts or the computer's.
//!
//! `usvg` could set them too, but it lays the glyphs of a Hindi syllable on one another.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Source, Stretch, Style};
use rustybuzz::ttf_parser::{Face, GlyphId, Tag};
use rustybuzz::{Direction, UnicodeBuffer, Variation};
use unicode_bidi::ParagraphBidiInfo;
use unicode_properties::{EmojiStatus, GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use crate::picture::{BUNDLED_FONTS, FontWeight, Pen, ShapedLine, Shaper, TextRun, UNITS_PER_EM};
use crate::text::{Problem, Result};

pub const MAX_FONT_BYTES: u64 = 64 << 20;

pub struct FontLibrary {
    /// The bundled fonts, and then the user's.
    given: Database,
    /// Those and the computer's, which are looked for only if a letter needs them.
    all: OnceCell<Database>,
    /// By letter with its marks, so that each is searched for once.
    fonts: RefCell<BTreeMap<(String, FontWeight), Option<ID>>>,
    lines: RefCell<BTreeMap<(String, FontWeight), Rc<ShapedLine>>>,
}

struct FontRun {
    font: ID,
    script: Script,
    text: String,
}

fn is_unseen(letter: char) -> bool {
    letter.is_whitespace()
        || letter.general_category() == GeneralCategory::Format
        || matches!(letter, '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}')
}

fn is_emoji(letter: &str) -> bool {
    use EmojiStatus::*;
    let is_shown_so = |it: char| {
        matches!(
            it.emoji_status(),
            EmojiPresentation
                | EmojiPresentationAndModifierBase
                | EmojiPresentationAndEmojiComponent
                | EmojiPresentationAndModifierAndEmojiComponent
        )
    };
    !letter.contains('\u{fe0e}') && (letter.contains('\u{fe0f}') || letter.chars().any(is_shown_so))
}

fn is_in_color(face: &Face<'_>) -> bool {
    let tables = face.tables();
    tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some() || tables.svg.is_some()
}

fn weight_number(weight: FontWeight) -> u16 {
    if weight == FontWeight::Bold { 750 } else { 450 }
}

impl Default for FontLibrary {
    fn default() -> Self {
        let mut given = Database::new();
        for bytes in BUNDLED_FONTS {
            given.load_font_source(Source::Binary(Arc::new(bytes)));
        }
        Self { given, all: OnceCell::new(), fonts: RefCell::default(), lines: RefCell::default() }
    }
}

impl FontLibrary {
    /// `name` is what messages call it.
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) -> Result<()> {
        let unreadable = |cause: String| {
            Problem::load(format!("{name} cannot be read as a font: {cause}"))
                .help("give a `.ttf` or `.otf` file")
        };
        Face::parse(&bytes, 0).map_err(|error| unreadable(error.to_string()))?;
        match self.given.load_font_source(Source::Binary(Arc::new(bytes))).is_empty() {
            true => Err(unreadable("it has no name".to_owned())),
            false => Ok(()),
        }
    }

    pub fn all(&self) -> &Database {
        self.all.get_or_init(|| {
            let mut all = self.given.clone();
            all.load_system_fonts();
            all
        })
    }

    /// Without the computer's, unless a letter has needed them.
    pub fn in_use(&self) -> &Database {
        self.all.get().unwrap_or(&self.given)
    }

    /// Whether the font has the letter and its marks, and if so whether it is in colour.
    fn coverage(&self, font: ID, letter: &str) -> Option<bool> {
        let check = |bytes: &[u8], index| {
            let face = Face::parse(bytes, index).ok()?;
            letter
                .chars()
                .all(|it| is_unseen(it) || face.glyph_index(it).is_some())
                .then(|| is_in_color(&face))
        };
        self.all().with_face_data(font, check).flatten()
    }

    /// The given fonts come first, and then plain sans-serif ones, as the bundled one is.
    fn font_for(&self, letter: &str, weight: FontWeight) -> Option<ID> {
        let search = || {
            let order = |(place, face): &(usize, &FaceInfo)| {
                let family = face.families.first().map_or("", |(name, _)| name);
                let source = if *place < BUNDLED_FONTS.len() {
                    0
                } else {
                    1 + usize::from(*place >= self.given.len())
                };
                let is_odd =
                    face.style != Style::Normal || face.stretch != Stretch::Normal || face.monospaced;
                let kind = (is_odd, !family.contains("Sans"), !family.starts_with("Noto"));
                (source, kind, face.weight.0.abs_diff(weight_number(weight)), family.to_owned())
            };
            let mut faces: Vec<(usize, &FaceInfo)> = self.all().faces().enumerate().collect();
            faces.sort_by_cached_key(order);
            let having =
                || faces.iter().filter_map(|(_, face)| Some((face.id, self.coverage(face.id, letter)?)));
            let fitting = having().find(|(_, is_in_color)| *is_in_color == is_emoji(letter));
            fitting.or_else(|| having().next()).map(|(font, _)| font)
        };
        *self.fonts.borrow_mut().entry((letter.to_owned(), weight)).or_insert_with(search)
    }

    /// Text of one direction, in the order in which it is read. Signs stay in the font of the letters before them.
    fn runs(&self, text: &str, weight: FontWeight, line: &mut ShapedLine) -> Vec<FontRun> {
        let mut runs: Vec<FontRun> = Vec::new();
        for letter in text.graphemes(true).filter(|it| !it.starts_with(['\u{202b}', '\u{202c}'])) {
            let script = letter.chars().next().map_or(Script::Common, |first| first.script());
            let is_sign = matches!(script, Script::Common | Script::Inherited) && !is_emoji(letter);
            let goes_on = |run: &&FontRun| {
                (is_sign || run.script == script && !is_emoji(letter))
                    && self.coverage(run.font, letter) == Some(false)
            };
            let found =
                runs.last().filter(goes_on).map(|run| run.font).or_else(|| self.font_for(letter, weight));
            if found.is_none() {
                let parts = letter.chars().filter(|&it| !is_unseen(it));
                let lacking: Vec<char> =
                    parts.clone().filter(|it| self.font_for(&it.to_string(), weight).is_none()).collect();
                line.missing.extend(if lacking.is_empty() { parts.collect() } else { lacking });
            }
            let Some(font) = found.or_else(|| self.font_for(" ", weight)) else { continue };
            match runs.last_mut().filter(|run| run.font == font && (is_sign || run.script == script)) {
                Some(run) => run.text += letter,
                None => runs.push(FontRun { font, script, text: letter.to_owned() }),
            }
        }
        runs
    }

    fn draw(
        &self,
        run: FontRun,
        direction: Direction,
        weight: FontWeight,
        line: &mut ShapedLine,
        pen: &mut Pen,
    ) {
        let family =
            self.all().face(run.font).and_then(|it| it.families.first()).map(|(name, _)| name.clone());
        self.all().with_face_data(run.font, |bytes, index| {
            let Some(mut face) = rustybuzz::Face::from_slice(bytes, index) else { return };
            // A variable font's own default may be its thinnest.
            face.set_variations(&[Variation {
                tag: Tag::from_bytes(b"wght"),
                value: weight_number(weight).into(),
            }]);
            let mut buffer = UnicodeBuffer::new();
            buffer.push_str(&run.text);
            buffer.set_direction(direction);
            let (glyphs, is_picture, left) =
                (rustybuzz::shape(&face, &[], buffer), is_in_color(&face), line.width);
            pen.scale = UNITS_PER_EM / face.units_per_em() as f32;
            for (glyph, at) in glyphs.glyph_infos().iter().zip(glyphs.glyph_positions()) {
                pen.origin = (line.width + at.x_offset as f32 * pen.scale, at.y_offset as f32 * pen.scale);
                if !is_picture {
                    face.outline_glyph(GlyphId(glyph.glyph_id as u16), pen);
                }
                line.width += at.x_advance as f32 * pen.scale;
            }
            line.runs.push(TextRun { left, family: family.unwrap_or_default(), text: run.text, is_picture });
        });
    }
}

impl Shaper for FontLibrary {
    fn shape(&self, text: &str, weight: FontWeight) -> Rc<ShapedLine> {
        let shape = || {
            let (mut line, mut pen) = (ShapedLine::default(), Pen::default());
            let (levels, parts) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
            for part in parts {
                let mut runs = self.runs(&text[part.clone()], weight, &mut line);
                let direction =
                    if levels[part.start].is_rtl() { Direction::RightToLeft } else { Direction::LeftToRight };
                if direction == Direction::RightToLeft {
                    runs.reverse();
                }
                runs.into_iter().for_each(|run| self.draw(run, direction, weight, &mut line, &mut pen));
            }
            Rc::new(ShapedLine { outline: pen.path, ..line })
        };
        Rc::clone(self.lines.borrow_mut().entry((text.to_owned(), weight)).or_insert_with(shape))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shaped(font: &str, text: &str, weight: FontWeight) -> Rc<ShapedLine> {
        let path = format!("{}/tests/cli/print/fonts/{font}.ttf", env!("CARGO_MANIFEST_DIR"));
        let mut library = FontLibrary::default();
        library.add(font, std::fs::read(path).unwrap()).unwrap();
        library.shape(text, weight)
    }

    #[test]
    fn each_glyph_of_a_hindi_syllable_has_its_own_room() {
        // HarfBuzz gives these advances, in thousandths of an em.
        let advances = [259.0, 818.0, 678.0, 259.0, 577.0, 259.0];
        let line = shaped("devanagari", "खिलाड़ी", FontWeight::Regular);
        assert_eq!(line.width, advances.iter().sum::<f32>() * UNITS_PER_EM / 1000.0);
    }

    #[test]
    fn a_hebrew_sentence_ends_on_the_left_and_its_number_is_not_turned() {
        let line = shaped("hebrew", "עצור 12.", FontWeight::Regular);
        assert_eq!(line.runs.iter().map(|run| run.text.trim()).collect::<Vec<_>>(), [".", "12", "עצור"]);
    }

    #[test]
    fn joined_emoji_are_one_picture() {
        let [joined, single] = ["👩\u{200d}🚀", "🚀"].map(|it| shaped("emoji", it, FontWeight::Regular));
        assert!(joined.runs[0].is_picture && joined.missing.is_empty());
        assert_eq!(joined.width, single.width);
    }

    #[test]
    fn a_variable_font_has_the_weight_of_the_text() {
        // The bar is 10 + (weight - 100) thousandths wide.
        for (weight, step) in [(FontWeight::Regular, "l720 0"), (FontWeight::Bold, "l1320 0")] {
            let outline = &shaped("bars", "丨", weight).outline;
            assert!(outline.contains(step), "{outline}");
        }
    }
}
