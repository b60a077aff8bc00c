//! The placeholders that a text for players can use, and their values under one deck.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::features::Feature;
use super::rulebook::Rulebook;
use crate::deck::parse::cards::CardWords;
use crate::deck::parse::property::VARIANT;
use crate::engine::{Face, FaceInfo, Hook, RuleTitle, Value};
use crate::language::{Language, Template, msg, tr};
use crate::script::{ModOption, Script};
use crate::text::{Problem, closest, normalize, one_line, title_case};

const MAX_WARNINGS: usize = 10;

/// The context in which a template is filled: the mod that wrote it, and the card that it describes.
#[derive(Clone, Copy)]
pub struct TemplateScope<'a> {
    pub rules: &'a Rulebook,
    /// `None` for the deck's own text.
    pub script: Option<&'a Script>,
    pub face: Option<Face>,
}

impl<'a> TemplateScope<'a> {
    pub fn fill(self, template: &Template) -> String {
        template.fill(self.rules.language(), &mut |name| self.value(name))
    }

    fn value(self, name: &str) -> Option<String> {
        if let Some(wanted) = name.strip_prefix('+') {
            let is_a_name = wanted.starts_with(char::is_alphabetic);
            let is_loaded = |wanted: &str| self.mods().any(|script| script.name == normalize(wanted));
            return is_a_name.then(|| yes_or_no(wanted.split(" or +").any(is_loaded)));
        }
        if let Some(other) = name.strip_prefix("after +") {
            let own = self.script?;
            let mut earlier = self.rules.mod_list.as_added.iter().take_while(|name| **name != own.name);
            return Some(yes_or_no(earlier.any(|name| *name == normalize(other))));
        }
        if let Some(feature) = name.strip_prefix("game has ") {
            return Some(yes_or_no(self.rules.has(Feature::named(&normalize(feature))?)));
        }
        if let Some(inner) = name.strip_suffix(" as title") {
            let value = self.value(inner)?;
            return Some(value.parse().ok().and_then(number_in_words).unwrap_or_else(|| title_case(&value)));
        }
        if let Some(property) = name.strip_prefix("ranks by ") {
            return self.rules.ranks_by(property);
        }
        if let Some(properties) = name.strip_prefix("ranks without ") {
            return Some(self.rules.ranks_without(properties));
        }
        if let Some(option) = name.strip_suffix(" as cards") {
            return Some(self.rules.cards_among(self.option(option)?.value.split(',')));
        }
        match (self.option(name), name.split_once('.')) {
            (Some(option), _) => Some(option.in_words(self.rules.language())),
            (None, Some(("deck", fact))) => self.rules.fact(fact),
            (None, Some(("card", fact))) => self.card_fact(fact),
            _ => None,
        }
    }

    /// The mods that run for the card, its own first; or else all of the deck's.
    fn mods(self) -> Box<dyn Iterator<Item = &'a Rc<Script>> + 'a> {
        match self.face {
            Some(face) => Box::new(self.rules.mods_of(face).chain(self.rules.general_mods())),
            None => Box::new(self.rules.mods().iter()),
        }
    }

