//! The marks on cards: those of the deck's own properties that no rule reads and no text describes.
//!
//! One that a rule reads may be a secret, such as the answer in a quiz, so only a text can tell it.

use super::cards::{label, with_color};
use super::{add_new, faces_by, joined};
use crate::deck::{Rulebook, VARIANT, in_words};
use crate::engine::{Face, Value};
use crate::language::{Template, tr};
use crate::script::Sentence;
use crate::text::{capitalized, title_case};

pub fn variant(rules: &Rulebook, face: Face) -> Option<String> {
    rules.property(face, VARIANT).map(|value| in_words(rules.language(), value))
}

fn marks(rules: &Rulebook) -> impl Iterator<Item = &String> {
    let is_told = |name: &str| {
        let gaps = [format!("card.{name}"), format!("ranks by {name}")];
        let has_gap = |template: &Template| gaps.iter().any(|gap| template.text.contains(gap));
        let tells =
            |sentence: &Sentence| sentence.property.as_deref() == Some(name) || has_gap(&sentence.text);
        let mut of_cards = rules.catalog().all_faces().map(|(face, _)| rules.card_words(face));
        rules.told_properties.iter().any(|told| told == name)
            || rules.mods().iter().any(|script| script.declared.words.sentences().any(tells))
            || of_cards
                .any(|it| [&it.title, &it.index, &it.text, &it.rules].into_iter().flatten().any(has_gap))
    };
    let names = &rules.catalog().properties;
    let matched = rules.catalog().match_by.map(|index| &names[index]);
    let is_read = move |name: &String| Some(name) == matched || rules.any_mod_reads(name);
    names.iter().filter(move |name| *name != VARIANT && !is_read(name) && !is_told(name))
}

fn heading(rules: &Rulebook, name: &str) -> String {
    capitalized(&rules.language().name(&name.replace('_', " ")))
}

fn value_words(rules: &Rulebook, value: &Value) -> String {
    rules.language().name(&in_words(rules.language(), value))
}

/// Such as `Height: 13.`
pub fn of_card(rules: &Rulebook, face: Face) -> String {
    let mark = |name: &String| {
        Some(format!("{}: {}.", heading(rules, name), value_words(rules, rules.property(face, name)?)))
    };
    joined(marks(rules).filter_map(mark))
}

/// A line for each property, such as `Height: 13 for King; 14 for Ace.`
pub fn of_deck(rules: &Rulebook) -> Vec<String> {
    let mut lines = Vec::new();
    for name in marks(rules) {
        let values =
            rules.catalog().all_faces().filter_map(|(face, _)| Some((face, rules.property(face, name)?)));
        let parts: Vec<String> = faces_by(values)
            .iter()
            .map(|(value, faces)| {
                tr!(
                    rules.language(),
                    "{value} for {cards}",
                    value = value_words(rules, value),
                    cards = named(rules, faces)
                )
            })
            .collect();
        if !parts.is_empty() {
            lines.push(format!("{}: {}.", heading(rules, name), parts.join("; ")));
        }
    }
    lines
}

/// By their ranks, colours, variants or kinds, where those match no other card.
fn named(rules: &Rulebook, faces: &[Face]) -> String {
    let (catalog, language) = (rules.catalog(), rules.language());
    if faces.len() == catalog.faces.len() {
        return tr!(language, "every card");
    }
    let only = |name_of: &dyn Fn(Face) -> Option<String>| {
        let mut names = Vec::new();
        add_new(&mut names, faces.iter().map(|&face| name_of(face)).collect::<Option<Vec<_>>>()?);
        let bearers =
            catalog.all_faces().filter_map(|(face, _)| name_of(face)).filter(|it| names.contains(it));
        (bearers.count() == faces.len()).then(|| language.and(&names))
    };
    only(&|face| Some(rules.rank_name(face)))
        .or_else(|| only(&|face| Some(catalog.spoken_color(catalog.face(face).color?))))
        .or_else(|| {
            only(&|face| {
                Some(tr!(
                    language,
                    "every {variant} card",
                    variant = language.name(&title_case(&variant(rules, face)?))
                ))
            })
        })
        .or_else(|| only(&|face| Some(label(rules, face))))
        .unwrap_or_else(|| language.and(faces.iter().map(|&face| with_color(rules, face))))
}
