//! A deck as its files and its command describe it, before any mod is loaded.

use std::rc::Rc;

use super::bundle::Recorder;
use super::cards::{CardEntry, plain_name};
use super::keys::{self, BACK_KEYS, DECK_KEYS};
use super::layout::Layout;
use super::limits::{MAX_COLORS, MAX_EXTENDS};
use super::palette::Palette;
use super::spec::{Addition, mod_name};
use super::yaml::{Document, KeyValue, YamlValue};
use super::zones::Zones;
use super::{DeckSpec, FileKind};
use crate::engine::OldResults;
use crate::text::{
    Given, Literal, Locator, Problem, Result, Source, Template, normalize, one_line, printable,
};

/// A mod, as a file or a command names it.
#[derive(Clone)]
pub struct ModReference {
    pub reference: String,
    pub from: Option<Rc<Source>>,
    pub locate: Locator,
}

impl ModReference {
    pub fn list(given: &Given, from: Option<&Rc<Source>>) -> Vec<Self> {
        let one = |reference: &str| Self {
            reference: reference.to_owned(),
            from: from.cloned(),
            locate: Rc::clone(&given.locate),
        };
        given.list().into_iter().map(one).collect()
    }

    pub fn name(&self) -> String {
        mod_name(&self.reference)
    }
}

/// An option, with the name of its mod or its card.
#[derive(Clone)]
pub struct OptionFor {
    pub owner: String,
    pub given: Given,
    /// Where the mod's name stands.
    pub locate: Locator,
    /// Which file of the `extends` chain it is in. A command comes after them all.
    pub file: usize,
}

#[derive(Default)]
pub struct SideDraft {
    pub colors: Vec<String>,
    pub entries: Vec<CardEntry>,
}

pub struct Draft {
    pub name: String,
    pub description: Option<Template>,
    pub how_to_play: Option<Template>,
    pub layout: Layout,
    /// The keys that the command has set, which mods cannot change.
    pub commanded: Vec<&'static str>,
    pub zones: Zones,
    pub palette: Palette,
    pub pairs: Vec<Given>,
    pub target: i64,
    pub max_turns: u32,
    pub old_results: OldResults,
    pub short_cuts: bool,
    /// The front, and the back if there is one.
    pub sides: Vec<SideDraft>,
    pub mods: Vec<ModReference>,
    /// A later one overrides an earlier.
    pub options: Vec<OptionFor>,
    /// The start of the deck's own file, for faults of the deck as a whole.
    pub locate: Locator,
    files_read: usize,
}

impl Draft {
    pub fn read(spec: &DeckSpec, library: &mut Recorder<'_>) -> Result<Self> {
        let source = library.find(FileKind::Deck, &spec.deck, None)?;
        let start = source.location(1, 1);
        let mut draft = Self {
            name: String::new(),
            description: None,
            how_to_play: None,
            layout: Layout::default(),
            commanded: Vec::new(),
            zones: Zones::default(),
            palette: Palette::default(),
            pairs: Vec::new(),
            target: 500,
            max_turns: 10_000,
            old_results: OldResults::default(),
            short_cuts: true,
            sides: vec![SideDraft::default()],
            mods: Vec::new(),
            options: Vec::new(),
            locate: Rc::new(move || Some(start.clone())),
            files_read: 0,
        };
        draft.read_file(&mut vec![source], library)?;
        spec.additions.iter().try_for_each(|addition| draft.add(addition, None))?;
        Ok(draft)
    }

    /// The names of the mods that `without` can leave out.
    pub fn listed_mods(&self) -> Vec<String> {
        self.mods.iter().map(ModReference::name).collect()
    }