    /// The options that can be named without a `MOD.` prefix.
    fn own_options(self) -> Vec<&'a ModOption> {
        match self.script {
            Some(script) => script.declared.options.iter().collect(),
            None => self.mods().flat_map(|script| &script.declared.options).collect(),
        }
    }

    fn option(self, name: &str) -> Option<&'a ModOption> {
        let name = normalize(name);
        let of_another_mod = || {
            let (owner, name) = name.rsplit_once('.')?;
            let script = self.mods().chain(self.rules.mods()).find(|script| script.name == owner)?;
            script.declared.options.iter().find(|option| normalize(&option.name) == name)
        };
        self.own_options().into_iter().find(|option| normalize(&option.name) == name).or_else(of_another_mod)
    }

    /// A mod may run for no card in particular, and then each is blank.
    fn card_fact(self, fact: &str) -> Option<String> {
        let catalog = self.rules.catalog();
        let Some(face) = self.face else { return self.script.map(|_| String::new()) };
        let info = catalog.face(face);
        match fact {
            "name" => Some(self.rules.card_name(face)),
            "wild" => Some(yes_or_no(info.wild)),
            "points" => Some(info.points.to_string()),
            _ if catalog.properties.iter().any(|known| known == fact) => Some(
                self.rules
                    .property(face, fact)
                    .map(|it| in_words(self.rules.language(), it))
                    .unwrap_or_default(),
            ),
            "colour" | "color" => Some(info.color.map_or("", |color| catalog.color_name(color)).to_owned()),
            "penalty" => {
                let gives_one = |script: &Rc<Script>| {
                    script.functions().any(|(name, _)| Hook::named(name) == Some(Hook::PenaltyOf))
                };
                Some(yes_or_no(self.rules.mods_of(face).any(gives_one)))
            }
            // A mod may serve decks that lack the property.
            _ => self.script.map(|_| String::new()),
        }
    }

    /// A deck's braces may be literal text, so there only a likely typo gets a warning.
    fn unknown_names(self, template: &Template) -> Vec<Problem> {
        let mut unknown = Vec::new();
        template.fill(self.rules.language(), &mut |name| {
            let value = self.value(name);
            // An option of a mod that is not loaded may stand in a sentence that is left out.
            let is_of_an_absent_mod = name.split_once('.').is_some_and(|(owner, _)| {
                !["deck", "card"].contains(&owner)
                    && self.rules.mods().iter().all(|it| it.name != normalize(owner))
            });
            if value.is_none() && !is_of_an_absent_mod && unknown.len() < MAX_WARNINGS {
                unknown.push(name.to_owned());
            }
            value
        });
        if unknown.is_empty() {
            return Vec::new();
        }
        let mut known: Vec<String> = self.own_options().iter().map(|option| option.name.clone()).collect();
        known.extend(self.rules.option_keys());
        let warning = |name: String| {
            let name = name.trim_end_matches(" as title");
            let near = closest(name, known.iter().filter(|known| known.contains('.') == name.contains('.')));
            let cure = match near {
                Some(near) => format!("; did you mean `{near}`?"),
                None if self.script.is_some() => String::new(),
                None => return None,
            };
            let message = format!("`{name}` names no option, so the text keeps its braces{cure}");
            Some(Problem::load(message).at((template.locate)()))
        };
        unknown.into_iter().filter_map(warning).collect()
    }
}

impl Rulebook {
    /// The mods that run for every card.
    pub fn general_mods(&self) -> impl Iterator<Item = &Rc<Script>> {
        self.mod_list.general.iter().map(|&script| &self.mod_list.scripts[script])
    }

    /// Every mod, from the first that was added to the one that has the last word.
    pub fn mods_as_added(&self) -> impl Iterator<Item = &Script> {
        let named = |name: &String| self.mods().iter().find(|script| script.name == *name);
        self.mod_list.as_added.iter().filter_map(named).map(|script| &**script)
    }

    pub fn general_mods_as_added(&self) -> impl Iterator<Item = &Script> {
        self.mods_as_added().filter(|script| self.is_general(script))
    }

    pub fn is_general(&self, script: &Script) -> bool {
        self.general_mods().any(|general| general.name == script.name)
    }

    pub fn card_words(&self, face: Face) -> &CardWords {
        &self.card_fields[usize::from(face.0)].words
    }

    pub fn card_title(&self, face: Face) -> Option<&str> {
        self.titles.get(&face).map(String::as_str)
    }

    /// Fills titles and indices up front, since other placeholders refer to them. A blank one clears the
    /// inherited value.
    pub(super) fn fill_names(&mut self) {
        let faces: Vec<Face> = self.catalog().all_faces().map(|(face, _)| face).collect();
        for face in faces {
            let CardWords { title, index, .. } = self.card_words(face).clone();
            let fill = |name: Template| {
                (
                    one_line(&TemplateScope { rules: self, script: None, face: Some(face) }.fill(&name)),
                    name.locate,
                )
            };
            let (title, index) = (title.map(fill), index.map(fill));
            if let Some((title, _)) = title.filter(|(title, _)| !title.is_empty()) {
                self.titles.insert(face, title);
            }
            if let Some((index, locate)) = index
                && let Err(problem) = self.looks.set_index(face, index)
            {
                let problem = problem.at(locate());
                if self.warnings.iter().all(|known| known.located_message() != problem.located_message()) {
                    self.warnings.push(problem);
                }
            }
        }
    }

    /// A card's name for people, without its colour.
    pub fn card_name(&self, face: Face) -> String {
        match (self.card_title(face), self.property(face, VARIANT)) {
            (Some(title), _) => title.to_owned(),
            (None, Some(variant)) => {
                let variant = self.language().name(&title_case(&in_words(self.language(), variant)));
                format!("{} {variant}", self.rank_name(face))
            }
            (None, None) => self.rank_name(face),
        }
    }

    /// A card's rank, for people.
    pub fn rank_name(&self, face: Face) -> String {
        self.language().name(&title_case(self.catalog().rank_name(self.catalog().face(face).rank)))
    }

