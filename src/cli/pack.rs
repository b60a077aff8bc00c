//! `wildcraft pack`.

use std::path::PathBuf;

use super::args::PackArgs;
use super::browse::{deck_argument, finder};
use super::output::{outlast_the_reader, say};
use crate::deck::Rulebook;
use crate::deck::{PACK, PACK_ENDING, Pack, is_named_like_a_pack};
use crate::files::{self, Disk, Output};
use crate::picture::{Fonts, Painter, Style};
use crate::session::load_rules;
use crate::text::{Problem, Result, count, one_line};
use crate::view::quote;

pub fn pack(args: &PackArgs) -> Result<()> {
    outlast_the_reader();
    let rules = load_rules(&deck_argument(&args.deck)?, &mut finder(), false)?;
    let path = args.out.clone().unwrap_or_else(|| named_after(&rules, &format!(".{PACK_ENDING}")));
    let output = Output::check(&Disk, &path, &PACK)?;
    let name = one_line(&files::shown(&path));
    if output.is_a_file() && !is_named_like_a_pack(&name) {
        return Err(Problem::syntax(format!("a pack's name ends in `.{PACK_ENDING}`, and {name} does not")));
    }
    // A picture that is missing or broken is better met here than by whoever gets the pack.
    let fonts = Fonts::default();
    let painter = Painter::new(&rules, &fonts, Style::default());
    rules.catalog().all_faces().try_for_each(|(face, _)| painter.face(face).map(drop))?;
    let pack = Pack::of(&rules)?;
    output.write(&Disk, &pack.text()?)?;
    if output.is_a_file() {
        let (cards, files) = (count(rules.catalog().card_count(), "card"), count(pack.files().len(), "file"));
        say(format!("Wrote {name}: {}, with {cards}, from {files}.", rules.name));
        let file_name = one_line(&path.file_name().unwrap_or_default().to_string_lossy());
        say(format!("Whoever has it can type `wildcraft play {}`.", quote(&file_name)));
    }
    Ok(())
}

/// The name of the deck's file with another ending, for an output in the working folder.
pub fn named_after(rules: &Rulebook, ending: &str) -> PathBuf {
    format!("{}{ending}", rules.bundle.files.first().map_or("cards", |deck| deck.stem())).into()
}
