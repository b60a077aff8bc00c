//! Puts the room's journal and files on the disk. While the disk fails they wait in memory, and
//! play goes on.

use std::collections::BTreeMap;
use std::path::Path;

use super::folder::{TableFolder, patch_file};
use crate::files::{Patch, PatchedText};
use crate::room::File;
use crate::session::MAX_SAVE_BYTES;
use crate::text::{Problem, Result};

/// What guests can make one run of the program store, by playing and flagging.
const MAX_KEPT_BYTES: usize = 512 << 20;
/// The room patches two, and may begin the earlier one's file after the later one's.
const SAVES_TO_HOLD: usize = 3;

/// A file with all of its text, since it must be written anew after a failure.
#[derive(Default)]
struct HeldFile {
    text: PatchedText,
    /// Its length on the disk, and how much of that is as in `text`. `None` if that is not known.
    on_disk: Option<(usize, usize)>,
    is_behind: bool,
}

impl HeldFile {
    fn apply(&mut self, patch: &Patch) {
        let unchanged = self.text.apply(patch);
        self.on_disk = self.on_disk.map(|(length, same)| (length, same.min(unchanged)));
        self.is_behind = true;
    }

    /// Writes only its new ending if it can, and otherwise lets `replace` write all of it.
    fn write(&mut self, path: &Path, replace: impl FnOnce(&str) -> Result<()>) -> Result<()> {
        if !self.is_behind {
            return Ok(());
        }
        let text = self.text.text();
        let on_disk = self.on_disk.take().filter(|(_, same)| *same > 0);
        if on_disk.is_none_or(|(length, same)| patch_file(path, length, text, same).is_err()) {
            replace(text)?;
        }
        (self.on_disk, self.is_behind) = (Some((text.len(), text.len())), false);
        Ok(())
    }
}

pub struct Store {
    folder: TableFolder,
    journal: HeldFile,
    /// The oldest first: those that are waiting, and the saved games that may yet be patched.
    files: Vec<(String, HeldFile)>,
    sizes: BTreeMap<String, usize>,
    bytes_left: usize,
    /// Why something is waiting.
    failure: Option<Problem>,
    /// Whether something has been given up, for a limit. No later patch would fit after that.
    is_full: bool,
}

impl Store {
    pub fn new(folder: TableFolder) -> Self {
        Self {
            folder,
            journal: HeldFile::default(),
            files: Vec::new(),
            sizes: BTreeMap::new(),
            bytes_left: MAX_KEPT_BYTES,
            failure: None,
            is_full: false,
        }
    }

    /// The files go first, since the new journal may no longer hold the match that they save.
    pub fn record(&mut self, journal: Option<Patch>, files: Vec<File>) {
        if journal.is_none() && files.is_empty() {
            return;
        }
        files.into_iter().for_each(|file| self.add(file));
        if let Some(patch) = journal {
            // A longer journal could not be read again.
            self.is_full |= self.journal.text.length_after(&patch) as u64 > MAX_SAVE_BYTES;
            if !self.is_full {
                self.journal.apply(&patch);
            }
        }
        // A disk that has failed is not tried at every move.
        if self.failure.is_none() {
            self.catch_up();
        }
    }

    fn add(&mut self, File { name, patch }: File) {
        let known = self.files.iter().position(|(held, _)| *held == name);
        let length =
            known.map_or(&PatchedText::default(), |known| &self.files[known].1.text).length_after(&patch);
        let room = self.bytes_left + self.sizes.get(&name).unwrap_or(&0);
        self.is_full |= length > room;
        if self.is_full {
            return;
        }
        self.bytes_left = room - length;
        self.sizes.insert(name.clone(), length);
        let index = known.unwrap_or(self.files.len());
        self.files.extend(known.is_none().then(|| (name, HeldFile::default())));
        self.files[index].1.apply(&patch);
    }

    /// Writes whatever is waiting.
    pub fn catch_up(&mut self) {
        let folder = self.restore_folder();
        let files = self.write_files();
        let journal =
            self.journal.write(&self.folder.journal_path(), |text| self.folder.replace_journal(text));
        self.failure = journal.and(files).and(folder).err();
    }

    fn restore_folder(&mut self) -> Result<()> {
        if !self.folder.is_gone() {
            return Ok(());
        }
        // Earlier matches were the host's to remove. This one is not over.
        let latest = self.files.iter_mut().rfind(|(name, _)| name.ends_with(".sav")).map(|(_, file)| file);
        for file in latest.into_iter().chain([&mut self.journal]) {
            file.is_behind = !file.text.text().is_empty();
        }
        self.folder.take_again()
    }

    fn write_files(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for (name, file) in &mut self.files {
            outcome =
                outcome.and(file.write(&self.folder.path_of(name), |text| self.folder.keep(name, text)));
        }
        let mut later_saves = self.files.iter().filter(|(name, _)| name.ends_with(".sav")).count();
        self.files.retain(|(name, file)| {
            later_saves -= usize::from(name.ends_with(".sav"));
            file.is_behind || name.ends_with(".sav") && later_saves < SAVES_TO_HOLD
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
        store.record(None, vec![File { name: name.into(), patch: Patch::whole(text) }]);
    }

    #[test]
    fn a_file_counts_once_towards_the_limit_and_none_passes_it() {
        let place = tempfile::tempdir().unwrap();
        let mut store = Store { bytes_left: 10, ..Store::new(TableFolder::take(place.path()).unwrap()) };
        for (name, text) in [("a.sav", "1234\n"), ("a.sav", "12345\n"), ("b.sav", "123\n")] {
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
        let mut store = Store::new(TableFolder::take(&place.path().join("inside")).unwrap());
        let outside = place.path().join("out.sav");
        for name in ["../out.sav", outside.to_str().unwrap()] {
            keep(&mut store, name, "game");
            store.catch_up();
        }
        assert!(store.trouble().is_some() && !outside.exists());
    }
}