    /// By face. A card keeps its own name if it has no translation, or would share that with another card.
    pub(super) fn spoken_names(&self) -> Vec<String> {
        let (catalog, language) = (self.catalog(), self.language());
        let name = |(face, info): (Face, &FaceInfo)| {
            let color = info.color.map(|color| catalog.color_name(color));
            let own = color.map_or(&*info.name, |color| &info.name[color.len() + 1..]);
            let title = self.card_words(face).title.as_ref().filter(|_| info.number.is_none());
            let translated = match title.filter(|title| language.entry(&title.text).is_some()) {
                Some(_) => Some(self.card_name(face)),
                None if title.is_some() && self.is_in_own_language => Some(self.card_name(face)),
                None if own == catalog.rank_name(info.rank) => language.translated_name(own),
                None => Some(self.card_name(face)).filter(|name| normalize(name) != own),
            };
            let parts = color
                .map(|color| language.name(color))
                .into_iter()
                .chain(translated.or(Some(own.to_owned())));
            parts.collect::<Vec<_>>().join(" ").replace(' ', "-")
        };
        let mut names: Vec<String> = catalog.all_faces().map(name).collect();
        let mut meanings = BTreeMap::<String, BTreeSet<&str>>::new();
        for (name, info) in names.iter().zip(&catalog.faces) {
            for spelling in [normalize(name), info.name.clone()] {
                meanings.entry(spelling).or_default().insert(&info.name);
            }
        }
        for (name, info) in names.iter_mut().zip(&catalog.faces) {
            if meanings[&normalize(name)].len() > 1 {
                name.clone_from(&info.name);
            }
        }
        names
    }

    pub(super) fn rule_title(&self, script: &Script) -> RuleTitle {
        if let Some(title) = &script.declared.words.title {
            return RuleTitle::Rule(self.language().text(title));
        }
        let faces = self.catalog().all_faces().map(|(face, _)| face);
        let own = faces.filter(|&face| self.mods_of(face).any(|own| own.name == script.name));
        let mut names = own.map(|face| self.card_name(face));
        let name = names.next().filter(|first| names.all(|other| other == *first));
        name.map_or(RuleTitle::Untitled, RuleTitle::Card)
    }

    /// Its value, unless that is false or missing.
    pub fn property(&self, face: Face, name: &str) -> Option<&Value> {
        let index = self.catalog().properties.iter().position(|known| known == name)?;
        let value = self.catalog().face(face).properties.get(index);
        value.filter(|value| !matches!(value, Value::Nothing | Value::Bool(false)))
    }

    pub fn language(&self) -> &Language {
        &self.catalog().language
    }

    /// The deck's name, as players read it.
    pub fn title(&self) -> String {
        self.language().text(&self.name)
    }

    /// "colour" or "suit", as players read it.
    pub fn color_word(&self) -> String {
        self.catalog().spoken_color_word()
    }

    fn fact(&self, fact: &str) -> Option<String> {
        let catalog = self.catalog();
        Some(match normalize(fact).as_str() {
            "rounds" => catalog.rounds.unwrap_or(0).to_string(),
            "target" => catalog.target.to_string(),
            "hand-size" => catalog.hand_size.in_words(self.language(), |cards| cards.to_string()),
            "colour" | "color" => catalog.color_word.to_owned(),
            "places" => yes_or_no(catalog.format.places),
            "actions" => self.action_cards(),
            "passes" => yes_or_no(self.has(Feature::Passing)),
            "answers" => yes_or_no(catalog.penalties_can_be_answered()),
            _ => return None,
        })
    }

    /// A number card or a variant is called by its rank, whatever its title.
    fn rank_title(&self, face: Face) -> String {
        let info = self.catalog().face(face);
        if info.number.is_some() || self.property(face, VARIANT).is_some() {
            return self.rank_name(face);
        }
        self.card_name(face)
    }

    /// The names of the cards that have a mod and are not wild, or "action card" if ranks do not identify
    /// them.
    fn action_cards(&self) -> String {
        let catalog = self.catalog();
        let acts = |info: &&FaceInfo| !info.plain && !info.wild;
        let ranks: BTreeSet<u16> = catalog.faces.iter().filter(acts).map(|info| info.rank.0).collect();
        if catalog.faces.iter().any(|info| info.plain && ranks.contains(&info.rank.0)) {
            return tr!(self.language(), "action card");
        }
        self.cards_among(ranks.iter().map(|&rank| catalog.ranks[usize::from(rank)].as_str()))
    }

