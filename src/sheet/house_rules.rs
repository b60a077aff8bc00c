//! The mods that run for every card, each under a heading of its own.

use super::basics::has_place_for;
use super::{Entry, joined, paragraphs};
use crate::deck::{Rulebook, TemplateScope};
use crate::script::{ModOption, Script, Sentence};
use crate::text::{capitalized, title_case};

/// The part of a house rule's text that is not already in the opening rules or on a card.
pub fn further(rules: &Rulebook, script: &Script) -> Option<Entry> {
    let is_told_above = |sentence: &Sentence| sentence.topic.is_some_and(|topic| has_place_for(rules, topic));
    entry(rules, script, |sentence| !is_told_above(sentence))
}

/// All that a house rule says, except on particular cards.
pub fn house_rule(rules: &Rulebook, script: &Script) -> Option<Entry> {
    entry(rules, script, |_| true)
}

fn entry(rules: &Rulebook, script: &Script, is_wanted: impl Fn(&Sentence) -> bool) -> Option<Entry> {
    let words = &script.declared.words;
    let speaker = TemplateScope { rules, script: Some(script), face: None };
    let sentences = if words.full.is_empty() { &words.short } else { &words.full };
    let wanted = sentences.iter().filter(|sentence| !sentence.picks_cards() && is_wanted(sentence));
    let told = if words.is_empty() {
        from_description(script)
    } else {
        paragraphs(&joined(wanted.map(|sentence| speaker.fill(&sentence.text))))
    };
    let title = words.title.clone().unwrap_or_else(|| title_case(&script.name));
    // A rule that nobody has described is still in the game.
    (words.is_empty() || !told.is_empty()).then_some(Entry { title, face: None, paragraphs: told })
}

/// For a mod with no words for players: its `//!` comment, and each option by its help.
pub fn from_description(script: &Script) -> Vec<String> {
    let setting = |option: &ModOption| {
        let about = match option.help.trim_end_matches('.') {
            "" => capitalized(&option.name.replace(['_', '-'], " ")),
            help => help.to_owned(),
        };
        let value = option.in_words();
        format!("{about}: {}.", if value.is_empty() { "none" } else { &value })
    };
    paragraphs(&format!("{}\n{}", script.description, joined(script.declared.options.iter().map(setting))))
}
