//! The mods that run for every card, each under a heading of its own.

use super::basics::{Basics, has_place_for, heading_of};
use super::{Entry, joined, paragraphs};
use crate::deck::{Rulebook, TemplateScope};
use crate::language::{Language, tr};
use crate::script::{ModOption, Script, Sentence, Topic};
use crate::text::capitalized;

/// The part of each house rule's text that is not already in the opening rules or on a card, from
/// the first that was added to the one that has the last word.
pub fn further<'a>(rules: &'a Rulebook, basics: &Basics<'_>) -> Vec<(&'a Script, Entry)> {
    let is_told_above = |sentence: &Sentence| {
        sentence.topic.is_some_and(|topic| has_place_for(rules, topic)) || sentence.is_about_wilds()
    };
    let (mut entries, mut untitled) = (Vec::new(), 0);
    for script in rules.general_mods_as_added() {
        let paragraphs = told(rules, script, |it| !is_told_above(it) && !basics.is_overruled(it));
        if paragraphs.is_empty() {
            continue;
        }
        let title = own_title(rules, script).unwrap_or_else(|| {
            untitled += 1;
            tr!(rules.language(), "Rule {number}", number = untitled)
        });
        entries.push((script, Entry { title, face: None, paragraphs }));
    }
    entries
}

/// All that a house rule says and that holds, except on particular cards.
pub fn house_rule(rules: &Rulebook, script: &Script) -> Option<Entry> {
    let basics = Basics::of(rules);
    let paragraphs = told(rules, script, |sentence| !basics.is_overruled(sentence));
    let on_the_sheet = || {
        let own = further(rules, &basics).into_iter().find(|(other, _)| other.name == script.name);
        own.map_or_else(|| heading_above(rules, script), |(_, entry)| entry.title)
    };
    let title = own_title(rules, script).unwrap_or_else(on_the_sheet);
    (!paragraphs.is_empty()).then_some(Entry { title, face: None, paragraphs })
}

fn own_title(rules: &Rulebook, script: &Script) -> Option<String> {
    script.declared.words.title.as_ref().map(|title| rules.language().text(title))
}

/// The part of the opening rules in which a mod's first sentence stands.
fn heading_above(rules: &Rulebook, script: &Script) -> String {
    let topic = script.declared.words.full.iter().find_map(|sentence| sentence.topic);
    rules.language().say(&heading_of(topic.unwrap_or(Topic::Play)))
}

fn told(rules: &Rulebook, script: &Script, is_wanted: impl Fn(&Sentence) -> bool) -> Vec<String> {
    let words = &script.declared.words;
    if words.is_empty() {
        let described = from_description(rules.language(), script);
        // A rule that nobody has described is still in the game.
        let unwritten =
            || vec![tr!(rules.language(), "This rule is not written down, so ask whoever made the game.")];
        return if described.is_empty() { unwritten() } else { described };
    }
    let speaker = TemplateScope { rules, script: Some(script), face: None };
    let sentences = if words.full.is_empty() { &words.short } else { &words.full };
    let wanted = sentences.iter().filter(|sentence| !sentence.picks_cards() && is_wanted(sentence));
    paragraphs(&joined(wanted.map(|sentence| speaker.fill(&sentence.text))))
}

/// For a mod with no words for players: its `//!` comment, and each option by its help.
pub fn from_description(language: &Language, script: &Script) -> Vec<String> {
    let setting = |option: &ModOption| {
        let about = match language.text(&option.help).trim_end_matches('.') {
            "" => capitalized(&option.name.replace(['_', '-'], " ")),
            help => help.to_owned(),
        };
        let value = option.in_words(language);
        format!("{about}: {}.", if value.is_empty() { tr!(language, "none") } else { language.name(&value) })
    };
    paragraphs(&format!(
        "{}\n{}",
        language.text(&script.description),
        joined(script.declared.options.iter().map(setting))
    ))
}
