//! Every file that went into a deck, so that it can be loaded again with no disk: on another
//! thread, or from a saved game on another machine.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::limits::MAX_EXTENDS;
use super::pack::{OpenPack, is_pack};
use super::{DeckSpec, FileKind, Library};
use crate::script::Imports;
use crate::text::{Problem, Result, Source, digest_of};

/// That a file, or a command, asked for a name and got a file. Files are counted from 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Link {
    pub kind: FileKind,
    pub reference: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<usize>,
    pub to: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    pub files: Vec<Source>,
    pub links: Vec<Link>,
}

impl Bundle {
    fn number_of(&self, source: &Source) -> Option<usize> {
        self.files.iter().position(|file| file.name == source.name && file.text == source.text)
    }

    pub(super) fn lookup(&self, kind: FileKind, reference: &str, from: Option<&Source>) -> Option<&Source> {
        let from = from.and_then(|source| self.number_of(source));
        let link = self
            .links
            .iter()
            .find(|link| link.kind == kind && link.reference == reference && link.from == from)?;
        self.files.get(link.to)
    }

    /// The links, for the same deck named as `renamed` and no longer as `spec`.
    pub fn links_for(&self, spec: &DeckSpec, renamed: &DeckSpec) -> Vec<Link> {
        let rename = |link: &Link| {
            let is_same = |(kind, name): &(FileKind, &str)| {
                link.from.is_none() && *kind == link.kind && *name == link.reference
            };
            let new = spec.references().zip(renamed.references()).find(|(old, _)| is_same(old));
            Link {
                reference: new.map_or(link.reference.as_str(), |(_, (_, name))| name).to_owned(),
                ..link.clone()
            }
        };
        self.links.iter().map(rename).collect()
    }

    /// The names of the files that only one of the two has, or has in another version.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let same = |one: &Source, other: &Source| {
            file_name(one) == file_name(other) && significant_lines(one).eq(significant_lines(other))
        };
        let mut names: Vec<String> = Vec::new();
        for (ours, theirs) in [(self, other), (other, self)] {
            for file in ours.files.iter().filter(|file| !theirs.files.iter().any(|known| same(file, known))) {
                if !names.iter().any(|name| name == file_name(file)) {
                    names.push(file_name(file).to_owned());
                }
            }
        }
        names
    }

    /// The same for any two that have no [`Self::differences`].
    pub fn digest(&self) -> String {
        let of_file = |file| {
            digest_of(&significant_lines(file).fold(file_name(file).to_owned(), |all, it| all + "\n" + it))
        };
        digest_of(&self.files.iter().map(of_file).collect::<BTreeSet<_>>().into_iter().collect::<String>())
    }

    /// Enough to play by, and much smaller.
    pub fn without_pictures(&self) -> Self {
        let links = || self.links.iter().filter(|link| link.kind != FileKind::Picture);
        let kept: Vec<usize> =
            (0..self.files.len()).filter(|&file| links().any(|link| link.to == file)).collect();
        let renumber = |file: usize| kept.partition_point(|&earlier| earlier < file);
        let renumbered =
            |link: &Link| Link { from: link.from.map(renumber), to: renumber(link.to), ..link.clone() };
        Self {
            files: kept.iter().map(|&file| self.files[file].clone()).collect(),
            links: links().map(renumbered).collect(),
        }
    }

    /// Refuses stored files that could not have been read from a disk.
    pub fn check_sizes(&self) -> Result<()> {
        let too_large = |link: &Link| {
            self.files.get(link.to).filter(|file| file.text.len() as u64 > link.kind.longest_text(&file.name))
        };
        match self.links.iter().find_map(too_large) {
            Some(large) => Err(Problem::load(format!("its copy of {} is too large", large.name))),
            None => Ok(()),
        }
    }
}

fn file_name(source: &Source) -> &str {
    source.name.rsplit('/').next().unwrap_or_default()
}

fn significant_lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.trim_end().lines().map(str::trim_end)
}

impl Library for &Bundle {
    fn find(&mut self, kind: FileKind, reference: &str, from: Option<&Source>) -> Result<Rc<Source>> {
        let missing =
            || Problem::load(format!("the saved game does not hold the {} `{reference}`", kind.noun()));
        self.lookup(kind, reference, from).cloned().map(Rc::new).ok_or_else(missing)
    }
}

/// A library that keeps a copy of all that it is asked for. Of a pack it keeps the one file.
pub(super) struct Recorder<'a> {
    library: &'a mut dyn Library,
    pub bundle: Bundle,
    /// The outermost first.
    packs: Vec<OpenPack>,
}

impl<'a> Recorder<'a> {
    pub fn new(library: &'a mut dyn Library) -> Self {
        Self { library, bundle: Bundle::default(), packs: Vec::new() }
    }

    /// If a deck's file is a pack, opens it and gives the deck that it names.
    pub fn open_pack(&mut self, source: &Rc<Source>) -> Result<Option<DeckSpec>> {
        if !is_pack(source) {
            return Ok(None);
        }
        if self.packs.len() >= MAX_EXTENDS {
            return Err(Problem::load(format!("more than {MAX_EXTENDS} packs are inside each other")));
        }
        Ok(Some(self.packs.push_mut(OpenPack::new(source)?).spec().clone()))
    }

    /// What the packs that were opened no longer do as they did.
    pub fn warnings(&self) -> impl Iterator<Item = Problem> {
        self.packs.iter().filter_map(OpenPack::warning)
    }

    pub fn find(&mut self, kind: FileKind, reference: &str, from: Option<&Source>) -> Result<Rc<Source>> {
        let holder =
            from.and_then(|from| Some((self.packs.iter().rposition(|pack| pack.answers_for(from))?, from)));
        let found = match holder {
            Some((depth, from)) => self.packs[depth].find(kind, reference, from),
            None => self.library.find(kind, reference, from),
        };
        // To what is built on a pack, the pack's mods go before the bundled ones.
        if kind == FileKind::Mod && found.as_ref().map_or(true, |found| found.is_bundled()) {
            let below = &self.packs[holder.map_or(0, |(depth, _)| depth + 1)..];
            if let Some(packed) = below.iter().find_map(|pack| pack.mod_named(reference)) {
                return Ok(Rc::new(packed));
            }
        }
        let found = found?;
        if holder.is_none() {
            self.record(kind, reference, from, &found);
        }
        Ok(found)
    }

    fn record(&mut self, kind: FileKind, reference: &str, from: Option<&Source>, found: &Source) {
        let bundle = &mut self.bundle;
        let to = bundle.number_of(found).unwrap_or_else(|| {
            bundle.files.push(found.clone());
            bundle.files.len() - 1
        });
        let link = Link {
            kind,
            reference: reference.to_owned(),
            from: from.and_then(|from| bundle.number_of(from)),
            to,
        };
        if !bundle.links.contains(&link) {
            bundle.links.push(link);
        }
    }
}

impl Imports for Recorder<'_> {
    fn import(&mut self, name: &str, from: &Source) -> Result<Rc<Source>> {
        self.find(FileKind::Import, name, Some(from))
    }
}
