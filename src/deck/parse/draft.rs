//! A deck as its files and its command describe it, before any mod is loaded.

use std::rc::Rc;

use super::art::ArtDraft;
use super::cards::CardEntry;
use super::deal_size;
use super::keys::{self, BACK_KEYS, DECK_KEYS, FORMAT_KEYS};
use super::palette::Palette;
use super::round_settings::RoundSettings;
use super::spreadsheet::SpreadsheetCards;
use super::values::{ModReference, OptionSetting, colors, known_entries, read_options};
use super::zones::Zones;
use crate::deck::find::kind::FileKind;
use crate::deck::find::spec::{Addition, DeckSpec};
use crate::deck::limits::MAX_EXTENDS;
use crate::deck::sentences::{Rule, read_house_rule, slug};
use crate::deck::stored::recorder::Recorder;
use crate::deck::yaml::{Document, YamlValue};
use crate::engine::OldResults;
use crate::language::{Language, Template};
use crate::text::{
    Given, Literal, Location, Locator, Problem, Result, Source, normalize, one_line, printable,
};

#[derive(Default)]
pub struct SideDraft {
    pub colors: Vec<String>,
    pub entries: Vec<CardEntry>,
}

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub description: Option<Template>,
    pub how_to_play: Option<Template>,
    pub language: Rc<Language>,
    /// A file names the language, and no command, so the deck's own words may well be in it.
    pub is_in_own_language: bool,
    pub round_settings: RoundSettings,
    /// The keys that the command has set, which mods cannot change.
    pub set_by_command: Vec<&'static str>,
    pub zones: Zones,
    pub palette: Palette,
    /// A later language makes it good, so a deck can name a catalogue that is yet to be written.
    language_fault: Option<Problem>,
    pub card_back: Option<ArtDraft>,
    pub reference_cards: usize,
    pub reference_text: Option<Template>,
    pub pairs: Vec<Given>,
    pub told_properties: Vec<String>,
    pub match_by: Option<Given>,
    /// With the file of the `extends` chain that gives it. A command comes after them all.
    pub target: Option<(i64, usize)>,
    pub outcome_file: usize,
    pub rounds: Option<u32>,
    pub max_turns: u32,
    pub old_results: OldResults,
    pub short_cuts: bool,
    /// The front, and the back if there is one.
    pub sides: Vec<SideDraft>,
    pub mods: Vec<ModReference>,
    /// A later one overrides an earlier.
    pub options: Vec<OptionSetting>,
    /// The start of the deck's own file, for faults of the deck as a whole.
    pub start: Option<Location>,
    files_read: usize,
    house_rules_read: usize,
}

impl Draft {
    pub fn read(spec: &DeckSpec, library: &mut Recorder<'_>) -> Result<Self> {
        let source = library.find(FileKind::Deck, &spec.deck, None)?;
        let mut draft = Self {
            max_turns: 10_000,
            short_cuts: true,
            sides: vec![SideDraft::default()],
            start: Some(source.location(1, 1)),
            ..Self::default()
        };
        draft.read_file(&mut vec![source], library)?;
        spec.additions.iter().try_for_each(|addition| draft.add(addition, None, library))?;
        draft.language_fault.take().map_or(Ok(draft), Err)
    }