    /// Reads the last file of `chain`, after the one that it extends.
    fn read_file(&mut self, chain: &mut Vec<Rc<Source>>, library: &mut Recorder<'_>) -> Result<()> {
        let Some(source) = chain.last().cloned() else { return Ok(()) };
        if let Some(spec) = library.open_pack(&source)? {
            chain.push(library.find(FileKind::Deck, &spec.deck, Some(&source))?);
            self.read_file(chain, library)?;
            return spec.additions.iter().try_for_each(|addition| self.add(addition, Some(&source)));
        }
        let document = Document::parse(&source)?;
        let entries = recognised(&document.root(), DECK_KEYS, "a deck")?;
        if let Some((_, node)) = entries.iter().find(|(key, node)| *key == "extends" && !node.is_null()) {
            let parent = parent_of(&source, node, chain, library)?;
            chain.push(parent);
            self.read_file(chain, library)?;
        }
        self.files_read += 1;
        (self.name, self.description) = (one_line(source.stem()), None);
        // `without` is about what is inherited, wherever in the file it stands.
        let (removals, others): (Vec<_>, Vec<_>) =
            entries.into_iter().partition(|(key, _)| *key == "without");
        for (key, node) in removals.into_iter().chain(others) {
            self.read_key(key, &node, &source)?;
        }
        self.palette.check_names(&self.sides.iter().flat_map(|side| &side.colors).collect::<Vec<_>>())?;
        Ok(())
    }

    fn read_key(&mut self, key: &str, node: &YamlValue<'_>, source: &Rc<Source>) -> Result<()> {
        match key {
            "extends" => {}
            "name" if node.is_null() => {}
            "cards" | "colors" => self.read_side(0, key, node, source)?,
            "back" => {
                self.sides.resize_with(2, SideDraft::default);
                for (key, node) in recognised(node, BACK_KEYS, "`back`")? {
                    self.read_side(1, key, &node, source)?;
                }
            }
            "mods" => {
                for item in node.items() {
                    self.mods.extend(ModReference::list(&item.given_or_blank(key)?, Some(source)));
                }
            }
            "shades" => self.palette.read_shades(node)?,
            "shapes" => self.palette.read_shapes(node)?,
            "zones" => self.zones.read(node)?,
            "options" => self.options.extend(read_options(node, self.files_read)?),
            _ => self.set(key, &node.given_or_blank(key)?)?,
        }
        Ok(())
    }

    fn read_side(&mut self, side: usize, key: &str, node: &YamlValue<'_>, source: &Rc<Source>) -> Result<()> {
        if key == "colors" {
            self.sides[side].colors = colors(&node.given_or_blank(key)?)?;
            return Ok(());
        }
        if key == "pairs" {
            self.pairs = node.items().iter().map(|item| item.given(key)).collect::<Result<_>>()?;
            return Ok(());
        }
        for item in node.items() {
            self.sides[side].entries.push(CardEntry::from_yaml(&item, source, self.files_read)?);
        }
        Ok(())
    }

    /// A key with a plain value, which a command can set too.
    fn set(&mut self, key: &str, given: &Given) -> Result<()> {
        match key {
            "name" => self.name = one_line(given.text()?),
            "description" => self.description = Some(Template::new(&printable(given.text()?), &given.locate)),
            "how_to_play" => self.how_to_play = Some(Template::new(&printable(given.text()?), &given.locate)),
            _ if Layout::has_key(key) => self.layout.set(key, given)?,
            "target" => self.target = given.number(&keys::TARGETS)?,
            "max_turns" => self.max_turns = given.number(&keys::TURN_CAPS)? as u32,
            "short_cuts" => self.short_cuts = given.truth()?,
            "colors" => self.sides[0].colors = colors(given)?,
            "without" => return given.list().into_iter().try_for_each(|name| self.leave_out(name, given)),
            _ => return Err(given.problem(format!("`{key}` can only be set in a deck file"))),
        }
        Ok(())
    }

    fn leave_out(&mut self, typed: &str, given: &Given) -> Result<()> {
        let (name, before) = (normalize(typed), self.mods.len());
        self.mods.retain(|listed| listed.name() != name);
        self.options.retain(|option| option.owner != name);
        if self.mods.len() < before {
            return Ok(());
        }
        Err(given
            .problem(format!("`{typed}` is not among the deck's `mods`, so it cannot be left out"))
            .suggest(typed, self.listed_mods())
            .help("a card is removed with `count: 0`"))
    }

