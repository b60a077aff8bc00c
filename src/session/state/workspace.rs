//! The files that a session can reach, and the decks that it has loaded from them.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use crate::deck::{Bundle, DeckSpec, Finder, Rulebook};
use crate::files::{FileWatch, Files};
use crate::session::parse::load_rules;
use crate::session::timeline::{DeckLoader, Setup};
use crate::text::Result;

pub struct Workspace {
    files: Rc<dyn Files>,
    /// What relative paths start from.
    folder: PathBuf,
    /// Decks are read through this, so that an edit to any of their files is noticed.
    watch: Rc<FileWatch>,
    coverage: bool,
    /// Every distinct deck that has been loaded.
    loaded: RefCell<Vec<Rc<Rulebook>>>,
    last_loaded: RefCell<Option<Rc<Rulebook>>>,
}

impl Workspace {
    pub fn new(files: Rc<dyn Files>, folder: &Path) -> Self {
        let (watch, (loaded, last_loaded)) = (Rc::new(FileWatch::new(&files)), Default::default());
        Self { files, folder: folder.to_owned(), watch, coverage: false, loaded, last_loaded }
    }

    pub fn files(&self) -> &Rc<dyn Files> {
        &self.files
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn set_folder(&mut self, folder: &Path) {
        folder.clone_into(&mut self.folder);
    }

    /// Records which of the mods' functions run, in the decks that are loaded from now on.
    pub fn measure_coverage(&mut self) {
        self.coverage = true;
    }

    /// Whether a deck's file has changed since the last call.
    pub fn has_changed(&self) -> bool {
        self.watch.has_changed()
    }

    pub fn loaded(&self) -> Vec<Rc<Rulebook>> {
        self.loaded.borrow().clone()
    }

    pub fn last_loaded(&self) -> Option<Rc<Rulebook>> {
        self.last_loaded.borrow().clone()
    }

    fn loader(&self) -> DeckLoader {
        let (files, coverage): (Rc<dyn Files>, _) = (self.watch.clone(), self.coverage);
        Rc::new(move |spec, folder| load_rules(spec, &mut Finder::new(&files, folder), coverage))
    }

    /// A set-up whose deck is loaded on first use.
    pub fn setup(&self, spec: DeckSpec, names: Rc<[String]>, seed: u64) -> Setup {
        Setup::unloaded(self.loader(), spec, &self.folder, names, seed)
    }

    /// Loads a deck from the copy of its files in a saved game.
    pub fn load_copy(&self, spec: &DeckSpec, mut copy: &Bundle) -> Result<Rc<Rulebook>> {
        load_rules(spec, &mut copy, self.coverage).map(Rc::new)
    }

    /// Loads a deck. One that is just like an earlier one is that one, so a long session stays small.
    pub fn load_deck(&self, spec: &DeckSpec, folder: &Path) -> Result<Rc<Rulebook>> {
        let rules = self.loader()(spec, folder)?;
        let mut loaded = self.loaded.borrow_mut();
        let known = loaded.iter().find(|known| known.spec == rules.spec && known.bundle == rules.bundle);
        let rules = known.cloned().unwrap_or_else(|| Rc::clone(loaded.push_mut(Rc::new(rules))));
        self.last_loaded.replace(Some(Rc::clone(&rules)));
        Ok(rules)
    }
}
