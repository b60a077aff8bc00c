//! To a pack, and from a pack or a saved game to a folder.

use std::path::Path;

use super::folder::{self, WorkFolder};
use super::protocol::{Texts, UnpackedJson};
use crate::deck::{Pack, Unpacked};
use crate::picture::Pictures;
use crate::session::{Reading, is_saved_game};
use crate::text::{Result, Source};

pub fn pack(folder: &WorkFolder, deck: &str) -> Result<String> {
    let rules = folder.rules(deck)?;
    // Refuse a missing or broken picture now, before someone else gets the pack.
    if let Some(fault) = rules.looks.missing.iter().cloned().chain(Pictures::of(&rules).faults()).next() {
        return Err(fault);
    }
    Pack::of(&rules)?.text()
}

pub fn unpack(name: &str, base64: &str) -> Result<UnpackedJson> {
    let source = Source::new(name, folder::import(name, base64)?);
    let (pack, record) = if is_saved_game(&source.text) {
        let mut session = WorkFolder::default().session();
        session.open_saved(&source, Path::new(""), Reading::ByItself)?;
        (Pack::of(session.rules()?)?, Some(source.text.to_string()))
    } else {
        (Pack::parse(&source)?, None)
    };
    let Unpacked { files, spec } = pack.unpacked(source.stem(), &mut WorkFolder::default().finder())?;
    let files: Texts = files.into_iter().map(|file| (file.name, file.text)).collect();
    folder::vet(&files)?;
    Ok(UnpackedJson { deck: spec.to_string(), files, record })
}
