//! From a deck's entries to its kinds of card.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::deck::parse::cards::{CardEntry, CardFields};
use crate::deck::parse::draft::SideDraft;
use crate::deck::parse::values::{ModReference, as_number};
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
    pub fields: CardFields,
    pub locate: Locator,
    /// From `CARD.points`, which overrides the entries.
    pub set_points: Option<i64>,
    /// The keys that have been set, and in which file.
    already_set: Vec<(usize, &'static str)>,
    /// That of the last entry about it.
    last_file: usize,
}

impl FaceDraft {
    pub fn name(&self) -> String {
        let parts = [self.color.as_deref(), Some(&self.rank), self.variant.as_deref()];
        parts.into_iter().flatten().collect::<Vec<_>>().join("-")
    }

    pub fn copies(&self) -> usize {
        self.fields.count.unwrap_or(1)
    }

    pub fn is_wild(&self) -> bool {
        self.fields.wild.unwrap_or(false)
    }

    pub fn mods(&self) -> &[ModReference] {
        self.fields.mods.as_deref().unwrap_or_default()
    }

    /// A row of a spreadsheet stands by itself, so the other rows are no model for its card.
    fn is_model_for(&self, entry: &CardEntry) -> bool {
        !entry.is_row || self.last_file != entry.file
    }

    fn update(&mut self, entry: &CardEntry) -> Result<()> {
        // One file may set a key for all colours and then again for some, so those are separate scopes.
        let scope = entry.file.wrapping_mul(2) + usize::from(entry.colors.is_some());
        if let Some(key) = entry.keys.iter().find(|&&key| self.already_set.contains(&(scope, key))) {
            return Err(entry
                .problem(format!("the `{key}` of {} is given twice in this file", self.name()))
                .help("keep one of the two"));
        }
        self.already_set.extend(entry.keys.iter().map(|&key| (scope, key)));
        self.last_file = entry.file;
        let (mut old, new) = (std::mem::take(&mut self.fields), entry.fields.clone());
        let is_dropped = |had: &ModReference| {
            new.mods.as_ref().is_some_and(|mods| mods.iter().all(|named| named.name() != had.name()))
        };
        if old.mods.iter().flatten().any(is_dropped) {
            old.words.drop_names_with_gaps();
        }
        let (inherited_options, inherited_rule) =
            if new.mods.is_some() { Default::default() } else { (old.options, old.does) };
        self.fields = CardFields {
            count: new.count.or(old.count),
            points: new.points.or(old.points),
            wild: new.wild.or(old.wild),
            face_up: new.face_up.or(old.face_up),
            art: new.art.or(old.art),
            mods: new.mods.or(old.mods),
            does: new.does.or(inherited_rule),
            options: [inherited_options, new.options].concat(),
            aliases: new.aliases.or(old.aliases),
            spaced_ranks: if old.spaced_ranks.is_empty() { new.spaced_ranks } else { old.spaced_ranks },
            words: new.words.or(old.words),
            written_art: new.written_art.or(old.written_art),
            written_does: new.written_does.or(old.written_does),
        };
        Ok(())
    }
}

impl CardEntry {
    /// Whether it names the card's rank, and its variant or the lack of one.
    pub fn names_kind_of(&self, face: &FaceDraft) -> bool {
        self.variant == face.variant && self.ranks.contains(&face.rank)
    }

    pub fn applies_to(&self, face: &FaceDraft) -> bool {
        let has_color = match (&self.colors, &face.color) {
            (None, _) => true,
            (Some(colors), Some(color)) => colors.contains(color),
            (Some(colors), None) => colors.is_empty(),
        };
        if self.ranks.is_empty() {
            return has_color && (self.variant.is_none() || self.variant == face.variant);
        }
        has_color && self.names_kind_of(face)
    }
}

/// The faces of one side, built up entry by entry.
pub struct Faces {
    pub colors: Vec<String>,
    pub faces: Vec<FaceDraft>,
    by_rank: BTreeMap<String, Vec<usize>>,
    /// The deck's entries that give points, from the first that has no rank.
    point_entries: Vec<CardEntry>,
    /// The deck's entries that give properties or have no rank.
    pub property_entries: Vec<CardEntry>,
    /// The mods' entries that give properties.
    pub mod_property_entries: Vec<CardEntry>,
    pub warnings: Vec<Problem>,
}

impl Faces {
    pub fn of(side: &SideDraft) -> Result<Self> {
        let point_entries = side.entries.iter().filter(|entry| entry.fields.points.is_some());
        let describes = |entry: &&CardEntry| !entry.properties.is_empty() || entry.ranks.is_empty();
        let mut faces = Self {
            colors: side.colors.clone(),
            faces: Vec::new(),
            by_rank: BTreeMap::new(),
            point_entries: point_entries.skip_while(|entry| !entry.ranks.is_empty()).cloned().collect(),
            property_entries: side.entries.iter().filter(describes).cloned().collect(),
            mod_property_entries: Vec::new(),
            warnings: Vec::new(),
        };
        side.entries.iter().try_for_each(|entry| faces.apply(entry))?;
        Ok(faces)
    }

    /// The kinds that have not been removed.
    pub fn present(&self) -> impl Iterator<Item = &FaceDraft> {
        self.faces.iter().filter(|face| face.copies() > 0)
    }

