//! Every file that went into a deck, so that it can be loaded again with no disk: on another
//! thread, or from a saved game on another machine.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::deck::find::kind::FileKind;
use crate::deck::find::library::Library;
use crate::deck::find::spec::DeckSpec;
use crate::text::{Problem, Result, Source, digest_of};

/// Records that a file (`from`) or a command used the name `reference`, and which file it resolved to. Both
/// numbers index the bundle's `files`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FileLink {
    pub kind: FileKind,
    pub reference: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<usize>,
    pub to: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bundle {
    pub files: Vec<Source>,
    pub links: Vec<FileLink>,
}

impl Bundle {
    pub(super) fn number_of(&self, source: &Source) -> Option<usize> {
        self.files.iter().position(|file| file.name == source.name && file.text == source.text)
    }

    pub(in crate::deck) fn lookup(
        &self,
        kind: FileKind,
        reference: &str,
        from: Option<&Source>,
    ) -> Option<&Source> {
        let from = from.and_then(|source| self.number_of(source));
        let link = self
            .links
            .iter()
            .find(|link| link.kind == kind && link.reference == reference && link.from == from)?;
        self.files.get(link.to)
    }

    /// The links, with the references of `spec` replaced by those of `renamed`.
    pub fn links_for(&self, spec: &DeckSpec, renamed: &DeckSpec) -> Vec<FileLink> {
        let rename = |link: &FileLink| {
            let is_same = |(kind, name): &(FileKind, &str)| {
                link.from.is_none() && *kind == link.kind && *name == link.reference
            };
            let new = spec.references().zip(renamed.references()).find(|(old, _)| is_same(old));
            FileLink {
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
        let (mut names, mut seen) = (Vec::new(), BTreeSet::new());
        for (ours, theirs) in [(self, other), (other, self)] {
            let changed =
                ours.files.iter().filter(|file| !theirs.files.iter().any(|known| same(file, known)));
            names.extend(changed.map(file_name).filter(|name| seen.insert(*name)).map(str::to_owned));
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

    /// Pictures are most of a bundle's size, and play does not need them.
    pub fn without_pictures(&self) -> Self {
        let links = || self.links.iter().filter(|link| link.kind != FileKind::Picture);
        let kept: Vec<usize> =
            (0..self.files.len()).filter(|&file| links().any(|link| link.to == file)).collect();
        let renumber = |file: usize| kept.partition_point(|&earlier| earlier < file);
        let renumbered = |link: &FileLink| FileLink {
            from: link.from.map(renumber),
            to: renumber(link.to),
            ..link.clone()
        };
        Self {
            files: kept.iter().map(|&file| self.files[file].clone()).collect(),
            links: links().map(renumbered).collect(),
        }
    }

    /// Applies the size limits that reading from a disk would have applied.
    pub fn check_sizes(&self) -> Result<()> {
        let too_large = |link: &FileLink| {
            self.files.get(link.to).filter(|file| file.text.len() as u64 > link.kind.max_bytes(&file.name))
        };
        match self.links.iter().find_map(too_large) {
            Some(large) => Err(Problem::load(format!("its copy of {} is too large", large.name))),
            None => Ok(()),
        }
    }
}

pub(super) fn file_name(source: &Source) -> &str {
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
