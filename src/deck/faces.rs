//! From a deck's entries to its kinds of card.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::cards::{CardEntry, Traits, as_number};
use super::draft::{ModReference, SideDraft};
use crate::engine::limits::MAX_CARDS;
use crate::text::{Locator, Problem, Result, closest, listed};

const ACTION_POINTS: i64 = 20;
const WILD_POINTS: i64 = 50;

/// One kind of card, with all that the entries have said about it.
#[derive(Clone)]
pub struct FaceDraft {
    pub rank: String,
    pub color: Option<String>,
    pub variant: Option<String>,
    pub traits: Traits,
    pub locate: Locator,
    /// From `CARD.points`, which goes before the entries.
    pub set_points: Option<i64>,
    /// The keys that have been set, and in which file.
    said: Vec<(usize, &'static str)>,
}

impl FaceDraft {
    pub fn name(&self) -> String {
        let parts = [self.color.as_deref(), Some(&self.rank), self.variant.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }

    pub fn copies(&self) -> usize {
        self.traits.count.unwrap_or(1)
    }

    pub fn is_wild(&self) -> bool {
        self.traits.wild.unwrap_or(false)
    }

    fn points(&self) -> i64 {
        let usual = if self.is_wild() { WILD_POINTS } else { as_number(&self.rank).unwrap_or(ACTION_POINTS) };
        self.traits.points.unwrap_or(usual)
    }

    pub fn mods(&self) -> &[ModReference] {
        self.traits.mods.as_deref().unwrap_or_default()
    }

    fn update(&mut self, entry: &CardEntry) -> Result<()> {
        // An entry for some colours is a fair exception to one for all of them.
        let scope = entry.file.wrapping_mul(2) + usize::from(entry.colors.is_some());
        if let Some(key) = entry.keys.iter().find(|&&key| self.said.contains(&(scope, key))) {
            return Err(entry
                .problem(format!("the `{key}` of {} is given twice in this file", self.name()))
                .help("keep one of the two"));
        }
        self.said.extend(entry.keys.iter().map(|&key| (scope, key)));
        let (mut old, new) = (std::mem::take(&mut self.traits), entry.traits.clone());
        let is_dropped = |had: &ModReference| {
            new.mods.as_ref().is_some_and(|mods| mods.iter().all(|named| named.name() != had.name()))
        };
        if old.mods.iter().flatten().any(is_dropped) {
            old.words.drop_names_with_gaps();
        }
        let inherited_options = if new.mods.is_some() { Vec::new() } else { old.options };
        self.traits = Traits {
            count: new.count.or(old.count),
            points: new.points.or(old.points),
            wild: new.wild.or(old.wild),
            art: new.art.or(old.art),
            mods: new.mods.or(old.mods),
            options: [inherited_options, new.options].concat(),
            aliases: new.aliases.or(old.aliases),
            words: new.words.or(old.words),
        };
        Ok(())
    }
}

/// The faces of one side, built up entry by entry.
pub struct Faces {
    pub colors: Vec<String>,
    pub faces: Vec<FaceDraft>,
    by_rank: BTreeMap<String, Vec<usize>>,
    /// The deck's entries that give points, from the first that has no rank.
    priced: Vec<CardEntry>,
    /// The deck's entries that give properties or have no rank.
    pub described: Vec<CardEntry>,
    /// The mods' entries that give properties.
    pub described_by_mods: Vec<CardEntry>,
    pub warnings: Vec<Problem>,
}

impl Faces {
    pub fn of(side: &SideDraft) -> Result<Self> {
        let priced = side.entries.iter().filter(|entry| entry.traits.points.is_some());
        let describes = |entry: &&CardEntry| !entry.properties.is_empty() || entry.ranks.is_empty();
        let mut faces = Self {
            colors: side.colors.clone(),
            faces: Vec::new(),
            by_rank: BTreeMap::new(),
            priced: priced.skip_while(|entry| !entry.ranks.is_empty()).cloned().collect(),
            described: side.entries.iter().filter(describes).cloned().collect(),
            described_by_mods: Vec::new(),
            warnings: Vec::new(),
        };
        side.entries.iter().try_for_each(|entry| faces.apply(entry))?;
        Ok(faces)
    }

