//! Finding a deck or a mod from its name or path.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::bundled;
use super::kind::{FileKind, is_named_like_a_pack};
use super::picture_file::read_picture;
use super::spec::is_path;
use super::spreadsheet::read_spreadsheet;
use crate::files::raster::RasterFormat;
use crate::files::{self, Files};
use crate::language::{BUNDLED_LANGUAGES, bundled_language};
use crate::text::{Problem, Result, Source, listed, normalize};

pub trait Library {
    /// `from` is the file that names it, or `None` for a command.
    fn find(&mut self, kind: FileKind, reference: &str, from: Option<&Source>) -> Result<Rc<Source>>;
}

/// Finds the user's own files, and falls back on the bundled ones.
pub struct Finder {
    files: Rc<dyn Files>,
    /// Where the command was given: the folder of its `.wc` file, or the working folder.
    folder: PathBuf,
    read: BTreeMap<PathBuf, Rc<Source>>,
    listings: BTreeMap<(PathBuf, FileKind), Vec<(String, PathBuf)>>,
}

impl Finder {
    pub fn new(files: &Rc<dyn Files>, folder: &Path) -> Self {
        let (read, listings) = Default::default();
        Self { files: Rc::clone(files), folder: folder.to_owned(), read, listings }
    }

    /// For a bundled deck as it was published, whatever the user has edited.
    pub fn of_bundled_files() -> Self {
        Self::new(&(Rc::new(files::Memory::default()) as Rc<dyn Files>), Path::new(""))
    }

    /// The names and paths of the files of one kind in one folder.
    fn listing(&mut self, folder: PathBuf, kind: FileKind) -> &[(String, PathBuf)] {
        self.listings.entry((folder.clone(), kind)).or_insert_with(|| {
            let names = self.files.list(&folder).into_iter();
            let paths = names.map(|name| files::join(&folder, name)).filter(|path| kind.has_ending(path));
            let mut found: Vec<_> =
                paths.filter_map(|path| Some((normalize(path.file_stem()?.to_str()?), path))).collect();
            found.sort_unstable();
            found
        })
    }

    /// The user's own decks or mods, nearest first. A file in `decks/` or `tests/creeper/` finds the
    /// `mods/` beside those folders; a command typed in the working folder looks only there.
    pub fn own(&mut self, kind: FileKind, from: Option<&Source>) -> Vec<(String, PathBuf)> {
        let mut roots = Vec::new();
        if let Some(naming) = from.and_then(|source| source.path.as_deref()) {
            roots.extend(with_parents(files::folder_of(naming)));
        }
        if !self.folder.as_os_str().is_empty() {
            roots.extend(with_parents(self.folder.clone()));
        }
        roots.push(PathBuf::new());
        roots.iter().flat_map(|root| self.listing(root.join(kind.folder()), kind).to_vec()).collect()
    }

    /// The user's file that a bare name finds from this folder, whatever the working folder is.
    pub(in crate::deck) fn beside(&mut self, kind: FileKind, name: &str) -> Option<PathBuf> {
        let mut near = with_parents(self.folder.clone())
            .flat_map(|root| self.listing(root.join(kind.folder()), kind).to_vec());
        near.find(|(own, _)| *own == normalize(name)).map(|(_, path)| path)
    }

    fn read(&mut self, kind: FileKind, path: &Path) -> Result<Rc<Source>> {
        let identity = self.files.identity(path);
        if let Some(known) = self.read.get(&identity) {
            return Ok(Rc::clone(known));
        }
        let source = match kind {
            FileKind::Picture => read_picture(&*self.files, path),
            FileKind::Spreadsheet => read_spreadsheet(&*self.files, path),
            _ => files::read_regular(&*self.files, path, kind.max_bytes(&files::shown(path))),
        };
        let source = source.map_err(|problem| {
            if self.files.kind(path).is_some() {
                return problem;
            }
            let stem = path.file_stem().unwrap_or_default().to_string_lossy();
            let beside = self.listing(files::folder_of(path), kind).iter().map(|(name, _)| name);
            problem.suggest(&stem, beside)
        })?;
        Ok(Rc::clone(self.read.entry(identity).or_insert(Rc::new(source))))
    }

    fn by_name(
        &mut self,
        kind: FileKind,
        reference: &str,
        own: Vec<(String, PathBuf)>,
        from: Option<&Source>,
    ) -> Result<Rc<Source>> {
        let name = normalize(reference);
        for (_, path) in own.iter().filter(|(own, _)| *own == name) {
            // A user's `classic` that extends `classic` means the bundled one.
            let source = self.read(kind, path)?;
            if from != Some(&*source) {
                return Ok(source);
            }
        }
        bundled::find(kind, &name).map(Rc::new).ok_or_else(|| not_found(kind, reference, &own))
    }

    /// `CODE.po` beside the file that names it, or in `decks`. A bundled language needs no file.
    fn language(&mut self, code: &str, from: Option<&Source>) -> Result<Rc<Source>> {
        let (kind, code) = (FileKind::Language, normalize(code));
        let beside = self.listing(self.folder_of(from), kind).to_vec();
        match beside.into_iter().chain(self.own(kind, from)).find(|(name, _)| *name == code) {
            Some((_, path)) => self.read(kind, &path),
            None if bundled_language(&code).is_some() => {
                Ok(Rc::new(Source::new(format!("bundled/{code}.po"), "")))
            }
            None => Err(Problem::load(format!("there is no language `{code}`"))
                .help(format!(
                    "these are bundled: {}",
                    listed(BUNDLED_LANGUAGES.map(|(code, _)| code), "and")
                ))
                .help("for another, `wildcraft translate DECK CODE` writes a file to fill in")),
        }
    }

