//! `wildcraft pack`.

use std::path::PathBuf;

use clap::Args;

use crate::cli::args::{load_argument, named_after};
use crate::cli::terminal::{say, survive_closed_stdout};
use crate::deck::{PACK, PACK_ENDING, Pack, is_named_like_a_pack};
use crate::files::{self, Disk, Output};
use crate::picture::{Fonts, Painter, Style};
use crate::text::{Problem, Result, count, one_line};
use crate::view::quote;

#[derive(Args)]
pub struct PackArgs {
    /// The deck, with any +MOD and +KEY=VALUE
    deck: String,
    /// The file to write [default: the deck's name with .wildcraft]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn pack(args: &PackArgs) -> Result<()> {
    survive_closed_stdout();
    let rules = load_argument(&args.deck)?;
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
    painter.back()?;
    let pack = Pack::of(&rules)?;
    output.write(&Disk, &pack.text()?)?;
    if output.is_a_file() {
        let (cards, files) = (count(rules.catalog().card_count, "card"), count(pack.files().len(), "file"));
        say(format!("Wrote {name}: {}, with {cards}, from {files}.", rules.name));
        let file_name = one_line(&path.file_name().unwrap_or_default().to_string_lossy());
        say(format!("Whoever has it can type `wildcraft play {}`.", quote(&file_name)));
    }
    Ok(())
}
