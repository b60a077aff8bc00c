//! Writes a mod for each rule that a deck has in sentences.

use std::rc::Rc;

use super::faces::{FaceDraft, Faces};
use crate::deck::limits::MAX_MODS;
use crate::deck::parse::draft::Draft;
use crate::deck::parse::values::ModReference;
use crate::deck::sentences::{DeckWords, NamedCard, Rule, UsedName, card_words, slug, write_mod};
use crate::text::{Problem, Result, Source, listed};

pub struct WrittenMod {
    pub source: Rc<Source>,
    pub(in crate::deck) rule: Rc<Rule>,
    /// As they were before any mod had brought its cards.
    words: DeckWords,
}

/// Also names the cards' rules, and makes each one of its card's mods.
pub fn write_mods(draft: &Draft, sides: &mut [Faces]) -> Result<Vec<WrittenMod>> {
    let on_cards = || sides.iter().flat_map(|side| &side.faces);
    let mut named: Vec<&ModReference> = draft.mods.iter().filter(|it| it.rule.is_none()).collect();
    named.extend(
        on_cards().flat_map(|face| face.mods().iter().chain(does(face).filter(|it| it.rule.is_none()))),
    );
    let mut taken: Vec<String> = named.into_iter().map(ModReference::name).collect();
    let mut rules: Vec<(String, Rc<Rule>)> = Vec::new();
    for (name, rule) in
        draft.mods.iter().filter_map(|it| Some((it.name(), it.rule.as_ref()?))).take(MAX_MODS + 1)
    {
        if taken.contains(&name) {
            let problem = Problem::load(format!("the deck has a rule or a mod named `{name}` already"));
            return Err(problem.at((rule.locate)()).help("give this rule another `name`"));
        }
        taken.push(name.clone());
        rules.push((name, Rc::clone(rule)));
    }
    for (face, rule) in on_cards().filter_map(|face| Some((face, does(face)?.rule.as_ref()?))) {
        if rules.len() <= MAX_MODS && rules.iter().all(|(_, known)| !Rc::ptr_eq(known, rule)) {
            let name = free_name(face, &taken);
            taken.push(name.clone());
            rules.push((name, Rc::clone(rule)));
        }
    }
    if let Some((_, rule)) = rules.get(MAX_MODS) {
        return Err(Problem::load(format!("a deck has at most {MAX_MODS} mods")).at((rule.locate)()));
    }
    let write = |(name, rule): (String, Rc<Rule>)| {
        let words = deck_words(sides, &rule);
        let source = Source::new(
            format!("{}/{name}.rhai", rule.source.name),
            write_mod(&rule, &name, &words, &draft.language),
        );
        WrittenMod { source: Rc::new(source), rule, words }
    };
    let written: Vec<WrittenMod> = rules.into_iter().map(write).collect();
    for face in sides.iter_mut().flat_map(|side| &mut side.faces) {
        let Some(mut own) = does(face).cloned() else { continue };
        if let Some(script) = written.iter().find(|it| is_own(face, &it.rule)) {
            script.source.stem().clone_into(&mut own.reference);
        }
        face.fields.mods.get_or_insert_default().push(own);
    }
    Ok(written)
}

fn does(face: &FaceDraft) -> Option<&ModReference> {
    face.fields.does.as_ref()?.as_ref()
}

fn is_own(face: &FaceDraft, rule: &Rc<Rule>) -> bool {
    does(face).and_then(|own| own.rule.as_ref()).is_some_and(|own| Rc::ptr_eq(own, rule))
}

/// The card's rank, if that can be a mod's name, so that `sword.draws` stands beside `sword.count`.
fn free_name(face: &FaceDraft, taken: &[String]) -> String {
    let rank = slug(
        &[Some(&face.rank), face.variant.as_ref()]
            .into_iter()
            .flatten()
            .cloned()
            .collect::<Vec<_>>()
            .join("-"),
    );
    let name = if rank.starts_with(char::is_alphabetic) { rank } else { slug(&format!("card-{rank}")) };
    let numbered = |number| match number {
        0 => name.clone(),
        1 => format!("{name}-rule"),
        _ => format!("{name}-rule-{number}"),
    };
    (0..).map(numbered).find(|name| !taken.contains(name)).unwrap_or_default()
}

fn deck_words(sides: &[Faces], rule: &Rc<Rule>) -> DeckWords {
    let card = |face: &FaceDraft| NamedCard {
        name: face.name(),
        color: face.color.clone(),
        rank: face.rank.clone(),
        aliases: face.fields.aliases.clone().unwrap_or_default(),
        title: face.fields.words.title.as_ref().filter(|it| !it.has_braces()).map(|it| it.text.to_string()),
        is_own: is_own(face, rule),
    };
    DeckWords {
        colors: sides.iter().flat_map(|side| side.colors.clone()).collect(),
        cards: sides.iter().flat_map(|side| &side.faces).map(card).collect(),
    }
}

impl WrittenMod {
    /// A sentence about a card that the deck lacks would never come into play. `sides` has the mods' cards.
    pub(super) fn check_names(&self, sides: &[Faces]) -> Result<()> {
        let deck = deck_words(sides, &self.rule);
        for UsedName { word, must_be_a_color, locate } in &self.rule.names {
            let mut fitting = deck.colors.clone();
            let what = match must_be_a_color {
                true if fitting.contains(word) => continue,
                false if deck.has(self.words.meaning(word)) => continue,
                true => "colour",
                false => {
                    for card in &deck.cards {
                        if !fitting.contains(&card.rank) {
                            fitting.push(card.rank.clone());
                        }
                    }
                    fitting.extend(card_words().into_iter().map(str::to_owned));
                    "card or colour"
                }
            };
            return Err(Problem::load(format!("the deck has no {what} `{word}`"))
                .at(locate())
                .suggest(
                    word,
                    fitting
                        .iter()
                        .chain(deck.cards.iter().filter(|_| !must_be_a_color).map(|card| &card.name)),
                )
                .help(format!("these would fit: {}", listed(&fitting, "and"))));
        }
        Ok(())
    }
}
