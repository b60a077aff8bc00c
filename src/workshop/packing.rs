//! To a pack, and from a pack or a saved game to a folder.

use std::path::Path;

use serde_json::{Value, json};

use super::folder::{self, Folder, Texts};
use crate::deck::{Pack, Unpacked};
use crate::picture::Pictures;
use crate::session::{Reading, is_saved_game};
use crate::text::{Result, Source};

pub fn pack(folder: &Folder, deck: &str) -> Result<Value> {
    let rules = folder.rules(deck)?;
    // A picture that is missing or broken is better met here than by whoever gets the pack.
    if let Some(fault) = rules.looks.missing.iter().cloned().chain(Pictures::of(&rules).faults()).next() {
        return Err(fault);
    }
    Pack::of(&rules)?.text().map(Value::from)
}

pub fn unpack(name: &str, base64: &str) -> Result<Value> {
    let source = Source::new(name, folder::import(name, base64)?);
    let (pack, record) = if is_saved_game(&source.text) {
        let mut session = Folder::default().session_in(Path::new(""));
        session.open_saved(&source, Path::new(""), Reading::ByItself)?;
        (Pack::of(session.rules()?)?, Some(&source.text))
    } else {
        (Pack::parse(&source)?, None)
    };
    let Unpacked { files, spec } = pack.unpacked(source.stem(), &mut Folder::default().finder())?;
    let files: Texts = files.into_iter().map(|file| (file.name, file.text)).collect();
    folder::vet(&files)?;
    Ok(json!({ "deck": spec.to_string(), "files": files, "record": record }))
}
