//! The opening rules: the usual sentence on each topic, or what the house rules say in its place.

use super::overruling::{TopicSentence, may_disagree};
use super::{actions, add_new, cards, house_rules, joined, paragraphs, usual, zones};
use crate::deck::{Feature, Rulebook, TemplateScope};
use crate::engine::{Hook, PlayFrom, PlayOnto, Stakes, ZoneInfo};
use crate::language::{Message, msg, tr};
use crate::script::{Sentence, Topic};

/// That of the opening rules under which a topic stands.
pub fn heading_of(topic: Topic) -> Message {
    match topic {
        Topic::Deal | Topic::Opening | Topic::OpeningWild => msg!("Setting up"),
        Topic::Round | Topic::Score | Topic::Match => msg!("Winning"),
        _ => msg!("Taking turns"),
    }
}

/// Whether the opening rules have a place for it. A deck's own `how_to_play` takes most of them.
pub fn has_place_for(rules: &Rulebook, topic: Topic) -> bool {
    match topic {
        Topic::Deal | Topic::Opening | Topic::OpeningWild | Topic::EmptyPile => true,
        Topic::Wild => false,
        _ => rules.how_to_play.is_empty(),
    }
}

/// Whether a sentence of a card's own mod replaces an opening rule, and so does not stand by the card.
pub fn is_about_the_game(rules: &Rulebook, sentence: &Sentence) -> bool {
    let is_general = |&topic: &Topic| {
        ![Topic::Opening, Topic::OpeningWild].contains(&topic) && has_place_for(rules, topic)
    };
    !sentence.picks_cards() && !sentence.replaces.is_empty() && sentence.replaces.iter().all(is_general)
}

pub struct Basics<'a> {
    rules: &'a Rulebook,
    /// The house rules' sentences on any topic, in the order in which their mods were added.
    said: Vec<TopicSentence<'a>>,
    overruled: Vec<TopicSentence<'a>>,
}

impl<'a> Basics<'a> {
    pub fn of(rules: &'a Rulebook) -> Self {
        let mut all = Vec::new();
        for script in rules.mods_as_added() {
            let speaker = TemplateScope { rules, script: Some(script), face: None };
            let is_told_here = |it: &&Sentence| match rules.is_general(script) {
                true => it.topic.is_some() && !it.picks_cards(),
                false => is_about_the_game(rules, it),
            };
            let on_topics = script.declared.words.full.iter().filter(is_told_here);
            all.extend(on_topics.map(|sentence| TopicSentence {
                script,
                sentence,
                text: speaker.fill(&sentence.text),
            }));
        }
        all.retain(|it| !it.text.is_empty());
        let is_overruled: Vec<bool> = all.iter().map(|it| it.is_overruled(rules, &all)).collect();
        let mut basics = Self { rules, said: Vec::new(), overruled: Vec::new() };
        for (sentence, is_overruled) in all.into_iter().zip(is_overruled) {
            if is_overruled { basics.overruled.push(sentence) } else { basics.said.push(sentence) }
        }
        basics
    }

    pub fn is_replaced(&self, topic: Topic) -> bool {
        self.said.iter().any(|it| it.sentence.replaces.contains(&topic))
    }

    pub fn is_overruled(&self, sentence: &Sentence) -> bool {
        self.overruled.iter().any(|it| std::ptr::eq(it.sentence, sentence))
    }

    pub fn on(&self, topic: Topic) -> String {
        let usual = if self.is_replaced(topic) { String::new() } else { usual::on(self.rules, topic) };
        let mut said: Vec<_> = self.said.iter().filter(|it| it.sentence.topic == Some(topic)).collect();
        let is_contested =
            said.iter().any(|one| said.iter().any(|other| one.may_disagree_with(other, topic)));
        if !is_contested {
            said.sort_by_key(|it| it.sentence.replaces.is_empty());
        }
        let mut sentences = vec![usual];
        add_new(&mut sentences, said.into_iter().map(|it| it.text.clone()));
        sentences.extend(
            is_contested
                .then(|| tr!(self.rules.language(), "Where these rules disagree, follow the later one.")),
        );
        joined(sentences)
    }

