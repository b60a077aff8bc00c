//! The entries of a deck's `cards`, and a mod's `card`.

use std::rc::Rc;

use super::art::ArtDraft;
use super::keys::{self, CARD_KEYS};
use super::property::{PropertyDraft, read_properties};
use super::values::{
    ModReference, OptionSetting, colors, given_names, known_entries, plain_name, ranks, read_options,
};
use crate::deck::limits::{MAX_ALIASES, MAX_INDEX};
use crate::deck::sentences::read_card_rule;
use crate::deck::yaml::YamlValue;
use crate::language::Template;
use crate::script::{DeclaredCard, Script};
use crate::text::{Given, Literal, Locator, Problem, Result, Source, normalize, one_line, printable};

/// The fields that an entry sets. `None` keeps the inherited value.
#[derive(Clone, Default)]
pub struct CardFields {
    pub count: Option<usize>,
    pub points: Option<i64>,
    pub wild: Option<bool>,
    pub face_up: Option<bool>,
    pub art: Option<ArtDraft>,
    pub mods: Option<Vec<ModReference>>,
    /// Its rule in sentences, which joins its mods. An empty `does` gives `Some(None)`.
    pub does: Option<Option<ModReference>>,
    pub options: Vec<OptionSetting>,
    pub aliases: Option<Vec<String>>,
    pub words: CardWords,
    /// Those of its entry's ranks that were typed with a space, which their names have lost.
    pub spaced_ranks: Vec<String>,
    /// As a deck wrote them, for the list of cards.
    pub written_art: Option<Rc<Literal>>,
    pub written_does: Option<Rc<str>>,
}

/// A card's texts for players, from a deck or from a mod's `card`.
#[derive(Clone, Default)]
pub struct CardWords {
    pub title: Option<Template>,
    pub index: Option<Template>,
    pub text: Option<Template>,
    pub rules: Option<Template>,
}

impl CardWords {
    pub(in crate::deck) fn or(self, older: Self) -> Self {
        Self {
            title: self.title.or(older.title),
            index: self.index.or(older.index),
            text: self.text.or(older.text),
            rules: self.rules.or(older.rules),
        }
    }

    /// For a card that loses a mod: its title and index may refer to that mod's options.
    pub(in crate::deck) fn drop_names_with_gaps(&mut self) {
        for name in [&mut self.title, &mut self.index] {
            name.take_if(|name| name.has_braces());
        }
    }
}

/// One item of `cards`.
#[derive(Clone)]
pub struct CardEntry {
    /// With none, the entry gives points or properties to cards of any rank.
    pub ranks: Vec<String>,
    pub colors: Option<Vec<String>>,
    pub variant: Option<String>,
    pub properties: Vec<PropertyDraft>,
    pub fields: CardFields,
    pub keys: Vec<&'static str>,
    /// Which file of the `extends` chain it is in.
    pub file: usize,
    /// It is a row of a spreadsheet, which counts as a file of its own.
    pub is_row: bool,
    pub locate: Locator,
}

impl CardEntry {
    fn blank(file: usize, locate: Locator) -> Self {
        let (ranks, colors, variant, properties, fields, keys) = Default::default();
        Self { ranks, colors, variant, properties, fields, keys, file, is_row: false, locate }
    }

    pub fn from_yaml(node: &YamlValue<'_>, source: &Rc<Source>, file: usize) -> Result<Self> {
        let mut entry = Self::blank(file, node.locator());
        for (key, value) in known_entries(node, CARD_KEYS, "a card")? {
            match key {
                "options" => entry.fields.options = read_options(&value, file)?,
                "properties" => entry.properties = read_properties(&value)?,
                "does" => {
                    // It is named when all the deck's mods are known.
                    let reference = |read| ModReference::of_rule(read, |_| String::new(), source, file);
                    entry.fields.does = Some(read_card_rule(&value, source)?.map(reference).transpose()?);
                    entry.fields.written_does = Some(value.flow_text().into());
                    entry.keys.push(key);
                }
                "art" => {
                    let given = value.given_or_blank(key)?;
                    entry.set(key, &given, source)?;
                    entry.fields.written_art = Some(Rc::new(given.value));
                }
                "ranks" => entry.set(key, &value.given(key)?, source)?,
                "colors" => entry.set(key, &given_names(&value, key)?, source)?,
                _ => entry.set(key, &value.given_or_blank(key)?, source)?,
            }
        }
        entry.checked()
    }

