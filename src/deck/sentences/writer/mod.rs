//! From a `Rule` to the text of a mod, which uses only what any mod can.

mod cards;
mod deeds;
mod events;
mod helpers;
mod people;
mod questions;
mod script;
mod states;
mod wording;

pub use cards::{DeckWords, NamedCard};

use self::script::{ModDraft, quoted};
use self::wording::Teller;
use super::rule::{CardMark, Clause, Rule, Verb, When};
use crate::language::Language;
use crate::text::normalize;

struct ModWriter<'a> {
    rule: &'a Rule,
    name: &'a str,
    deck: &'a DeckWords,
    language: &'a Language,
    /// Its hooks run only for its own card, so they need not ask which card it is.
    is_bound: bool,
    text: ModDraft,
}

/// A name that is fit for a file, a status or a command.
pub fn slug(text: &str) -> String {
    let text = normalize(text);
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(|it| !it.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}

pub fn write_mod(rule: &Rule, name: &str, deck: &DeckWords, language: &Language) -> String {
    let is_own_deed = |step: &Clause| {
        matches!(step.verb, Verb::Deed(_))
            && matches!(&step.when, When::Played(cards) | When::Drawn(cards) if cards.is_only(CardMark::This))
    };
    let is_bound = rule.steps.iter().all(is_own_deed);
    let mut writer = ModWriter { rule, name, deck, language, is_bound, text: ModDraft::default() };
    let groups = by_when(&rule.steps);
    for (when, steps) in &groups {
        writer.write_steps(when, steps);
    }
    let is_on_a_card = deck.own_cards().next().is_some();
    let teller = Teller::new(rule, deck, language);
    let mut words = Vec::from_iter(rule.title.iter().map(|title| format!("rule_title({});", quoted(title))));
    let mut about = Vec::new();
    for (when, steps) in &groups {
        let text = teller.sentences(when, steps, is_on_a_card);
        if is_on_a_card {
            words.push(format!("card_text({});", quoted(&text)));
        } else if let When::Played(cards) = when
            && let Some(ranks) = deck.ranks_of(cards)
        {
            let short = quoted(&teller.sentences_after(None, steps));
            words.push(format!("card_text({short}, #{{ rank: {ranks} }});"));
        }
        words.push(format!("rule_text({});", quoted(&text)));
        about.push(teller.with_gaps_as(&text, |option| option.value.to_string()));
    }
    words.extend(teller.notes().iter().map(|note| format!("rule_text({});", quoted(note))));
    writer.text.finish(&about.join(" "), &rule.options, &words, is_on_a_card && !is_bound)
}

/// The steps that each `when` sets off, in the order of the file.
fn by_when(steps: &[Clause]) -> Vec<(&When, Vec<&Clause>)> {
    let mut groups: Vec<(&When, Vec<&Clause>)> = Vec::new();
    for step in steps {
        match groups.iter_mut().find(|(when, _)| **when == step.when) {
            Some((_, group)) => group.push(step),
            None => groups.push((&step.when, vec![step])),
        }
    }
    groups
}
