//! The entries of a deck's `cards`, and a mod's `card`.

use std::rc::Rc;

use super::art::ArtDraft;
use super::draft::{ModReference, OptionFor, colors, given_names, read_options, recognised};
use super::faces::FaceDraft;
use super::keys::{self, CARD_KEYS};
use super::limits::{MAX_ALIASES, MAX_NAME};
use super::looks::read_index;
use super::properties::{Property, read_properties};
use super::words::CardWords;
use super::yaml::YamlValue;
use crate::script::DeclaredCard;
use crate::text::{Given, Locator, Problem, Result, Source, Template, normalize, one_line, printable};

/// What an entry says about its cards. What it leaves out stays as it was.
#[derive(Clone, Default)]
pub struct Traits {
    pub count: Option<usize>,
    pub points: Option<i64>,
    pub wild: Option<bool>,
    pub art: Option<ArtDraft>,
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
    pub colors: Option<Vec<String>>,
    pub variant: Option<String>,
    pub properties: Vec<Property>,
    pub traits: Traits,
    pub keys: Vec<&'static str>,
    /// Which file of the `extends` chain it is in.
    pub file: usize,
    pub locate: Locator,
}

/// A colour or a rank, folded.
pub fn plain_name(written: &str, given: &Given) -> Result<String> {
    let name = normalize(written);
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

    pub fn from_yaml(node: &YamlValue<'_>, source: &Rc<Source>, file: usize) -> Result<Self> {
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
    pub fn from_mod(card: &DeclaredCard, owner: &ModReference) -> Result<Self> {
        let mut entry = Self::blank(usize::MAX, Rc::clone(&card.locate));
        entry.properties = card.properties.iter().map(Property::read).collect::<Result<_>>()?;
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

    fn checked(self) -> Result<Self> {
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

    fn set(&mut self, key: &'static str, given: &Given, source: Option<&Rc<Source>>) -> Result<()> {
        let names =
            || given.list().into_iter().map(|name| plain_name(name, given)).collect::<Result<Vec<_>>>();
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
            "index" => self.traits.words.index = Some(read_index(given)?),
            "mods" => self.traits.mods = Some(ModReference::list(given, source)),
            "aliases" if given.list().len() > MAX_ALIASES => {
                return Err(given.problem(format!("a card has at most {MAX_ALIASES} aliases")));
            }
            "aliases" => self.traits.aliases = Some(names()?),
            "title" => self.traits.words.title = Some(Template::new(&one_line(given.text()?), &given.locate)),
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