    /// The card that a mod declares, bound to that mod.
    pub fn from_mod(card: &DeclaredCard, script: &Script) -> Result<Self> {
        let mut entry = Self::blank(usize::MAX, Rc::clone(&card.locate));
        entry.properties = card.properties.iter().map(PropertyDraft::read).collect::<Result<_>>()?;
        for given in &card.keys {
            match keys::key_of(given, CARD_KEYS, "a card")? {
                "properties" => {
                    return Err(given.problem("`properties` takes a map, written `#{ name: value }`"));
                }
                key @ ("mods" | "options" | "does") => {
                    return Err(given.problem(format!("only a deck can give a card `{key}`")));
                }
                key => entry.set(key, given, &script.source)?,
            }
        }
        if entry.ranks.is_empty() && entry.fields.points.is_some() {
            return Err(entry
                .problem("a card needs a `rank`")
                .help("only a deck can give `points` to every card"));
        }
        let (from, locate) = (Some(Rc::clone(&script.source)), Rc::clone(&card.locate));
        let reference = script.name.clone();
        entry.fields.mods =
            Some(vec![ModReference { reference, from, file: entry.file, locate, rule: None }]);
        entry.checked()
    }

    fn checked(self) -> Result<Self> {
        let describes = !self.properties.is_empty() || self.fields.points.is_some();
        let does_more = self.keys.iter().any(|&key| key != "points") || !self.fields.options.is_empty();
        if self.ranks.is_empty() && (!describes || does_more) {
            return Err(self.problem("a card needs a `rank`"));
        }
        Ok(self)
    }

    pub fn problem(&self, message: impl AsRef<str>) -> Problem {
        Problem::load(message).at((self.locate)())
    }

    fn set(&mut self, key: &'static str, given: &Given, source: &Rc<Source>) -> Result<()> {
        let names =
            || given.list().into_iter().map(|name| plain_name(name, given)).collect::<Result<Vec<_>>>();
        match key {
            "ranks" => {
                self.fields.spaced_ranks = given
                    .list()
                    .into_iter()
                    .filter(|it| it.contains(char::is_whitespace))
                    .take(MAX_ALIASES)
                    .map(str::to_owned)
                    .collect();
                return ranks(given).map(|ranks| self.ranks = ranks);
            }
            "colors" => return colors(given).map(|colors| self.colors = Some(colors)),
            "variant" => return plain_name(given.text()?, given).map(|name| self.variant = Some(name)),
            "count" => self.fields.count = Some(given.number(&keys::COUNTS)? as usize),
            "points" => self.fields.points = Some(given.number(&keys::POINTS)?),
            "wild" => self.fields.wild = Some(given.truth()?),
            "face_up" => self.fields.face_up = Some(given.truth()?),
            "art" => self.fields.art = Some(ArtDraft::read(given, source)?),
            "index" => self.fields.words.index = Some(read_index(given)?),
            "mods" => self.fields.mods = Some(ModReference::list(given, source, self.file)),
            "aliases" if given.list().len() > MAX_ALIASES => {
                return Err(given.problem(format!("a card has at most {MAX_ALIASES} aliases")));
            }
            "aliases" => self.fields.aliases = Some(names()?),
            "title" => self.fields.words.title = Some(Template::new(&one_line(given.text()?), &given.locate)),
            "rules" => {
                self.fields.words.rules = Some(Template::new(&printable(given.text()?), &given.locate))
            }
            _ => {
                self.fields.words.text = Some(Template::new(&printable(given.text()?.trim()), &given.locate))
            }
        }
        self.keys.push(key);
        Ok(())
    }
}

fn read_index(given: &Given) -> Result<Template> {
    let index = Template::new(&one_line(given.text()?), &given.locate);
    if !index.has_braces() && !fits_a_corner(&index.text) {
        return Err(given.problem(format!("`index` has at most {MAX_INDEX} letters, to fit in a corner")));
    }
    Ok(index)
}

pub fn fits_a_corner(index: &str) -> bool {
    normalize(index).chars().count() <= MAX_INDEX
}
