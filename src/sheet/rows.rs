//! The table of the deck's cards.

use super::cards::{full_texts, labels};
use super::{Body, add_new, properties};
use crate::deck::Rulebook;
use crate::engine::{Color, Face, FaceInfo};
use crate::language::tr;

/// Cards that differ only in colour or number.
struct CardRow<'a> {
    faces: Vec<Face>,
    cards: Vec<&'a FaceInfo>,
    colors: Vec<Color>,
    variant: Option<String>,
    title: Option<&'a str>,
    text: Vec<String>,
}

pub fn table(rules: &Rulebook) -> Body {
    let (catalog, language) = (rules.catalog(), rules.language());
    let rows = catalog.all_faces().zip(full_texts(rules)).map(|((face, info), text)| CardRow {
        faces: vec![face],
        cards: vec![info],
        colors: info.color.into_iter().collect(),
        variant: properties::variant(rules, face),
        title: rules.card_title(face),
        text,
    });
    // Colours are joined first, so that only numbers with the same colours share a row.
    let rows = merged(merged(rows, CardRow::differs_only_in_color), CardRow::differs_only_in_number);
    let columns = if rules.card_points_count() { 3 } else { 2 };
    let cells = |row: &CardRow<'_>| {
        [labels(rules, &row.faces), row.copies(rules), row.points(rules)][..columns].to_vec()
    };
    Body::Table {
        header: [tr!(language, "Card"), tr!(language, "Copies"), tr!(language, "Points")][..columns].to_vec(),
        rows: rows.iter().map(cells).collect(),
    }
}

fn merged<'a>(
    rows: impl IntoIterator<Item = CardRow<'a>>,
    belong: fn(&CardRow<'a>, &CardRow<'a>) -> bool,
) -> Vec<CardRow<'a>> {
    let mut merged: Vec<CardRow<'a>> = Vec::new();
    for row in rows {
        match merged.iter_mut().find(|earlier| belong(earlier, &row)) {
            Some(earlier) => {
                add_new(&mut earlier.colors, row.colors);
                earlier.faces.extend(row.faces);
                earlier.cards.extend(row.cards);
            }
            None => merged.push(row),
        }
    }
    merged
}

impl CardRow<'_> {
    fn is_like(&self, other: &Self) -> bool {
        let kind = |card: &FaceInfo| (card.side, card.copies, card.wild);
        kind(self.cards[0]) == kind(other.cards[0])
            && (&self.variant, self.title, &self.text) == (&other.variant, other.title, &other.text)
    }

    fn differs_only_in_color(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.cards[0], other.cards[0]);
        (ours.rank, ours.points) == (theirs.rank, theirs.points) && self.is_like(other)
    }

    fn differs_only_in_number(&self, other: &Self) -> bool {
        let both = || self.cards.iter().chain(&other.cards);
        [self, other].iter().all(|row| row.cards[0].plain && row.cards[0].number.is_some())
            && self.colors.len() == other.colors.len()
            && self.colors.iter().all(|color| other.colors.contains(color))
            && self.is_like(other)
            && (both().all(|card| card.number == Some(card.points))
                || both().all(|card| card.points == self.cards[0].points))
    }

    /// `8: 2 each in red and blue`.
    fn copies(&self, rules: &Rulebook) -> String {
        let each = self.cards[0].copies;
        let total = each * self.cards.len();
        let colours =
            rules.language().and(self.colors.iter().map(|&color| rules.catalog().spoken_color(color)));
        match self.colors.len() {
            0 => total.to_string(),
            1 => tr!(rules.language(), "{cards} in {colours}", cards = total, colours),
            _ => tr!(rules.language(), "{total}: {each} each in {colours}", total, each, colours),
        }
    }

    fn points(&self, rules: &Rulebook) -> String {
        let first = self.cards[0].points;
        if self.cards.iter().all(|card| card.points == first) {
            first.to_string()
        } else {
            tr!(rules.language(), "face value")
        }
    }
}