    fn folder_of(&self, from: Option<&Source>) -> PathBuf {
        from.and_then(|source| source.path.as_deref()).map_or_else(|| self.folder.clone(), files::folder_of)
    }

    fn import(&mut self, reference: &str, from: Option<&Source>) -> Result<Rc<Source>> {
        let folder = from.and_then(|source| source.path.as_deref()).map(files::folder_of);
        let outside = || {
            Problem::load(format!("cannot import `{reference}`"))
                .help("a mod imports bundled mods, and `.rhai` files under its own folder")
        };
        let found = if is_path(reference) {
            let stays_inside = Path::new(reference)
                .components()
                .all(|step| matches!(step, Component::Normal(_) | Component::CurDir));
            if !stays_inside || files::is_rooted(reference) {
                return Err(outside());
            }
            let path = files::join(folder.as_ref().ok_or_else(outside)?, reference);
            let path =
                if FileKind::Import.has_ending(&path) { path } else { path.with_added_extension("rhai") };
            self.read(FileKind::Import, &path)?
        } else {
            let beside = folder.clone().map(|folder| self.listing(folder, FileKind::Import).to_vec());
            self.by_name(FileKind::Import, reference, beside.unwrap_or_default(), from)?
        };
        // A symbolic link could point outside the folder.
        if let (Some(path), Some(folder)) = (&found.path, &folder)
            && files::leads_out(&*self.files, path, folder)
        {
            return Err(outside());
        }
        Ok(found)
    }
}

fn not_found(kind: FileKind, reference: &str, own: &[(String, PathBuf)]) -> Problem {
    let problem = Problem::load(format!("there is no {} `{reference}`", kind.noun()));
    if reference.starts_with(['“', '‘', '„']) {
        return problem.help("the name is in curly quotes; type straight ones, or none");
    }
    let name = normalize(reference);
    let other = if kind == FileKind::Deck { FileKind::Mod } else { FileKind::Deck };
    if bundled::names(other).contains(&name.as_str()) {
        return problem
            .help(format!("`{name}` is a {}; write the deck first, as in `classic+MOD`", other.noun()));
    }
    let known = own.iter().map(|(name, _)| name.as_str()).chain(bundled::names(kind));
    // Mail may have renamed a pack to `kids.txt`.
    let ending = if reference.contains('.') { String::new() } else { format!(".{}", kind.endings()[0]) };
    problem.suggest(reference, known).help(format!(
        "`wildcraft list` shows them all; a file is named by its path, as in `./{reference}{ending}`"
    ))
}

/// A folder and the two above it.
fn with_parents(start: PathBuf) -> impl Iterator<Item = PathBuf> {
    let parent = |folder: &PathBuf| match folder.components().next_back() {
        Some(Component::Normal(_)) => Some(files::folder_of(folder)),
        _ => Some(folder.join("..")),
    };
    std::iter::successors(Some(start), parent).take(3)
}

/// The text that a file of a bundle would have if it were read now.
pub fn present_text(files: &dyn Files, path: &Path) -> Result<String> {
    let source = if RasterFormat::of(&files::shown(path)).is_some() {
        read_picture(files, path)?
    } else if FileKind::Spreadsheet.has_ending(path) {
        read_spreadsheet(files, path)?
    } else {
        files::read_regular(files, path, files::MAX_FILE_BYTES)?
    };
    Ok(source.text)
}

impl Library for Finder {
    fn find(&mut self, kind: FileKind, reference: &str, from: Option<&Source>) -> Result<Rc<Source>> {
        if kind == FileKind::Import {
            return self.import(reference, from);
        }
        if matches!(kind, FileKind::Deck | FileKind::Mod) && !is_path(reference) {
            let own = self.own(kind, from);
            // The user's `decks/uno.wildcraft.yaml` takes precedence over a pack `uno.wildcraft`.
            let is_own = own.iter().any(|(name, _)| *name == normalize(reference));
            if is_own || kind != FileKind::Deck || !is_named_like_a_pack(reference) {
                return self.by_name(kind, reference, own, from);
            }
        }
        if kind == FileKind::Language && !is_path(reference) {
            return self.language(reference, from);
        }
        let folder = self.folder_of(from);
        // A deck written on Windows must open elsewhere too.
        let path = files::join(&folder, reference.replace('\\', "/"));
        if kind == FileKind::Deck && FileKind::Mod.has_ending(&path) {
            return Err(Problem::load(format!("{reference} is a mod, not a deck"))
                .help(format!("add it to a deck, as in `classic+{reference}`")));
        }
        if kind == FileKind::Mod && !kind.has_ending(&path) {
            return Err(Problem::load(format!("{reference} is not a mod: a mod is a `.rhai` file")));
        }
        let is_from_mod = from.is_some_and(|source| FileKind::Mod.has_ending(source.name.as_ref()));
        if kind == FileKind::Picture
            && is_from_mod
            && (files::is_rooted(reference) || files::leads_out(&*self.files, &path, &folder))
        {
            return Err(Problem::load(format!("cannot use `{reference}`"))
                .help("a mod's pictures are under its own folder"));
        }
        self.read(kind, &path)
    }
}
