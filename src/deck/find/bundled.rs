//! The decks and mods inside the binary.

use include_dir::{Dir, include_dir};

use super::kind::FileKind;
use crate::text::{Source, decode};

static DECKS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/decks");
static MODS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mods");
/// A folder among the decks.
const DRAWINGS: &str = "art";

fn folder(kind: FileKind) -> &'static Dir<'static> {
    if kind == FileKind::Deck { &DECKS } else { &MODS }
}

pub fn names(kind: FileKind) -> Vec<&'static str> {
    names_in(folder(kind))
}

pub fn drawing_names() -> Vec<&'static str> {
    DECKS.get_dir(DRAWINGS).map(names_in).unwrap_or_default()
}

/// Pixel art that several decks share.
pub fn drawing(name: &str) -> Option<&'static str> {
    DECKS.get_file(format!("{DRAWINGS}/{name}.txt"))?.contents_utf8()
}

fn names_in(folder: &'static Dir<'static>) -> Vec<&'static str> {
    let mut names: Vec<_> = folder.files().filter_map(|file| file.path().file_stem()?.to_str()).collect();
    names.sort_unstable();
    names
}

pub fn find(kind: FileKind, name: &str) -> Option<Source> {
    let file = format!("{name}.{}", kind.endings()[0]);
    let text = decode("", folder(kind).get_file(&file)?.contents()).ok()?;
    Some(Source::new(format!("bundled/{file}"), text))
}
