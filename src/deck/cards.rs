//! From a deck's entries to its kinds of card.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::art::ArtDraft;
use super::draft::{ModReference, OptionFor, SideDraft, colors, given_names, read_options, recognised};
use super::keys::{self, CARD_KEYS};
use super::limits::{MAX_ALIASES, MAX_NAME};
use super::looks::read_index;
use super::properties::{Property, read_properties};
use super::words::CardWords;
use super::yaml::YamlValue;
use crate::engine::limits::MAX_CARDS;
use crate::script::DeclaredCard;
use crate::text::{
    Fallible, Given, Locator, Problem, Source, Template, closest, fold, listed, one_line, printable,
};

const ACTION_POINTS: i64 = 20;
const WILD_POINTS: i64 = 50;

/// What an entry says about its cards. What it leaves out stays as it was.
#[derive(Clone, Default)]
pub struct Traits {
    pub count: Option<usize>,
    pub points: Option<i64>,
    pub wild: Option<bool>,
    pub art: Option<ArtDraft>,
    pub index: Option<String>,
    pub mods: Option<Vec<ModReference>>,
    pub options: Vec<OptionFor>,
    pub aliases: Option<Vec<String>>,
    pub words: CardWords,
}

/// One item of `cards`.
#[derive(Clone)]
pub struct CardEntry {
    /// With none, the entry gives points or properties to cards of any rank.
    pub ranks: Vec<String>,
    colors: Option<Vec<String>>,
    variant: Option<String>,
    pub properties: Vec<Property>,
    pub traits: Traits,
    keys: Vec<&'static str>,
    /// Which file of the `extends` chain it is in.
    pub file: usize,
    locate: Locator,
}

/// A colour or a rank, folded.
pub fn plain_name(written: &str, given: &Given) -> Fallible<String> {
    let name = fold(written);
    let fault = match written {
        _ if name.is_empty() => "is blank".to_owned(),
        _ if name.chars().count() > MAX_NAME => format!("is longer than {MAX_NAME} letters"),
        _ if one_line(written) != written.trim() => "has a control character in it".to_owned(),
        _ if written.starts_with(['“', '‘', '„']) => {
            "is in curly quotes; type straight ones, or none".to_owned()
        }
        _ if name == "?" => "is what a hidden card is called".to_owned(),
        _ => return Ok(name),
    };
    Err(given.problem(format!(
        "the name `{}` {fault}",
        one_line(written).chars().take(MAX_NAME).collect::<String>()
    )))
}

impl CardEntry {
    fn blank(file: usize, locate: Locator) -> Self {
        Self {
            ranks: Vec::new(),
            colors: None,
            variant: None,
            properties: Vec::new(),
            traits: Traits::default(),
            keys: Vec::new(),
            file,
            locate,
        }
    }

    pub fn from_yaml(node: &YamlValue<'_>, source: &Rc<Source>, file: usize) -> Fallible<Self> {
        let mut entry = Self::blank(file, node.locator());
        for (key, value) in recognised(node, CARD_KEYS, "a card")? {
            match key {
                "options" => entry.traits.options = read_options(&value, file)?,
                "properties" => entry.properties = read_properties(&value)?,
                "ranks" => entry.set(key, &value.given(key)?, Some(source))?,
                "colors" => entry.set(key, &given_names(&value, key)?, Some(source))?,
                _ => entry.set(key, &value.given_or_blank(key)?, Some(source))?,
            }
        }
        entry.checked()
    }

    /// The card that a mod declares, bound to that mod.
    pub fn from_mod(card: &DeclaredCard, owner: &ModReference) -> Fallible<Self> {
        let mut entry = Self::blank(usize::MAX, Rc::clone(&card.locate));
        entry.properties = card.properties.iter().map(Property::read).collect::<Fallible<_>>()?;
        for given in &card.keys {
            match keys::key_of(given, CARD_KEYS, "a card")? {
                "properties" => {
                    return Err(given.problem("`properties` takes a map, written `#{ name: value }`"));
                }
                key @ ("mods" | "options") => {
                    return Err(given.problem(format!("only a deck can give a card `{key}`")));
                }
                key => entry.set(key, given, owner.from.as_ref())?,
            }
        }
        if entry.ranks.is_empty() && entry.traits.points.is_some() {
            return Err(entry
                .problem("a card needs a `rank`")
                .help("only a deck can give `points` to every card"));
        }
        entry.traits.mods = Some(vec![owner.clone()]);
        entry.checked()
    }

