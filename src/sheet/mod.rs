//! A deck's rules as a sheet to take to a real table, made from the deck and its mods.

mod html;
mod plain;

use std::rc::Rc;

use crate::deck::Rulebook;
use crate::engine::{FaceInfo, Side};
use crate::script::Script;
use crate::text::{count, listed};

pub use plain::mod_text;

/// Cards that differ only in colour or number.
struct CardRow {
    names: String,
    colors: Vec<String>,
    /// Copies in each colour.
    each: usize,
    total: usize,
    points: String,
    wild: bool,
    side: Side,
    rules: Vec<Rule>,
    text: String,
    /// No ordinary pack has it, so the page has it to cut out.
    is_custom: bool,
}

/// A mod's description, with the options in force.
#[derive(PartialEq)]
struct Rule {
    name: String,
    description: String,
    /// Each option's name, value and help.
    options: Vec<(String, String, String)>,
}

impl Rule {
    fn of(script: &Rc<Script>) -> Self {
        let options = script
            .declared
            .options
            .iter()
            .map(|option| (option.name.clone(), option.value.clone(), option.help.clone()));
        Self {
            name: script.name.clone(),
            description: script.description.clone(),
            options: options.collect(),
        }
    }
}

pub struct Sheet {
    title: String,
    description: String,
    basics: Vec<String>,
    cards: Vec<CardRow>,
    total: String,
    rules: Vec<Rule>,
}

impl Sheet {
    pub fn of(rules: &Rulebook) -> Self {
        let catalog = rules.catalog();
        let has_colors = !catalog.colors.is_empty();
        let matching = if has_colors {
            "matches the top card by colour, number or symbol"
        } else {
            "has the top card's number or symbol"
        };
        let basics = vec![
            format!(
                "Deal {} each, and turn one up. The player on the dealer's left starts, and play goes left.",
                count(catalog.hand_size, "card")
            ),
            format!(
                "On your turn, play a card that {matching}, or any wild{}. Or draw one card, which you may then play if it fits.",
                if has_colors { ", and then name the colour" } else { "" }
            ),
            "When the draw pile runs out, shuffle the discards under the top card into a new one.".to_owned(),
            format!(
                "The first player out of cards wins the round, and scores the cards in the other hands. The first to {} wins the match.",
                catalog.target
            ),
            "Where a card or a rule below says otherwise, it goes first.".to_owned(),
        ];
        let general = rules.lineup.general.iter().map(|&script| Rule::of(&rules.lineup.scripts[script]));
        Self {
            title: rules.name.clone(),
            description: rules.description.clone(),
            basics,
            cards: card_rows(rules),
            total: count(catalog.card_count(), "card"),
            rules: general.collect(),
        }
    }
}

fn card_rows(rules: &Rulebook) -> Vec<CardRow> {
    let (catalog, ordinary) = (rules.catalog(), rules.ordinary_ranks());
    let mut rows: Vec<(Vec<&FaceInfo>, CardRow)> = Vec::new();
    for (face, info) in catalog.all_faces() {
        let own: Vec<Rule> = rules.mods_of(face).map(Rule::of).collect();
        let is_number =
            |info: &FaceInfo| info.plain && info.number == Some(info.points) && info.text.is_empty();
        let fits = |(faces, row): &&mut (Vec<&FaceInfo>, CardRow)| {
            let (first, is_alike) =
                (faces[0], row.side == info.side && row.each == info.copies && row.rules == own);
            is_alike
                && (is_number(first) && is_number(info)
                    || (first.rank, first.points, first.wild) == (info.rank, info.points, info.wild))
        };
        match rows.iter_mut().find(fits) {
            Some((faces, _)) => faces.push(info),
            None => {
                let rank = catalog.rank_name(info.rank);
                let is_custom =
                    !info.plain && info.number.is_none() && !ordinary.iter().any(|known| known == rank);
                let (names, points, text) = (String::new(), info.points.to_string(), info.text.clone());
                let row = CardRow {
                    names,
                    colors: Vec::new(),
                    each: info.copies,
                    total: 0,
                    points,
                    wild: info.wild,
                    side: info.side,
                    rules: own,
                    text,
                    is_custom,
                };
                rows.push((vec![info], row));
            }
        }
    }
    let finish = |(faces, mut row): (Vec<&FaceInfo>, CardRow)| {
        let mut ranks: Vec<&str> = Vec::new();
        for info in &faces {
            let (rank, color) =
                (catalog.rank_name(info.rank), info.color.map(|color| catalog.color_name(color).to_owned()));
            ranks.extend((!ranks.contains(&rank)).then_some(rank));
            row.colors.extend(color.filter(|color| !row.colors.contains(color)));
        }
        if ranks.len() > 1 {
            "face value".clone_into(&mut row.points);
        }
        CardRow { names: ranks.join(", "), total: faces.iter().map(|info| info.copies).sum(), ..row }
    };
    rows.into_iter().map(finish).collect()
}

impl CardRow {
    /// `8: 2 each in red and blue`.
    fn copies(&self) -> String {
        match self.colors.len() {
            0 => self.total.to_string(),
            _ => format!("{}: {} each in {}", self.total, self.each, listed(&self.colors, "and")),
        }
    }

    fn title(&self) -> String {
        let back = if self.side == Side::Back { " (back)" } else { "" };
        format!("{}{back}", self.names)
    }

    fn has_effect(&self) -> bool {
        !self.rules.is_empty() || !self.text.is_empty()
    }
}
