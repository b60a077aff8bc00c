//! Files that last as long as the program does.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind, Read};
use std::path::{Component, Path, PathBuf};

use super::{Files, PathKind, folder_of, shown};

/// A tree of folders and files with no links, whose root is also its working folder.
#[derive(Default)]
pub struct Memory {
    /// By identity. The root is always there, and has no entry.
    entries: RefCell<BTreeMap<PathBuf, MemoryEntry>>,
}

enum MemoryEntry {
    File(Vec<u8>),
    Folder,
}

impl Files for Memory {
    fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        match self.entries.borrow().get(&self.identity(path)) {
            Some(MemoryEntry::File(bytes)) => {
                Ok(bytes[..max_bytes.min(bytes.len() as u64) as usize].to_vec())
            }
            _ if self.kind(path).is_some() => Err(ErrorKind::IsADirectory.into()),
            _ => Err(ErrorKind::NotFound.into()),
        }
    }

    fn list(&self, folder: &Path) -> Vec<OsString> {
        let folder = self.identity(folder);
        let entries = self.entries.borrow();
        let inside = entries.keys().filter(|path| path.parent() == Some(&folder));
        inside.filter_map(|path| path.file_name()).map(OsString::from).collect()
    }

    fn kind(&self, path: &Path) -> Option<PathKind> {
        let path = self.identity(path);
        match self.entries.borrow().get(&path) {
            Some(MemoryEntry::File(_)) => Some(PathKind::File),
            Some(MemoryEntry::Folder) => Some(PathKind::Folder),
            None if path.parent().is_none() => Some(PathKind::Folder),
            None => None,
        }
    }

    fn identity(&self, path: &Path) -> PathBuf {
        let mut full = PathBuf::from("/");
        for step in path.components() {
            match step {
                Component::Normal(name) => full.push(name),
                Component::ParentDir => _ = full.pop(),
                Component::CurDir | Component::RootDir | Component::Prefix(_) => {}
            }
        }
        full
    }

    fn destination(&self, path: &Path) -> io::Result<Option<PathBuf>> {
        if self.kind(path) == Some(PathKind::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        if shown(path).ends_with('/') {
            return Err(ErrorKind::NotFound.into());
        }
        let full = self.identity(path);
        self.check_writable(&folder_of(&full))?;
        Ok(Some(full))
    }

    fn check_writable(&self, folder: &Path) -> io::Result<()> {
        match self.kind(folder) {
            Some(PathKind::Folder) => Ok(()),
            Some(_) => Err(ErrorKind::NotADirectory.into()),
            None => Err(ErrorKind::NotFound.into()),
        }
    }

    fn replace(&self, path: &Path, content: &mut dyn Read) -> io::Result<()> {
        self.destination(path)?;
        let mut bytes = Vec::new();
        content.read_to_end(&mut bytes)?;
        self.entries.borrow_mut().insert(self.identity(path), MemoryEntry::File(bytes));
        Ok(())
    }

    fn create_folder(&self, folder: &Path) -> io::Result<()> {
        let folder = self.identity(folder);
        match self.kind(&folder) {
            Some(PathKind::Folder) => return Ok(()),
            Some(_) => return Err(ErrorKind::AlreadyExists.into()),
            None => {}
        }
        // As on a disk, a file further up is a different fault from a file in the folder's own place.
        self.create_folder(&folder_of(&folder)).map_err(|_| ErrorKind::NotADirectory)?;
        self.entries.borrow_mut().insert(folder, MemoryEntry::Folder);
        Ok(())
    }
}

impl Memory {
    /// Replaces all its contents with these files and their folders.
    pub fn hold<'a>(&self, contents: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> io::Result<()> {
        self.entries.borrow_mut().clear();
        for (path, bytes) in contents {
            self.create_folder(&folder_of(path.as_ref()))?;
            self.replace(path.as_ref(), &mut &bytes[..])?;
        }
        Ok(())
    }

    /// The relative paths of all its files.
    pub fn paths(&self) -> Vec<PathBuf> {
        let entries = self.entries.borrow();
        let files = entries.iter().filter(|(_, item)| matches!(item, MemoryEntry::File(_)));
        files.map(|(path, _)| path.components().skip(1).collect()).collect()
    }

    #[cfg(test)]
    pub fn holding(texts: &[(&str, &str)]) -> std::rc::Rc<dyn Files> {
        let memory = Self::default();
        memory.hold(texts.iter().map(|&(path, text)| (path, text.into()))).unwrap();
        std::rc::Rc::new(memory)
    }
}