    fn checked(self) -> Fallible<Self> {
        let describes = !self.properties.is_empty() || self.traits.points.is_some();
        let does_more = self.keys.iter().any(|&key| key != "points") || !self.traits.options.is_empty();
        if self.ranks.is_empty() && (!describes || does_more) {
            return Err(self.problem("a card needs a `rank`"));
        }
        Ok(self)
    }

    /// Whether it names the card's rank, and its variant or the lack of one.
    pub fn names_kind_of(&self, face: &FaceDraft) -> bool {
        self.variant == face.variant && self.ranks.contains(&face.rank)
    }

    pub fn is_about(&self, face: &FaceDraft) -> bool {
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

    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::load(message).at((self.locate)())
    }

    fn set(&mut self, key: &'static str, given: &Given, source: Option<&Rc<Source>>) -> Fallible<()> {
        let names =
            || given.list().into_iter().map(|name| plain_name(name, given)).collect::<Fallible<Vec<_>>>();
        match key {
            "ranks" => {
                return names().map(|ranks| self.ranks = ranks.into_iter().map(plain_number).collect());
            }
            "colors" => return colors(given).map(|colors| self.colors = Some(colors)),
            "variant" => return plain_name(given.text()?, given).map(|name| self.variant = Some(name)),
            "count" => self.traits.count = Some(given.number(&keys::COUNTS)? as usize),
            "points" => self.traits.points = Some(given.number(&keys::POINTS)?),
            "wild" => self.traits.wild = Some(given.truth()?),
            "art" => self.traits.art = source.map(|source| ArtDraft::read(given, source)).transpose()?,
            "index" => self.traits.index = Some(read_index(given)?),
            "mods" => self.traits.mods = Some(ModReference::list(given, source)),
            "aliases" if given.list().len() > MAX_ALIASES => {
                return Err(given.problem(format!("a card has at most {MAX_ALIASES} aliases")));
            }
            "aliases" => self.traits.aliases = Some(names()?),
            "title" => self.traits.words.title = Some(one_line(given.text()?).into()),
            "rules" => {
                self.traits.words.rules = Some(Template::new(&printable(given.text()?), &given.locate))
            }
            _ => self.traits.words.text = Some(Template::new(&one_line(given.text()?), &given.locate)),
        }
        self.keys.push(key);
        Ok(())
    }
}

/// A rank that is a number, such as `7`; `+2` is a symbol.
pub fn as_number(rank: &str) -> Option<i64> {
    rank.parse().ok().filter(|number| !rank.starts_with('+') && keys::POINTS.contains(number))
}

/// `07` is 7.
pub fn plain_number(rank: String) -> String {
    as_number(&rank).map_or(rank, |number| number.to_string())
}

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

    fn update(&mut self, entry: &CardEntry) -> Fallible<()> {
        // An entry for some colours is a fair exception to one for all of them.
        let scope = entry.file.wrapping_mul(2) + usize::from(entry.colors.is_some());
        if let Some(key) = entry.keys.iter().find(|&&key| self.said.contains(&(scope, key))) {
            return Err(entry
                .problem(format!("the `{key}` of {} is given twice in this file", self.name()))
                .help("keep one of the two"));
        }
        self.said.extend(entry.keys.iter().map(|&key| (scope, key)));
        let (old, new) = (std::mem::take(&mut self.traits), entry.traits.clone());
        let inherited_options = if new.mods.is_some() { Vec::new() } else { old.options };
        self.traits = Traits {
            count: new.count.or(old.count),
            points: new.points.or(old.points),
            wild: new.wild.or(old.wild),
            art: new.art.or(old.art),
            index: new.index.or(old.index),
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
    pub fn of(side: &SideDraft) -> Fallible<Self> {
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

    pub fn apply(&mut self, entry: &CardEntry) -> Fallible<()> {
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
    fn check_new_rank(&mut self, rank: &str, entry: &CardEntry) -> Fallible<()> {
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
