//! What is to be printed, and its drawings.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::args::PrintArgs;
use super::destination::Destination;
use super::shaper::FontLibrary;
use crate::cli::terminal::{note, say, warn};
use crate::deck::Rulebook;
use crate::files::{self, Output};
use crate::picture::{Drawing, Fonts, Lettering, Painter, Style};
use crate::print::{self, Image, Piece, Size};
use crate::text::{Result, count, listed, one_line};

/// The most names or letters that a message lists.
const MAX_LISTED: usize = 12;

pub struct PrintRun<'a> {
    pub args: &'a PrintArgs,
    pub rules: Rulebook,
    pub pieces: Vec<Piece>,
    pub card: Size,
    pub fonts: Fonts,
    pub library: Rc<FontLibrary>,
    pub target: Destination,
}

pub fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(MAX_LISTED);
    one_line(&listed(names.take(MAX_LISTED).chain((more > 0).then(|| format!("{more} more"))), "and"))
}

impl PrintRun<'_> {
    pub fn cards(&self) -> String {
        count(self.pieces.len(), "card")
    }

    /// Whoever names some cards wants only those.
    pub fn sides(&self) -> Vec<[Image; 2]> {
        print::sides_of(&self.pieces, if self.args.only.is_empty() { self.rules.reference_cards } else { 0 })
    }

    /// Tells of every letter that cannot be drawn, among them those in `missing`.
    pub fn draw(
        &self,
        images: impl Iterator<Item = Image>,
        bleed_mm: f32,
        lettering: Lettering,
        mut missing: BTreeSet<char>,
    ) -> Result<BTreeMap<Image, Drawing>> {
        let Size { width, height } = self.card;
        let style =
            Style { width_mm: width, height_mm: height, bleed_mm, saves_ink: self.args.save_ink, lettering };
        let drawings = print::drawings(&Painter::new(&self.rules, &self.fonts, style), images)?;
        missing.extend(drawings.values().flat_map(|drawing| &drawing.missing));
        if !missing.is_empty() {
            let letters =
                some_of(missing.iter().map(|&letter| format!("{letter} (U+{:04X})", u32::from(letter))));
            warn(format!(
                "no font on this computer has {letters}; install one, or name one that does with `--font FILE`"
            ));
        }
        let name_if_cut = |(image, drawing): (&Image, &Drawing)| match image {
            Image::Face(face) if drawing.is_cut_short => Some(self.rules.catalog().face(*face).name.clone()),
            _ => None,
        };
        if drawings.get(&Image::Reference).is_some_and(|drawing| drawing.is_cut_short) {
            warn(
                "the words do not all fit on the reference card; give it shorter ones with `reference_text`",
            );
        }
        let cut: Vec<String> = drawings.iter().filter_map(name_if_cut).collect();
        if !cut.is_empty() {
            let names = some_of(cut.into_iter());
            warn(format!("the words do not all fit on {names}; shorten `text`, and put the rest in `rules`"));
        }
        Ok(drawings)
    }

    /// Not into a pipe, which could be the one that the file itself has gone to.
    pub fn report(&self, output: &Output, what: String) {
        let told = format!("Wrote {}: {what}", one_line(&files::shown(&self.target.file)));
        if output.is_a_file() { say(told) } else { note(told) }
    }
}