    fn setting_up(&self) -> Vec<String> {
        let catalog = self.rules.catalog();
        let mut items = vec![usual::players(catalog), self.on(Topic::Deal)];
        // Mods that have text for players describe the zones that only mods move cards into.
        let is_all_told = self.rules.mods().iter().all(|script| !script.declared.words.is_empty());
        let is_for_mods = |zone: &ZoneInfo| {
            zone.deal.is_none() && zone.play_from == PlayFrom::Never && zone.play_onto == PlayOnto::Never
        };
        let is_left_out = |zone: &ZoneInfo| is_for_mods(zone) && (is_all_told || zone.wording.is_quiet);
        let told = zones::distinct(catalog).filter(|zone| !is_left_out(zone));
        items.extend(told.map(|zone| zones::setting_up(catalog, zone)));
        let piles = usual::piles(self.rules);
        if self.rules.has(Feature::OpeningCard) {
            items.push(joined([piles, self.on(Topic::Opening), self.on(Topic::OpeningWild)]));
        } else {
            items.push(piles);
        }
        items
    }

    /// That what the rest of the sheet has goes before the opening rules.
    fn precedence(&self) -> String {
        let language = self.rules.language();
        let below = house_rules::further(self.rules, self);
        let first = match (!cards::entries(self.rules).is_empty(), !below.is_empty()) {
            (true, true) => tr!(language, "Where a card or a rule below says otherwise, follow that."),
            (true, false) => tr!(language, "Where a card says otherwise, follow that."),
            (false, true) => tr!(language, "Where a rule below says otherwise, follow that."),
            (false, false) => String::new(),
        };
        let is_contested =
            below.iter().any(|(one, _)| below.iter().any(|(other, _)| may_disagree(one, other, &Hook::ALL)));
        let second =
            is_contested.then(|| tr!(language, "Where two of those rules disagree, follow the later one."));
        joined([first].into_iter().chain(second))
    }
}

/// Each heading, with its points.
pub fn lists(rules: &Rulebook) -> Vec<(String, Vec<String>)> {
    let (basics, language) = (Basics::of(rules), rules.language());
    let heading = |topic| language.say(&heading_of(topic));
    let on = |topic| basics.on(topic);
    let mut lists = vec![(heading(Topic::Deal), basics.setting_up())];
    if rules.how_to_play.is_empty() {
        let draw = joined([Topic::Draw, Topic::FreeDraw, Topic::Drawn].map(on));
        let turns = vec![on(Topic::Start), on(Topic::Play), draw, on(Topic::EmptyPile), basics.precedence()];
        let round = joined([on(Topic::Round), usual::turn_cap(rules.catalog())]);
        lists.push((heading(Topic::Play), turns));
        lists.push((heading(Topic::Round), vec![round, on(Topic::Score), on(Topic::Match)]));
    } else {
        let mut items = paragraphs(&rules.how_to_play);
        items.push(on(Topic::EmptyPile));
        items.extend(
            rules
                .catalog()
                .rounds
                .map(|rounds| tr!(language, "The game is {rounds} {rounds: round | rounds}.", rounds)),
        );
        let is_together = rules.catalog().format.outcome == Stakes::Shared;
        if !basics.is_replaced(Topic::Match) && rules.has(Feature::Target) && !is_together {
            items.push(tr!(
                language,
                "The game ends once someone has {points} {points: point | points}.",
                points = rules.catalog().target
            ));
        }
        items.push(basics.precedence());
        lists.push((tr!(language, "How to play"), items));
    }
    let more = [
        (tr!(language, "Combinations"), usual::combinations(rules)),
        (tr!(language, "Other moves"), actions::free_moves(rules)),
    ];
    lists.splice(2..2, more.into_iter().filter(|(_, items)| !items.is_empty()));
    lists.iter_mut().for_each(|(_, items)| items.retain(|item| !item.is_empty()));
    lists
}
