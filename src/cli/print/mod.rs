//! `wildcraft print`.

mod args;
mod pdf;
mod pictures;
mod renderer;
mod target;

use std::collections::{BTreeMap, BTreeSet};

pub use self::args::PrintArgs;
use self::args::PrintFormat;
use self::renderer::Renderer;
use self::target::Target;
use super::browse::{deck_argument, finder};
use super::output::{note, outlast_the_reader, say};
use crate::deck::Rulebook;
use crate::files::{self, Disk, Output};
use crate::picture::{Drawing, Fonts, Lettering, MAX_FONT_BYTES, Painter, Style};
use crate::print::{self, CARD_LIST, Image, Piece, Size};
use crate::session::load_rules;
use crate::text::{Problem, Result, count, listed, one_line};

/// The most names or letters that a message lists.
const MAX_LISTED: usize = 12;

/// What is to be printed, in whatever form.
struct Job<'a> {
    args: &'a PrintArgs,
    rules: Rulebook,
    pieces: Vec<Piece>,
    card: Size,
    fonts: Fonts,
    target: Target,
}

pub fn print(args: &PrintArgs) -> Result<()> {
    outlast_the_reader();
    let rules = load(&args.deck)?;
    let target = Target::of(args, &rules)?;
    let idle = args.idle_flags(target.format);
    if !idle.is_empty() {
        note(format!("warning: this format has no use for {}", listed(idle, "or")));
    }
    let card = Size::of_card(&args.size)?;
    let mut fonts = Fonts::default();
    for path in &args.font {
        fonts.add(&files::shown(path), files::read_regular_bytes(&Disk, path, MAX_FONT_BYTES)?)?;
    }
    let job = Job { args, pieces: chosen(args, &rules)?, rules, card, fonts, target };
    match job.target.format {
        PrintFormat::Pdf => pdf::write(&job),
        PrintFormat::Png | PrintFormat::Svg => pictures::write_each(&job),
        PrintFormat::Tts => pictures::write_for_tabletop(&job),
        PrintFormat::Csv => {
            let list = |is_sealed| print::card_list(&job.rules, &job.pieces, is_sealed);
            let output = Output::check_against(&Disk, &job.target.file, &CARD_LIST, Some(&list(false)?))?;
            output.write(&Disk, &list(output.is_a_file())?)?;
            job.report(&output, format!("a row for each of {}.", job.cards()));
            Ok(())
        }
    }
}

fn load(deck: &str) -> Result<Rulebook> {
    load_rules(&deck_argument(deck)?, &mut finder(), false)
}

fn chosen(args: &PrintArgs, rules: &Rulebook) -> Result<Vec<Piece>> {
    let deck = print::all_cards(rules.catalog(), args.seed);
    if !args.only.is_empty() {
        return print::cards_named(rules, &deck, &args.only);
    }
    let Some(owned) = &args.not_in else { return Ok(deck) };
    let lacking = print::cards_lacking_in(&load(owned)?, rules, &deck);
    if lacking.pieces.is_empty() {
        return Err(Problem::illegal(format!(
            "`{owned}` has every card of this deck, so there is none to print"
        ))
        .help("`wildcraft show DECK` gives the rules to play them by"));
    }
    if !lacking.reworded.is_empty() {
        let names = some_of(lacking.reworded.iter().map(|&face| rules.catalog().face(face).name.clone()));
        note(format!(
            "These read differently in {}, so new ones take their place: {names}.",
            one_line(owned)
        ));
    }
    Ok(lacking.pieces)
}

fn some_of(names: impl ExactSizeIterator<Item = String>) -> String {
    let more = names.len().saturating_sub(MAX_LISTED);
    one_line(&listed(names.take(MAX_LISTED).chain((more > 0).then(|| format!("{more} more"))), "and"))
}

impl Job<'_> {
    fn cards(&self) -> String {
        count(self.pieces.len(), "card")
    }

    /// Tells of every letter that cannot be drawn, among them those in `missing`.
    fn draw(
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
            note(format!("warning: no font has {letters}; name one that does with `--font FILE`"));
        }
        let name_if_cut = |(image, drawing): (&Image, &Drawing)| match image {
            Image::Face(face) if drawing.is_cut_short => Some(self.rules.catalog().face(*face).name.clone()),
            _ => None,
        };
        let cut: Vec<String> = drawings.iter().filter_map(name_if_cut).collect();
        if !cut.is_empty() {
            let names = some_of(cut.into_iter());
            note(format!(
                "warning: the words do not all fit on {names}; shorten `text`, and put the rest in `rules`"
            ));
        }
        Ok(drawings)
    }

    fn renderer(&self) -> Renderer {
        Renderer::new(&self.fonts)
    }

    /// Not into a pipe, which could be the one that the file itself has gone to.
    fn report(&self, output: &Output, what: String) {
        let told = format!("Wrote {}: {what}", one_line(&files::shown(&self.target.file)));
        if output.is_a_file() { say(told) } else { note(told) }
    }
}