    /// Those of these ranks that the deck has.
    fn cards_among<'a>(&self, ranks: impl Iterator<Item = &'a str>) -> String {
        let catalog = self.catalog();
        let title = |rank: String| {
            let (face, _) = catalog.all_faces().find(|(_, info)| catalog.rank_name(info.rank) == rank)?;
            Some(self.rank_title(face))
        };
        let titles: Vec<String> = ranks.map(normalize).filter_map(title).collect();
        if titles.is_empty() { String::new() } else { self.language().or(titles) }
    }

    /// The ranks that have none of these properties, of which `number` is the rank's own.
    fn ranks_without(&self, properties: &str) -> String {
        let catalog = self.catalog();
        let properties: Vec<_> =
            properties.split(" or ").map(|name| (name, self.usual_numbers(name))).collect();
        let has = |face, name, usual| {
            self.property(face, name).is_some()
                || self.number_of(face, name, usual).is_some()
                || name == "number" && catalog.face(face).number.is_some()
        };
        let lacking = catalog
            .all_faces()
            .filter(|(face, _)| !properties.iter().any(|(name, usual)| has(*face, name, usual)));
        let ranks: BTreeSet<u16> = lacking.map(|(_, info)| info.rank.0).collect();
        self.cards_among(ranks.iter().map(|&rank| catalog.ranks[usize::from(rank)].as_str()))
    }

    fn number_of(&self, face: Face, property: &str, usual: &[Option<i64>]) -> Option<i64> {
        match self.property(face, property) {
            Some(&Value::Number(value)) => Some(value),
            _ => *usual.get(usize::from(face.0))?,
        }
    }

    /// Combinations give the cards heights even if the deck does not. Empty for any other property.
    fn usual_numbers(&self, property: &str) -> Vec<Option<i64>> {
        let is_missing = property == "height" && !self.catalog().properties.iter().any(|it| it == property);
        if is_missing { self.catalog().usual_heights() } else { Vec::new() }
    }

    /// The ranks from the least value of a property to the greatest.
    fn ranks_by(&self, property: &str) -> Option<String> {
        let mut ranked: Vec<(i64, String)> = Vec::new();
        let mut seen = BTreeSet::new();
        let usual = self.usual_numbers(property);
        for (face, info) in self.catalog().all_faces() {
            if let Some(value) = self.number_of(face, property, &usual)
                && seen.insert((value, info.rank.0))
            {
                ranked.push((value, self.rank_title(face)));
            }
        }
        ranked.sort_by_key(|(value, _)| *value);
        let steps = ranked.chunk_by(|one, next| one.0 == next.0);
        let steps = steps.map(|equals| self.language().or(equals.iter().map(|(_, title)| title)));
        (!ranked.is_empty()).then(|| steps.collect::<Vec<_>>().join(", "))
    }

    /// A warning for each placeholder that looks like a misspelt option.
    pub(super) fn template_warnings<'a>(
        &'a self,
        of_deck: impl Iterator<Item = &'a Template>,
    ) -> Vec<Problem> {
        let deck = TemplateScope { rules: self, script: None, face: None };
        let mut texts: Vec<(TemplateScope<'_>, &Template)> = of_deck.map(|text| (deck, text)).collect();
        for (face, _) in self.catalog().all_faces() {
            let CardWords { title, index, text, rules } = self.card_words(face);
            texts.extend(
                [title, index, text, rules]
                    .into_iter()
                    .flatten()
                    .map(|text| (TemplateScope { face: Some(face), ..deck }, text)),
            );
        }
        // Tests check the bundled mods' placeholders, so loading skips them.
        for script in self.mods().iter().filter(|script| !script.source.is_bundled()) {
            let scope = TemplateScope { script: Some(script), ..deck };
            texts.extend(script.declared.words.sentences().map(|sentence| (scope, &sentence.text)));
        }
        let mut seen = BTreeSet::new();
        texts.retain(|(_, template)| seen.insert(template.text.as_ptr()) && template.has_braces());
        texts.into_iter().flat_map(|(scope, text)| scope.unknown_names(text)).take(MAX_WARNINGS).collect()
    }
}

fn yes_or_no(truth: bool) -> String {
    if truth { msg!("yes") } else { msg!("no") }.key.into()
}

/// In English, which is translated where it is filled in.
fn number_in_words(number: usize) -> Option<String> {
    #[rustfmt::skip]
    let words = [
        msg!("Zero"), msg!("One"), msg!("Two"), msg!("Three"), msg!("Four"), msg!("Five"), msg!("Six"),
        msg!("Seven"), msg!("Eight"), msg!("Nine"), msg!("Ten"), msg!("Eleven"), msg!("Twelve"),
    ];
    words.into_iter().nth(number).map(|word| word.key.into())
}

/// The value of a card's property.
pub fn in_words(language: &Language, value: &Value) -> String {
    match value {
        Value::Bool(truth) => yes_or_no(*truth),
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text.to_string(),
        Value::List(items) => language.and(items.iter().map(|item| language.name(&in_words(language, item)))),
        _ => String::new(),
    }
}