    /// `pack` is the one whose deck was named with it.
    fn add(&mut self, addition: &Addition, pack: Option<&Rc<Source>>) -> Result<()> {
        let locate: Locator = Rc::new(|| None);
        match addition {
            Addition::Mod(reference) => {
                self.mods.push(ModReference { reference: reference.clone(), from: pack.cloned(), locate })
            }
            Addition::Setting { key, value } => {
                let given = |name: &str| Given {
                    name: name.to_owned(),
                    value: Literal::One(value.clone()),
                    is_bundled: false,
                    locate: Rc::clone(&locate),
                };
                match key.rsplit_once('.') {
                    Some((owner, option)) => self.options.push(OptionFor {
                        owner: normalize(owner),
                        given: given(option),
                        locate,
                        file: if pack.is_some() { self.files_read } else { usize::MAX },
                    }),
                    None => {
                        let hint = |problem: Problem| {
                            problem.help("a mod's option is written `MOD.OPTION=VALUE`; `+MOD` adds a mod, and `+without=MOD` leaves one out")
                        };
                        let proper = keys::recognise(key, DECK_KEYS, "a deck").map_err(hint)?;
                        self.set(proper, &given(key))?;
                        self.commanded.push(proper);
                    }
                }
            }
        }
        Ok(())
    }
}

/// A map's values under the proper names of their keys.
pub fn recognised<'a>(
    node: &YamlValue<'a>,
    known: &[keys::Key],
    owner: &str,
) -> Result<Vec<(&'static str, YamlValue<'a>)>> {
    let mut entries: Vec<(&'static str, YamlValue<'a>)> = Vec::new();
    for KeyValue { key, value, is_merged, .. } in node.entries(owner)? {
        let written = key.text().unwrap_or_default();
        let name = keys::recognise(written, known, owner).map_err(|problem| problem.at((key.locator())()))?;
        if entries.iter().any(|(earlier, _)| *earlier == name) {
            if is_merged {
                continue;
            }
            return Err(key
                .problem(format!("`{written}` says again what another key has said"))
                .help("keep one of the two"));
        }
        entries.push((name, value));
    }
    Ok(entries)
}

pub fn read_options(node: &YamlValue<'_>, file: usize) -> Result<Vec<OptionFor>> {
    let mut options = Vec::new();
    for KeyValue { name: owner, key, value: of_mod, .. } in node.entries("`options`")? {
        let hint = |problem: Problem| problem.help("write `options: { MOD: { OPTION: VALUE } }`");
        for KeyValue { key: name, value, .. } in
            of_mod.entries(&format!("the options of `{owner}`")).map_err(hint)?
        {
            options.push(OptionFor {
                owner: owner.clone(),
                given: given_names(&value, name.text().unwrap_or_default())?,
                locate: key.locator(),
                file,
            });
        }
    }
    Ok(options)
}

/// For a value that may name a rank or a colour: `null` can be such a name, so only `~` is no value.
pub fn given_names(node: &YamlValue<'_>, key: &str) -> Result<Given> {
    if node.text() == Some("~") { node.given_or_blank(key) } else { node.given(key) }
}

pub fn colors(given: &Given) -> Result<Vec<String>> {
    if given.list().len() > MAX_COLORS {
        return Err(given.problem(format!("a deck has at most {MAX_COLORS} colours")));
    }
    let mut colors: Vec<String> = Vec::new();
    for written in given.list() {
        let color = plain_name(written, given)?;
        if colors.contains(&color) {
            return Err(given.problem(format!("the colour `{color}` is listed twice")));
        }
        colors.push(color);
    }
    Ok(colors)
}

/// The deck that `extends` names in `source`, which is the last of `chain`.
fn parent_of(
    source: &Source,
    node: &YamlValue<'_>,
    chain: &[Rc<Source>],
    library: &mut Recorder<'_>,
) -> Result<Rc<Source>> {
    let given = node.given("extends")?;
    let parent = library.find(FileKind::Deck, given.text()?, Some(source));
    let parent = parent.map_err(|problem| problem.at((given.locate)()))?;
    if chain.contains(&parent) {
        let circle: Vec<&str> = chain.iter().chain([&parent]).map(|source| source.stem()).collect();
        return Err(given.problem(format!("decks extend each other in a circle: {}", circle.join(" → "))));
    }
    if chain.len() >= MAX_EXTENDS {
        return Err(given.problem(format!("more than {MAX_EXTENDS} decks extend each other")));
    }
    Ok(parent)
}
