//! The table at a glance.

use textwrap::core::display_width;
use unicode_width::UnicodeWidthStr;

use super::paint::{self, BOLD, DIM, paint};
use super::prompt::prompt;
use crate::engine::Direction;
use crate::language::{Language, tr};
use crate::text::{capitalized, normalize, one_line};
use crate::view::story::combination_words;
use crate::view::{HIDDEN, HeldCard, PlayerView, StatusView, TableView, ZoneView};

/// A long hand goes on under its first card.
pub(super) const LINE_WIDTH: usize = 110;

impl TableView {
    pub fn styled(&self) -> String {
        let name_width = self.players.iter().map(|player| player.name.width()).max().unwrap_or(0);
        let (language, mut lines) = (&*self.language, vec![heading(self)]);
        lines.extend(belongings(language, "", families(&self.zones), &self.statuses));
        for player in &self.players {
            lines.push(player_row(language, player, name_width));
            let families =
                families(&player.zones).filter(|zones| zones.iter().any(|it| !it.cards.is_empty()));
            lines.extend(belongings(language, &" ".repeat(name_width + 4), families, &player.statuses));
        }
        lines.extend(prompt(self));
        lines.join("\n")
    }
}

/// The items after `start`, going on under the first of them. No item is broken.
pub(super) fn wrapped(start: &str, items: &[String], gap: &str) -> String {
    let margin = display_width(start);
    let mut text = start.to_owned();
    let mut width = margin;
    for (index, item) in items.iter().enumerate() {
        if index > 0 && width + gap.len() + display_width(item) > LINE_WIDTH {
            text += &format!("\n{}", " ".repeat(margin));
            width = margin;
        } else if index > 0 {
            text += gap;
            width += gap.len();
        }
        text += item;
        width += display_width(item);
    }
    text
}

/// Like zones together, and each other by itself.
fn families(zones: &[ZoneView]) -> impl Iterator<Item = &[ZoneView]> {
    zones.chunk_by(|one, next| one.family.is_some() && one.family == next.family)
}

/// A line for each family of zones, and one for the statuses.
fn belongings<'a>(
    language: &Language,
    margin: &str,
    families: impl Iterator<Item = &'a [ZoneView]>,
    statuses: &[StatusView],
) -> Vec<String> {
    let label = |name: &str| paint(DIM, format!("{name}:"));
    let mut lines = Vec::new();
    for family in families {
        let start = |zone: &ZoneView| format!("{} ", label(&zone_heading(zone)));
        let whole: Vec<String> = family
            .iter()
            .map(|zone| start(zone) + zone_contents(language, zone).join(" ").as_str())
            .collect();
        if whole.iter().all(|zone| margin.len() + display_width(zone) <= LINE_WIDTH) {
            lines.push(wrapped(margin, &whole, "   "));
        } else {
            let line =
                |zone| wrapped(&format!("{margin}{}", start(zone)), &zone_contents(language, zone), " ");
            lines.extend(family.iter().map(line));
        }
    }
    let statuses: Vec<String> = statuses
        .iter()
        .map(|status| format!("{} {}", label(&status.title), one_line(&status.value)))
        .collect();
    if !statuses.is_empty() {
        lines.push(wrapped(margin, &statuses, "   "));
    }
    lines
}

/// With the name to type, if that is needed and the title does not give it.
fn zone_heading(zone: &ZoneView) -> String {
    if zone.is_named_in_plays && normalize(&zone.title) != zone.name {
        return format!("{} ({})", zone.title, zone.name);
    }
    zone.title.clone()
}

fn zone_contents(language: &Language, zone: &ZoneView) -> Vec<String> {
    let stacks: Vec<&[HeldCard]> = zone.cards.chunk_by(|above, _| above.covers).collect();
    let seen_of = |stack: &&[HeldCard]| {
        let cards = stack.iter().filter_map(|card| held_card(language, card));
        cards.reduce(|card, under| tr!(language, "{card} on {under}", card, under)).unwrap_or_default()
    };
    let mut items: Vec<String> = stacks.iter().map(seen_of).filter(|seen| !seen.is_empty()).collect();
    if stacks.len() < zone.cards.len() {
        items.iter_mut().rev().skip(1).for_each(|item| item.push(','));
    }
    match (items.len(), zone.cards.iter().filter(|card| card.front.is_none()).count()) {
        (0, 0) => items.push(tr!(language, "empty")),
        (0, unseen) => items.push(language.cards(unseen)),
        (_, 0) => {}
        (_, more) => items.push(tr!(language, "and {more} more", more)),
    }
    if zone.is_face_down && !zone.cards.is_empty() {
        items.push(paint(DIM, tr!(language, "(face down)")));
    }
    items
}

