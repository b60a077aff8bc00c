//! A deck's rules in words for its players, made from the deck and its mods.
//!
//! A [`Sheet`] is plain data, which `plain`, `html` and the printer lay out.

mod actions;
mod basics;
mod cards;
mod changes;
mod house_rules;
mod html;
mod modder;
mod overruling;
mod plain;
mod properties;
mod rows;
#[cfg(test)]
mod tests;
mod usual;
mod zones;

use std::rc::Rc;

use crate::deck::Rulebook;
use crate::engine::Face;
use crate::language::{Language, tr};
use crate::script::Topic;

pub use cards::{CardText, label, look_up, with_color};
pub use changes::rule_changes;
pub use house_rules::house_rule;
pub use html::html;
pub use modder::mod_text;

pub struct Sheet {
    pub language: Rc<Language>,
    pub title: String,
    /// Paragraphs.
    pub description: Vec<String>,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub heading: String,
    pub body: Body,
}

pub enum Body {
    List(Vec<String>),
    Entries(Vec<Entry>),
    Table { header: Vec<String>, rows: Vec<Vec<String>> },
}

/// What one card or one house rule does.
pub struct Entry {
    pub title: String,
    /// A card to picture beside it.
    pub face: Option<Face>,
    pub paragraphs: Vec<String>,
}

impl Section {
    fn new(heading: String, body: Body) -> Self {
        Self { heading, body }
    }

    fn is_empty(&self) -> bool {
        match &self.body {
            Body::List(items) => items.is_empty(),
            Body::Entries(entries) => entries.is_empty(),
            Body::Table { rows, .. } => rows.is_empty(),
        }
    }
}

impl Sheet {
    pub fn of(rules: &Rulebook) -> Self {
        let (catalog, language) = (rules.catalog(), rules.language());
        let pair = |&(front, back)| language.and([front, back].map(|face| cards::with_color(rules, face)));
        let house_rules =
            house_rules::further(rules, &basics::Basics::of(rules)).into_iter().map(|(_, entry)| entry);
        let list = |(heading, items)| Section::new(heading, Body::List(items));
        let mut sections: Vec<Section> = basics::lists(rules).into_iter().map(list).collect();
        sections.extend([
            Section::new(tr!(language, "Special cards"), Body::Entries(cards::entries(rules))),
            Section::new(tr!(language, "More rules"), Body::Entries(house_rules.collect())),
            Section::new(
                tr!(language, "The {count} {count: card | cards}", count = catalog.card_count),
                rows::table(rules),
            ),
            Section::new(tr!(language, "Marks on the cards"), Body::List(properties::of_deck(rules))),
            Section::new(
                tr!(language, "Printed on one card"),
                Body::List(catalog.pairs.iter().map(pair).collect()),
            ),
        ]);
        sections.retain(|section| !section.is_empty());
        Self {
            language: Rc::clone(&catalog.language),
            title: rules.title(),
            description: paragraphs(&rules.description),
            sections,
        }
    }
}

/// The opening rules, from the deal to the end of the game.
pub fn how_to_play(rules: &Rulebook) -> Vec<String> {
    basics::lists(rules).into_iter().flat_map(|(_, items)| items).collect()
}

/// The titles and the texts of a reference card: the deck's own words, or else a turn and what each card does.
pub fn reference(rules: &Rulebook) -> Vec<(String, String)> {
    if !rules.reference_text.is_empty() {
        return paragraphs(&rules.reference_text).into_iter().map(|text| (String::new(), text)).collect();
    }
    let basics = basics::Basics::of(rules);
    let turn = paragraphs(&rules.how_to_play).into_iter().next();
    let turn = turn.unwrap_or_else(|| joined([Topic::Play, Topic::Draw].map(|topic| basics.on(topic))));
    let texts = rules.catalog().all_faces().map(|(face, _)| (face, CardText::of(rules, face).short));
    let of_cards = faces_by(texts.filter(|(_, text)| !text.is_empty())).into_iter();
    let of_cards = of_cards.map(|(text, faces)| (cards::labels(rules, &faces), text));
    [(String::new(), turn)].into_iter().chain(of_cards).collect()
}

fn paragraphs(text: &str) -> Vec<String> {
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

/// Sentences as one paragraph, without the empty ones.
fn joined(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().filter(|sentence| !sentence.is_empty()).collect::<Vec<_>>().join(" ")
}

fn add_new<T: PartialEq>(known: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !known.contains(&item) {
            known.push(item);
        }
    }
}

/// The faces that have each key, in the order in which the keys first come.
fn faces_by<K: PartialEq>(keyed: impl Iterator<Item = (Face, K)>) -> Vec<(K, Vec<Face>)> {
    let mut groups: Vec<(K, Vec<Face>)> = Vec::new();
    for (face, key) in keyed {
        match groups.iter_mut().find(|(known, _)| *known == key) {
            Some((_, faces)) => faces.push(face),
            None => groups.push((key, vec![face])),
        }
    }
    groups
}
