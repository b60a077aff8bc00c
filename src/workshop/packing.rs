//! To a pack, and from one to a folder.

use serde_json::{Value, json};

use super::folder::{self, Folder, Texts};
use crate::deck::pack::{Pack, Unpacked};
use crate::picture::Pictures;
use crate::text::{Fallible, Source};

pub fn pack(folder: &Folder, deck: &str) -> Fallible<Value> {
    let rules = folder.rules(deck)?;
    // A picture that is missing or broken is better met here than by whoever gets the pack.
    if let Some(fault) = rules.looks.missing.iter().cloned().chain(Pictures::of(&rules).faults()).next() {
        return Err(fault);
    }
    Pack::of(&rules)?.text().map(Value::from)
}

pub fn unpack(name: &str, base64: &str) -> Fallible<Value> {
    let source = Source::new(name, folder::import(name, base64)?);
    let Unpacked { files, spec } =
        Pack::parse(&source)?.unpacked(source.stem(), &mut Folder::default().finder())?;
    let files: Texts = files.into_iter().map(|file| (file.name, file.text)).collect();
    folder::vet(&files)?;
    Ok(json!({ "deck": spec.to_string(), "files": files }))
}
