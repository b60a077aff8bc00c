//! Puts the room's journal and files on the disk. While the disk fails they wait in memory, and
//! play goes on.

use std::collections::BTreeMap;

use super::folder::Folder;
use crate::files::MAX_FILE_BYTES;
use crate::room::{File, Journal};
use crate::text::{Fallible, Problem};

/// What guests can make one run of the program store, by playing and flagging.
const MAX_KEPT_BYTES: usize = 512 << 20;

pub struct Store {
    folder: Folder,
    /// All of it, since it must be written anew after a failure that may have left half a line.
    journal: String,
    is_journal_behind: bool,
    unwritten: BTreeMap<String, String>,
    sizes: BTreeMap<String, usize>,
    bytes_left: usize,
    /// Why something is waiting.
    failure: Option<Problem>,
    /// Whether something has been given up, for a limit.
    is_full: bool,
}

impl Store {
    pub fn new(folder: Folder) -> Self {
        Self {
            folder,
            journal: String::new(),
            is_journal_behind: false,
            unwritten: BTreeMap::new(),
            sizes: BTreeMap::new(),
            bytes_left: MAX_KEPT_BYTES,
            failure: None,
            is_full: false,
        }
    }

    /// The files go first, since the new journal may have let go of the match that they keep.
    pub fn record(&mut self, journal: Option<Journal>, files: Vec<File>) {
        files.into_iter().for_each(|file| self.add(file));
        self.catch_up_unless_failing();
        match journal {
            Some(Journal::Replace(text)) => (self.journal, self.is_journal_behind) = (text, true),
            Some(Journal::Append(lines)) => self.append(&lines),
            None => {}
        }
        self.catch_up_unless_failing();
    }

    /// A disk that has failed is not tried at every move.
    fn catch_up_unless_failing(&mut self) {
        if self.failure.is_none() {
            self.catch_up();
        }
    }

    fn add(&mut self, File { name, text }: File) {
        let replaced = self.sizes.get(&name).unwrap_or(&0);
        let Some(bytes_left) = (self.bytes_left + replaced).checked_sub(text.len()) else {
            self.is_full = true;
            return;
        };
        self.bytes_left = bytes_left;
        self.sizes.insert(name.clone(), text.len());
        self.unwritten.insert(name, text);
    }

    fn append(&mut self, lines: &str) {
        // A longer journal could not be read again, and one with a gap could not be replayed.
        self.is_full |= (self.journal.len() + lines.len()) as u64 > MAX_FILE_BYTES;
        if !self.is_full {
            self.journal += lines;
            self.is_journal_behind = self.is_journal_behind || self.folder.append_to_journal(lines).is_err();
        }
    }

    /// Writes whatever is waiting.
    pub fn catch_up(&mut self) {
        let (files, journal) = (self.write_files(), self.write_journal());
        self.failure = journal.and(files).err();
    }

    fn write_journal(&mut self) -> Fallible<()> {
        if self.is_journal_behind {
            self.folder.replace_journal(&self.journal)?;
            self.is_journal_behind = false;
        }
        Ok(())
    }

    fn write_files(&mut self) -> Fallible<()> {
        let mut outcome = Ok(());
        self.unwritten.retain(|name, text| {
            self.folder.keep(name, text).map_err(|problem| outcome = Err(problem)).is_err()
        });
        outcome
    }

    /// Why not everything is on the disk.
    pub fn trouble(&self) -> Option<Problem> {
        let full =
            || Problem::load("this table has stored as much as one may; start it again with `--fresh`");
        self.failure.clone().or_else(|| self.is_full.then(full))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keep(store: &mut Store, name: &str, text: &str) {
        store.record(None, vec![File { name: name.into(), text: text.into() }]);
    }

    #[test]
    fn a_file_counts_once_towards_the_limit_and_none_passes_it() {
        let place = tempfile::tempdir().unwrap();
        let mut store = Store { bytes_left: 10, ..Store::new(Folder::take(place.path()).unwrap()) };
        for (name, text) in [("a.sav", "12345"), ("a.sav", "123456"), ("b.sav", "1234")] {
            keep(&mut store, name, text);
        }
        assert_eq!(store.trouble(), None);
        keep(&mut store, "c.sav", "1");
        assert!(store.trouble().unwrap().message().contains("as much as one may"));
        assert_eq!(["b.sav", "c.sav"].map(|name| place.path().join(name).exists()), [true, false]);
    }

    #[test]
    fn no_name_leads_out_of_the_folder() {
        let place = tempfile::tempdir().unwrap();
        let mut store = Store::new(Folder::take(&place.path().join("inside")).unwrap());
        let outside = place.path().join("out.sav");
        for name in ["../out.sav", outside.to_str().unwrap()] {
            keep(&mut store, name, "game");
            store.catch_up();
        }
        assert!(store.trouble().is_some() && !outside.exists());
    }
}