    /// The options of the deck and of its cards, each with the name of its mod.
    pub fn all_options(&self) -> impl Iterator<Item = (&str, &Given)> {
        let of_cards =
            self.sides.iter().flat_map(|side| &side.entries).flat_map(|entry| &entry.fields.options);
        self.options.iter().chain(of_cards).map(|option| (option.owner.as_str(), &option.given))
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
            return spec.additions.iter().try_for_each(|addition| self.add(addition, Some(&source), library));
        }
        let document = Document::parse(&source)?;
        let mut entries = known_entries(&document.root(), DECK_KEYS, "a deck")?;
        if let Some((_, node)) = entries.iter().find(|(key, node)| *key == "extends" && !node.is_null()) {
            let parent = parent_of(&source, node, chain, library)?;
            chain.push(parent);
            self.read_file(chain, library)?;
        }
        if let Some((_, node)) = entries.iter().find(|(key, node)| *key == "cards_from" && !node.is_null()) {
            self.read_spreadsheet(&node.given("cards_from")?, &source, library)?;
        }
        if let Some((_, node)) = entries.iter().find(|(key, node)| *key == "language" && !node.is_null()) {
            let given = node.given("language")?;
            let read = self.read_language(given.text()?, Some(&source), library);
            self.language_fault = read.err().map(|it| it.at((given.locate)()));
            self.is_in_own_language = true;
        }
        self.files_read += 1;
        (self.name, self.description) = (one_line(source.stem()), None);
        // `without` applies to inherited mods only, so it is read first. House rules outrank `mods`.
        entries.sort_by_key(|(key, _)| (*key != "without", *key == "house_rules"));
        for (key, node) in entries {
            self.read_key(key, &node, &source)?;
        }
        self.palette.check_names(&self.sides.iter().flat_map(|side| &side.colors).collect::<Vec<_>>())?;
        Ok(())
    }

    /// A later catalogue of the same language adds to the earlier.
    fn read_language(
        &mut self,
        named: &str,
        from: Option<&Source>,
        library: &mut Recorder<'_>,
    ) -> Result<()> {
        let source = library.find(FileKind::Language, named, from)?;
        let earlier = Rc::into_inner(std::mem::take(&mut self.language)).unwrap_or_default();
        self.language = Rc::new(Language::read(&source, earlier)?);
        Ok(())
    }

    /// It counts as a file between the deck and its parent, so that the deck's own keys can change its cards.
    fn read_spreadsheet(&mut self, path: &Given, from: &Source, library: &mut Recorder<'_>) -> Result<()> {
        let source = library.find(FileKind::Spreadsheet, path.text()?, Some(from));
        let source = source.map_err(|problem| problem.at((path.locate)()))?;
        self.files_read += 1;
        let SpreadsheetCards { sides, pairs, shades, told_properties } =
            SpreadsheetCards::read(&source, self.files_read)?;
        if sides.len() == 2 {
            self.sides.resize_with(2, SideDraft::default);
            self.pairs = pairs;
        }
        for (side, read) in self.sides.iter_mut().zip(sides) {
            if side.colors.is_empty() {
                side.colors = read.colors;
            }
            side.entries.extend(read.entries);
        }
        self.told_properties.extend(told_properties);
        self.palette.add_shades(shades);
        Ok(())
    }

    fn read_key(&mut self, key: &str, node: &YamlValue<'_>, source: &Rc<Source>) -> Result<()> {
        match key {
            "extends" | "cards_from" | "language" => {}
            "name" if node.is_null() => {}
            "cards" | "colors" => self.read_side(0, key, node, source)?,
            "back" => {
                self.sides.resize_with(2, SideDraft::default);
                for (key, node) in known_entries(node, BACK_KEYS, "`back`")? {
                    self.read_side(1, key, &node, source)?;
                }
            }
            "mods" => {
                for item in node.items() {
                    self.mods.extend(ModReference::list(&item.given_or_blank(key)?, source, self.files_read));
                }
            }
            "house_rules" => {
                for item in node.items() {
                    self.house_rules_read += 1;
                    let name = |rule: &Rule| match rule.title.as_deref().map(slug) {
                        Some(name) if name.starts_with(char::is_alphabetic) => name,
                        _ => format!("rule-{}", self.house_rules_read),
                    };
                    let read = read_house_rule(&item, source)?;
                    self.mods.push(ModReference::of_rule(read, name, source, self.files_read)?);
                }
            }
            "hand_size" => self.set(key, &deal_size::given(node, key)?)?,
            "card_back" => self.card_back = Some(ArtDraft::read(&node.given_or_blank(key)?, source)?),
            "shades" => self.palette.read_shades(node)?,
            "shapes" => self.palette.read_shapes(node)?,
            "zones" => self.zones.read(node)?,
            "options" => self.options.extend(read_options(node, self.files_read)?),
            _ => self.set(key, &node.given_or_blank(key)?)?,
        }
        Ok(())
    }

    fn read_side(&mut self, side: usize, key: &str, node: &YamlValue<'_>, source: &Rc<Source>) -> Result<()> {
        match key {
            "colors" => self.sides[side].colors = colors(&node.given_or_blank(key)?)?,
            "pairs" => self.pairs = node.items().iter().map(|item| item.given(key)).collect::<Result<_>>()?,
            _ => {
                for item in node.items() {
                    self.sides[side].entries.push(CardEntry::from_yaml(&item, source, self.files_read)?);
                }
            }
        }
        Ok(())
    }

    /// A key with a plain value, which a command can set too.
    fn set(&mut self, key: &str, given: &Given) -> Result<()> {
        match key {
            "outcome" => self.outcome_file = self.files_read,
            // The later of the two says how the match ends.
            "target" => self.rounds = None,
            _ => {}
        }
        match key {
            "name" => self.name = one_line(given.text()?),
            "description" => self.description = Some(Template::new(&printable(given.text()?), &given.locate)),
            "how_to_play" => self.how_to_play = Some(Template::new(&printable(given.text()?), &given.locate)),
            _ if FORMAT_KEYS.iter().any(|known| known.name == key) => self.round_settings.set(key, given)?,
            "reference_cards" => self.reference_cards = given.number(&keys::REFERENCE_CARDS)? as usize,
            "reference_text" => {
                self.reference_text = Some(Template::new(&printable(given.text()?), &given.locate))
            }
            "target" => self.target = Some((given.number(&keys::TARGETS)?, self.files_read)),
            "rounds" => self.rounds = Some(given.number(&keys::ROUNDS)? as u32),
            "max_turns" => self.max_turns = given.number(&keys::TURN_CAPS)? as u32,
            "match_by" => self.match_by = Some(given.clone()),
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

    /// `pack` is set if the addition comes from a pack's spec and not from the command.
    fn add(
        &mut self,
        addition: &Addition,
        pack: Option<&Rc<Source>>,
        library: &mut Recorder<'_>,
    ) -> Result<()> {
        if let Some((FileKind::Language, named)) = addition.file() {
            (self.is_in_own_language, self.language_fault) = (false, None);
            return self.read_language(named, pack.map(|pack| &**pack), library);
        }
        let locate: Locator = Rc::new(|| None);
        match addition {
            Addition::Mod(reference) => {
                let (from, file) = (pack.cloned(), self.files_read + 1);
                self.mods.push(ModReference { reference: reference.clone(), from, file, locate, rule: None })
            }
            Addition::Setting { key, value } => {
                let given = |name: &str| Given {
                    name: name.to_owned(),
                    value: Literal::One(value.clone()),
                    is_bundled: false,
                    locate: Rc::clone(&locate),
                };
                match key.rsplit_once('.') {
                    Some((owner, option)) => self.options.push(OptionSetting {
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
                        self.set_by_command.push(proper);
                        match (proper, &mut self.target) {
                            ("target", Some((_, file))) => *file += 1,
                            ("outcome", _) => self.outcome_file += 1,
                            _ => {}
                        }
                    }
                }
            }
        }
        Ok(())
    }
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
