//! Packs: a deck as it was named, with every file that went into it, in one text file.
//!
//! A pack holds the bundled files that it uses too, and says which file each name stood for, so it
//! plays the same whatever a later release bundles and whatever files lie beside it.

mod format;
mod layout;

use std::rc::Rc;

pub use self::format::{PACK, is_pack};
use super::bundle::Bundle;
use super::removed;
use crate::deck::find::bundled;
use crate::deck::find::kind::{FileKind, PACK_ENDING};
use crate::deck::find::spec::DeckSpec;
use crate::text::{Problem, Result, Source, normalize};

pub struct Pack {
    pub(in crate::deck) spec: DeckSpec,
    /// Each file is named by its path in the unpacked folder, or is under `bundled/`.
    pub(in crate::deck) bundle: Bundle,
    /// The `edition` that it named, which was taken out as it was read.
    pub(super) edition: Option<String>,
}

impl Pack {
    pub fn files(&self) -> &[Source] {
        &self.bundle.files
    }
}

/// A pack that a deck is being loaded from.
pub(super) struct OpenPack {
    pub source: Rc<Source>,
    pack: Pack,
}

impl OpenPack {
    pub fn new(source: &Rc<Source>) -> Result<Self> {
        let mut pack = Pack::parse(source)?;
        // So that a message says which pack a file is in.
        for file in pack.bundle.files.iter_mut().filter(|file| !file.is_bundled()) {
            file.name = format!("{}.{PACK_ENDING}/{}", source.stem(), file.name);
        }
        Ok(Self { source: Rc::clone(source), pack })
    }

    pub fn spec(&self) -> &DeckSpec {
        &self.pack.spec
    }

    pub fn warning(&self) -> Option<Problem> {
        let note = removed::note_on_edition(self.pack.edition.as_deref())?;
        Some(Problem::load(note).within(&self.source.name))
    }

    /// Whether this file's references resolve inside the pack, and nowhere else.
    pub fn resolves_for(&self, file: &Source) -> bool {
        *file == *self.source || self.pack.files().contains(file)
    }

    pub fn find(&self, kind: FileKind, reference: &str, from: &Source) -> Result<Rc<Source>> {
        let from = (*from != *self.source).then_some(from);
        if let Some(linked) = self.pack.bundle.lookup(kind, reference, from) {
            return Ok(Rc::new(linked.clone()));
        }
        // A deck that extends the pack can need a mod that the pack names but never loaded.
        let unlinked = || self.mod_named(reference).or_else(|| bundled::find(kind, &normalize(reference)));
        let found = if kind == FileKind::Mod { unlinked() } else { None };
        found.map(Rc::new).ok_or_else(|| {
            Problem::load(format!("{} does not hold the {} `{reference}`", self.source.name, kind.noun()))
        })
    }

    pub fn mod_named(&self, name: &str) -> Option<Source> {
        let links = &self.pack.bundle.links;
        let is_a_mod = |number| links.iter().any(|link| link.to == number && link.kind == FileKind::Mod);
        let mut files = self.pack.files().iter().zip(0..);
        files
            .find(|&(file, number)| normalize(file.stem()) == normalize(name) && is_a_mod(number))
            .map(|(file, _)| file.clone())
    }
}