fn heading(table: &TableView) -> String {
    let (language, round, count) = (&*table.language, table.round, table.pile_size);
    let course = match table.direction {
        Direction::Left => tr!(language, "play goes left, round {round}", round),
        Direction::Right => tr!(language, "play goes right, round {round}", round),
    };
    let mut facts = vec![match top_and_color(table) {
        Some(top) => format!("{top}  {}  {course}", paint(DIM, "|")),
        None => capitalized(&course),
    }];
    facts.extend(table.has_draw_pile.then(|| match table.pile_back.as_ref().map(paint::card) {
        Some(card) => tr!(language, "pile {count} (its back: {card})", count, card),
        None => tr!(language, "pile {count}", count),
    }));
    facts
        .extend(shows_discards(table).then(|| tr!(language, "discards {count}", count = table.discard_size)));
    facts.extend(
        (table.stored_size > 0).then(|| tr!(language, "{count} put aside", count = table.stored_size)),
    );
    facts.join(", ")
}

/// With no draw pile beside it, an empty one may only be on the cards' way to a zone.
fn shows_discards(table: &TableView) -> bool {
    table.has_discards && (table.has_draw_pile || table.discard_size > 0)
}

fn top_and_color(table: &TableView) -> Option<String> {
    let language = &*table.language;
    if let (Some(top), Some(name)) = (&table.top, &table.combination) {
        let cards: Vec<String> = table.beneath.iter().chain([top]).map(paint::card).collect();
        return Some(with_color(
            table,
            tr!(
                language,
                "Top: {card}",
                card = format!("{} ({})", cards.join(" "), combination_words(language, name))
            ),
        ));
    }
    if !shows_discards(table) {
        return table
            .color
            .as_ref()
            .map(|color| format!("{}: {}", capitalized(&table.color_word), paint::color(language, color)));
    }
    let card = table.top.as_ref().map_or_else(|| tr!(language, "none"), paint::card);
    Some(with_color(table, tr!(language, "Top: {card}", card)))
}

fn with_color(table: &TableView, mut words: String) -> String {
    let is_color_printed = table.top.as_ref().is_some_and(|top| !top.wild && top.color == table.color);
    if let Some(color) = &table.color
        && !is_color_printed
    {
        words += &format!(", {} {}", table.color_word, paint::color(&table.language, color));
    }
    words
}

/// `None` if neither side is seen.
fn held_card(language: &Language, card: &HeldCard) -> Option<String> {
    let sides = match (&card.front, &card.back) {
        (None, None) => return None,
        (None, Some(back)) => format!("{HIDDEN}/{}", paint::card(back)),
        (Some(front), None) => paint::card(front),
        (Some(front), Some(back)) => format!("{}/{}", paint::card(front), paint::card(back)),
    };
    let shown = if card.is_playable { format!("[{sides}]") } else { sides };
    Some(match &card.color {
        Some(color) => {
            tr!(language, "{card} as {colour}", card = shown, colour = paint::color(language, color))
        }
        None => shown,
    })
}

fn player_row(language: &Language, player: &PlayerView, name_width: usize) -> String {
    let name = format!("{}{}", player.name, " ".repeat(name_width - player.name.width()));
    let name = if player.is_awaited { paint(BOLD, format!("> {name}")) } else { format!("  {name}") };
    let size = player.standing.clone().unwrap_or_else(|| language.cards(player.hand.len()));
    let points = paint(DIM, format!("{:>4} {}", player.score, tr!(language, "[points] pts")));
    let start = format!("{name} {points} {size:>8}  ");
    let note = player.is_hand_hidden.then(|| paint(DIM, tr!(language, "(hidden from its owner)")));
    let cards = player
        .hand
        .iter()
        .filter_map(|card| held_card(language, card))
        .chain(note)
        .collect::<Vec<_>>()
        .join(" ");
    if cards.is_empty() {
        return start.trim_end().to_owned();
    }
    let margin = " ".repeat(display_width(&start));
    let layout = textwrap::Options::new(LINE_WIDTH).initial_indent(&start).subsequent_indent(&margin);
    textwrap::fill(&cards, layout.word_splitter(textwrap::WordSplitter::NoHyphenation).break_words(false))
}