    /// Each name such as `+4` that is a rank or an alias, with its rank.
    pub fn signed_ranks(&self) -> impl Iterator<Item = (String, String)> {
        self.faces.iter().flat_map(|face| {
            let names = face.fields.aliases.iter().flatten().chain([&face.rank]);
            names.filter(|name| name.starts_with('+')).map(|name| (name.clone(), face.rank.clone()))
        })
    }

    /// A card with no colour that stops being wild comes in each colour, with its copies shared out.
    pub fn set_wild(&mut self, index: usize, is_wild: bool) {
        let face = &mut self.faces[index];
        let was_wild = face.fields.wild.replace(is_wild) == Some(true);
        let Some((first, others)) = self.colors.split_first() else { return };
        if is_wild || !was_wild || face.color.is_some() {
            return;
        }
        face.fields.count = Some(face.copies().div_ceil(self.colors.len()));
        face.color = Some(first.clone());
        let model = face.clone();
        for color in others {
            self.by_rank.entry(model.rank.clone()).or_default().push(self.faces.len());
            self.faces.push(FaceDraft { color: Some(color.clone()), ..model.clone() });
        }
    }

    pub fn is_all_wild(&self) -> bool {
        self.colors.is_empty() && self.present().next().is_some() && self.present().all(FaceDraft::is_wild)
    }

    /// The last entry that applies wins, even one that comes before the card was added.
    pub fn points_of(&self, face: &FaceDraft) -> i64 {
        let last = self.point_entries.iter().rfind(|entry| entry.applies_to(face));
        let usual = if face.is_wild() { WILD_POINTS } else { as_number(&face.rank).unwrap_or(ACTION_POINTS) };
        face.set_points.or(last.and_then(|entry| entry.fields.points)).or(face.fields.points).unwrap_or(usual)
    }

    /// The mods' come first, so that a deck can change a mod's card.
    pub fn all_property_entries(&self) -> impl Iterator<Item = &CardEntry> {
        self.mod_property_entries.iter().chain(&self.property_entries)
    }

    pub fn apply(&mut self, entry: &CardEntry) -> Result<()> {
        if let Some(unknown) = entry.colors.iter().flatten().find(|color| !self.colors.contains(color)) {
            let problem =
                entry.problem(format!("the deck has no colour `{unknown}`")).suggest(unknown, &self.colors);
            return Err(problem.help(format!("its colours: {}", listed(&self.colors, "and"))));
        }
        for rank in &entry.ranks {
            let mut same_rank = self.by_rank.get(rank).cloned().unwrap_or_default();
            same_rank.retain(|&face| self.faces[face].variant == entry.variant);
            if same_rank.is_empty() {
                self.check_new_rank(rank, entry)?;
            }
            let colors: Vec<Option<String>> = match &entry.colors {
                None if !same_rank.is_empty() => {
                    same_rank.iter().map(|&face| self.faces[face].color.clone()).collect()
                }
                None if entry.fields.wild != Some(true) && !self.colors.is_empty() => {
                    self.colors.iter().cloned().map(Some).collect()
                }
                Some(colors) if !colors.is_empty() => colors.iter().cloned().map(Some).collect(),
                _ => vec![None],
            };
            for color in colors {
                let known = same_rank.iter().copied().find(|&face| self.faces[face].color == color);
                let face = known.unwrap_or_else(|| {
                    let model =
                        same_rank.iter().map(|&face| &self.faces[face]).find(|it| it.is_model_for(entry));
                    let fields = model.map(|face| face.fields.clone()).unwrap_or_default();
                    self.by_rank.entry(rank.clone()).or_default().push(self.faces.len());
                    self.faces.push(FaceDraft {
                        rank: rank.clone(),
                        color,
                        variant: entry.variant.clone(),
                        fields,
                        locate: Rc::clone(&entry.locate),
                        set_points: None,
                        already_set: Vec::new(),
                        last_file: entry.file,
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

    /// A bare entry for an unknown rank is more likely a typo than a new card.
    fn check_new_rank(&mut self, rank: &str, entry: &CardEntry) -> Result<()> {
        if entry.fields.count == Some(0) {
            let rank = &entry.variant.as_ref().map_or(rank.to_owned(), |variant| format!("{rank}-{variant}"));
            return Err(entry
                .problem(format!("there is no `{rank}` to remove"))
                .suggest(rank, self.by_rank.keys()));
        }
        let is_bare = entry.file > 1
            && entry.fields.mods.is_none()
            && entry.fields.does.is_none()
            && entry.fields.wild.is_none()
            && !self.by_rank.contains_key(rank)
            && entry.ranks.len() == 1;
        let is_model = |faces: &[usize]| faces.iter().any(|&face| self.faces[face].is_model_for(entry));
        let models = || self.by_rank.iter().filter(|(_, faces)| is_model(faces)).map(|(rank, _)| rank);
        if is_bare && rank.len() > 3 && self.warnings.len() < 10 && closest(rank, models()).is_some() {
            let warning =
                entry.problem(format!("`{rank}` is a new card with no effect")).suggest(rank, models());
            self.warnings.push(warning);
        }
        Ok(())
    }
}