    /// The kinds that have not been removed.
    pub fn present(&self) -> impl Iterator<Item = &FaceDraft> {
        self.faces.iter().filter(|face| face.copies() > 0)
    }

    /// As with properties, the last entry about the card has its way, though it came before the card.
    pub fn points_of(&self, face: &FaceDraft) -> i64 {
        let last = self.priced.iter().rfind(|entry| entry.is_about(face));
        face.set_points.or(last.and_then(|entry| entry.traits.points)).unwrap_or_else(|| face.points())
    }

    /// The mods' come first, so that a deck can change a mod's card.
    pub fn property_entries(&self) -> impl Iterator<Item = &CardEntry> {
        self.described_by_mods.iter().chain(&self.described)
    }

    pub fn apply(&mut self, entry: &CardEntry) -> Result<()> {
        if let Some(unknown) = entry.colors.iter().flatten().find(|color| !self.colors.contains(color)) {
            let problem =
                entry.problem(format!("the deck has no colour `{unknown}`")).suggest(unknown, &self.colors);
            return Err(problem.help(format!("its colours: {}", listed(&self.colors, "and"))));
        }
        for rank in &entry.ranks {
            let mut kin = self.by_rank.get(rank).cloned().unwrap_or_default();
            kin.retain(|&face| self.faces[face].variant == entry.variant);
            if kin.is_empty() {
                self.check_new_rank(rank, entry)?;
            }
            let colors: Vec<Option<String>> = match &entry.colors {
                None if !kin.is_empty() => kin.iter().map(|&face| self.faces[face].color.clone()).collect(),
                None if entry.traits.wild != Some(true) && !self.colors.is_empty() => {
                    self.colors.iter().cloned().map(Some).collect()
                }
                Some(colors) if !colors.is_empty() => colors.iter().cloned().map(Some).collect(),
                _ => vec![None],
            };
            for color in colors {
                let known = kin.iter().copied().find(|&face| self.faces[face].color == color);
                let face = known.unwrap_or_else(|| {
                    let traits = kin.first().map(|&face| self.faces[face].traits.clone()).unwrap_or_default();
                    self.by_rank.entry(rank.clone()).or_default().push(self.faces.len());
                    self.faces.push(FaceDraft {
                        rank: rank.clone(),
                        color,
                        variant: entry.variant.clone(),
                        traits,
                        locate: Rc::clone(&entry.locate),
                        set_points: None,
                        said: Vec::new(),
                    });
                    self.faces.len() - 1
                });
                self.faces[face].update(entry)?;
            }
            if self.faces.len() > MAX_CARDS {
                return Err(entry.problem(format!("a deck has at most {MAX_CARDS} cards")));
            }
        }
        Ok(())
    }

    /// An entry that says little about an unknown rank is more likely a slip than a new card.
    fn check_new_rank(&mut self, rank: &str, entry: &CardEntry) -> Result<()> {
        if entry.traits.count == Some(0) {
            let rank = &entry.variant.as_ref().map_or(rank.to_owned(), |variant| format!("{rank}-{variant}"));
            return Err(entry
                .problem(format!("there is no `{rank}` to remove"))
                .suggest(rank, self.by_rank.keys()));
        }
        let is_bare = entry.file > 1
            && entry.traits.mods.is_none()
            && entry.traits.wild.is_none()
            && !self.by_rank.contains_key(rank)
            && entry.ranks.len() == 1;
        if is_bare
            && rank.len() > 3
            && self.warnings.len() < 10
            && closest(rank, self.by_rank.keys()).is_some()
        {
            self.warnings.push(
                entry
                    .problem(format!("`{rank}` is a new card with no effect"))
                    .suggest(rank, self.by_rank.keys()),
            );
        }
        Ok(())
    }
}
