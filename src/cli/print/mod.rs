//! `wildcraft print`.

mod args;
mod destination;
mod effort;
mod job;
mod pdf;
mod pictures;
mod renderer;
mod shaper;

use std::rc::Rc;

pub use self::args::PrintArgs;
use self::args::PrintFormat;
use self::destination::Destination;
use self::job::{PrintRun, some_of};
use self::shaper::{FontLibrary, MAX_FONT_BYTES};
use crate::cli::args::{deck_argument, finder, load_argument};
use crate::cli::terminal::{note, survive_closed_stdout, warn};
use crate::deck::{DeckSpec, Rulebook};
use crate::files::{self, Disk, Output};
use crate::picture::{Fonts, Pictures};
use crate::print::{self, CARD_LIST, CardListForm, Lacking, Layout, Piece, Size};
use crate::text::{Problem, Result, count, listed, one_line};

pub fn print(args: &PrintArgs) -> Result<()> {
    survive_closed_stdout();
    let rules = load_argument(&args.deck)?;
    let target = Destination::of(args, &rules)?;
    let idle = args.unused_flags(target.format);
    if !idle.is_empty() {
        warn(format!("this format has no use for {}", listed(idle, "or")));
    }
    let layout = if target.format == PrintFormat::Pdf { args.layout } else { Layout::Duplex };
    let usual_size = if layout.is_for_blanks() { "uno" } else { "poker" };
    let card = layout.drawn(Size::of_card(args.size.as_deref().unwrap_or(usual_size))?);
    rules.looks.guessed.iter().for_each(|question| warn(question.message()));
    let mut library = FontLibrary::default();
    for path in &args.font {
        library.add(&files::shown(path), files::read_regular_bytes(&Disk, path, MAX_FONT_BYTES)?)?;
    }
    // A picture's own text may name any font.
    if Pictures::of(&rules).have_text() {
        library.all();
    }
    let library = Rc::new(library);
    let fonts = Fonts::with(Rc::clone(&library) as _);
    let job = PrintRun { args, pieces: chosen(args, &rules)?, rules, card, fonts, library, target };
    match job.target.format {
        PrintFormat::Pdf => pdf::write(&job),
        PrintFormat::Png | PrintFormat::Svg => pictures::write_each(&job),
        PrintFormat::Tts => pictures::write_for_tabletop(&job),
        PrintFormat::Csv => {
            let list = |form| print::card_list(&job.rules, &job.pieces, form);
            let unsealed = list(CardListForm::Release2)?;
            let output = Output::check_against(&Disk, &job.target.file, &CARD_LIST, Some(&unsealed))?;
            let form = if output.is_a_file() { CardListForm::Sealed } else { CardListForm::Unsealed };
            output.write(&Disk, &list(form)?)?;
            job.report(&output, format!("a row for each of {}.", job.cards()));
            Ok(())
        }
    }
}

fn chosen(args: &PrintArgs, rules: &Rulebook) -> Result<Vec<Piece>> {
    let deck = print::all_cards(rules.catalog(), args.seed);
    if !args.only.is_empty() {
        return print::cards_named(rules, &deck, &args.only);
    }
    let parent = rules
        .spec
        .parent()
        .filter(|_| rules.spec.is_variant())
        .map(|it| it.to_string())
        .or_else(|| rules.extended());
    let owned = &match (&args.not_in, parent) {
        (Some(owned), _) => owned.clone(),
        (None, Some(parent)) if args.new => parent,
        (None, None) if args.new => {
            return Err(Problem::illegal("this deck is no variant of another, so all of it is new")
                .help("`--not-in DECK` names the deck that you have"));
        }
        (None, parent) => {
            parent.into_iter().for_each(|parent| offer_the_new(&parent, rules, &deck));
            return Ok(deck);
        }
    };
    let lacking = lacking_in(owned, rules, &deck)?;
    lacking.to_take_out.iter().for_each(note);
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

fn lacking_in(owned: &str, rules: &Rulebook, deck: &[Piece]) -> Result<Lacking> {
    let load = |spec: &DeckSpec| Rulebook::load(&spec.untranslated(), &mut finder(), false);
    Ok(print::cards_lacking_in(&load(&deck_argument(owned)?)?, &load(&rules.spec)?, deck))
}

fn offer_the_new(parent: &str, rules: &Rulebook, deck: &[Piece]) {
    let new = lacking_in(parent, rules, deck).map_or(0, |lacking| lacking.pieces.len());
    if (1..deck.len()).contains(&new) {
        note(format!(
            "If you have {}, `--new` prints only what is new: {}.",
            one_line(parent),
            count(new, "card")
        ));
    }
}
