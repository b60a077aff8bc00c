//! The opening rules: the usual sentence on each topic, or what the house rules say in its place.

use super::{add_new, joined, paragraphs, usual};
use crate::deck::{Rulebook, TemplateScope};
use crate::engine::{PlayFrom, PlayOnto, ZoneInfo};
use crate::script::{Sentence, Topic};
use crate::text::count;

const PRECEDENCE: &str = "Where a card or a rule below says otherwise, follow that.";

/// Whether the opening rules have a place for it. A deck's own `how_to_play` takes most of them.
pub fn has_place_for(rules: &Rulebook, topic: Topic) -> bool {
    match topic {
        Topic::Deal | Topic::Opening | Topic::OpeningWild | Topic::EmptyPile => true,
        Topic::Wild => false,
        _ => rules.how_to_play.is_empty(),
    }
}

pub struct Basics<'a> {
    rules: &'a Rulebook,
    /// The house rules' sentences on any topic, with their gaps filled.
    said: Vec<(&'a Sentence, String)>,
}

impl<'a> Basics<'a> {
    pub fn of(rules: &'a Rulebook) -> Self {
        let mut said = Vec::new();
        for script in rules.general_mods() {
            let speaker = TemplateScope { rules, script: Some(script), face: None };
            let on_topics =
                script.declared.words.full.iter().filter(|it| it.topic.is_some() && !it.picks_cards());
            said.extend(on_topics.map(|sentence| (sentence, speaker.fill(&sentence.text))));
        }
        said.retain(|(_, text)| !text.is_empty());
        Self { rules, said }
    }

    pub fn is_replaced(&self, topic: Topic) -> bool {
        self.said.iter().any(|(sentence, _)| sentence.replaces.contains(&topic))
    }

    /// Every mod's sentence is kept, since every mod runs.
    fn on(&self, topic: Topic) -> String {
        let usual = if self.is_replaced(topic) { String::new() } else { usual::on(self.rules, topic) };
        let said = self.said.iter().filter(|(it, _)| it.topic == Some(topic));
        let (instead, besides): (Vec<_>, Vec<_>) = said.partition(|(it, _)| !it.replaces.is_empty());
        let mut sentences = vec![usual];
        add_new(&mut sentences, instead.into_iter().chain(besides).map(|(_, text)| text.clone()));
        joined(sentences)
    }

    fn setting_up(&self) -> Vec<String> {
        let catalog = self.rules.catalog();
        let mut items = vec![usual::players(catalog), self.on(Topic::Deal)];
        // Mods that have text for players describe the zones that only mods move cards into.
        let is_all_told = self.rules.mods().iter().all(|script| !script.declared.words.is_empty());
        let is_for_mods = |zone: &ZoneInfo| {
            zone.deal == 0 && zone.play_from == PlayFrom::Never && zone.play_onto == PlayOnto::Never
        };
        let zones = catalog.zones.iter().filter(|zone| !(is_all_told && is_for_mods(zone)));
        items.extend(zones.map(|zone| usual::zone(catalog, zone)));
        let piles = usual::piles(catalog);
        if catalog.format.opening_card {
            items.push(joined([piles, self.on(Topic::Opening), self.on(Topic::OpeningWild)]));
        } else {
            items.push(piles);
        }
        items
    }
}

/// Each heading, with its points.
pub fn lists(rules: &Rulebook) -> Vec<(&'static str, Vec<String>)> {
    let basics = Basics::of(rules);
    let on = |topic| basics.on(topic);
    let precedence = if rules.mods().is_empty() { "" } else { PRECEDENCE }.to_owned();
    let mut lists = vec![("Setting up", basics.setting_up())];
    if rules.how_to_play.is_empty() {
        let draw = joined([Topic::Draw, Topic::FreeDraw, Topic::Drawn].map(on));
        let turns = vec![on(Topic::Start), on(Topic::Play), draw, on(Topic::EmptyPile), precedence];
        lists.push(("Taking turns", turns));
        lists.push(("Winning", [Topic::Round, Topic::Score, Topic::Match].map(on).into()));
    } else {
        let mut items = paragraphs(&rules.how_to_play);
        items.push(on(Topic::EmptyPile));
        if !basics.is_replaced(Topic::Match) {
            items.push(format!("The game ends once someone has {}.", count(rules.catalog().target, "point")));
        }
        items.push(precedence);
        lists.push(("How to play", items));
    }
    lists.iter_mut().for_each(|(_, items)| items.retain(|item| !item.is_empty()));
    lists
}
