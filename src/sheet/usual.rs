//! The rules that follow from a deck's own keys, before mods replace any of them.

use super::joined;
use crate::deck::Rulebook;
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::engine::{Catalog, Facing, Hook, PlayFrom, PlayOnto, ZoneInfo};
use crate::script::Topic;
use crate::text::{count, listed};

/// No table would ever count this many turns.
const UNCOUNTED_TURNS: u32 = 1_000;

/// Blank where the topic does not come up in this deck.
pub fn on(rules: &Rulebook, topic: Topic) -> String {
    let catalog = rules.catalog();
    let color = rules.color_word();
    let has_colors = !catalog.colors.is_empty();
    let has_pile = !catalog.format.deals_all || catalog.format.reshuffles;
    let has_actions = catalog.faces.iter().any(|face| !face.plain && (!face.wild || !has_colors));
    let has_wilds = catalog.faces.iter().any(|face| face.wild);
    match topic {
        Topic::Deal => deal(catalog),
        Topic::Opening if has_actions => {
            "An action card has no effect there, unless its rule below says so.".to_owned()
        }
        Topic::OpeningWild if has_wilds && has_colors => {
            format!("For a wild, the first player names the {color}.")
        }
        Topic::Start => "The player on the dealer's left starts, and play goes to the left.".to_owned(),
        Topic::Play => play(rules),
        Topic::Draw if has_pile && is_unexplained(rules, Hook::ForbidDraw) => {
            "Draw only where the rules below allow it.".to_owned()
        }
        Topic::Draw if has_pile => "If you do not play, draw 1 card.".to_owned(),
        Topic::FreeDraw if has_pile && !is_unexplained(rules, Hook::ForbidDraw) => {
            "You may draw even if you could play.".to_owned()
        }
        Topic::Drawn if has_pile => {
            "You may play the drawn card at once if it fits. If you do not, your turn ends.".to_owned()
        }
        Topic::EmptyPile if catalog.format.reshuffles => {
            "When the draw pile runs out, shuffle the discards under the top card into a new one.".to_owned()
        }
        Topic::EmptyPile if has_pile => "When the draw pile runs out, it stays empty.".to_owned(),
        Topic::Round => round(catalog),
        Topic::Score if catalog.faces.iter().all(|face| face.points == 1) => {
            "The winner scores 1 point for each card that the opponents still hold.".to_owned()
        }
        Topic::Score => "The winner scores the points of the cards that the opponents still hold.".to_owned(),
        Topic::Match if catalog.target == 1 && catalog.faces.iter().all(|face| face.points > 0) => {
            "One round is the whole game.".to_owned()
        }
        Topic::Match => format!(
            "Play more rounds, with the deal moving to the left. The first to {} wins the game.",
            count(catalog.target, "point")
        ),
        Topic::Wild if has_colors => format!("It goes on any card, and you name the next {color}."),
        Topic::Wild if catalog.faces.iter().any(|face| !face.wild) => "It goes on any card.".to_owned(),
        _ => String::new(),
    }
}

/// Whether a house rule that has no words for players has this hook.
fn is_unexplained(rules: &Rulebook, hook: Hook) -> bool {
    let mut wordless = rules.mods().iter().filter(|script| script.declared.words.is_empty());
    wordless.any(|script| script.functions().any(|(name, _)| name == hook.info().name))
}

pub fn players(catalog: &Catalog) -> String {
    let sizes: Vec<usize> =
        (MIN_PLAYERS..=MAX_PLAYERS).filter(|&size| catalog.check_table(size).is_ok()).collect();
    match sizes[..] {
        [] => String::new(),
        [least, _, .., most] if most - least + 1 == sizes.len() => format!("For {least} to {most} players."),
        _ => format!("For {} players.", listed(sizes, "or")),
    }
}

fn deal(catalog: &Catalog) -> String {
    let hands = if catalog.format.deals_all {
        "Shuffle, and deal out the whole deck.".to_owned()
    } else {
        format!("Shuffle, and deal {} each.", count(catalog.hand_size, "card"))
    };
    let sides = "Start with the fronts in play. Hold your cards so that you see the side in play, and the others see the other side.";
    joined([hands, if catalog.is_two_sided() { sides } else { "" }.to_owned()])
}

pub fn piles(catalog: &Catalog) -> String {
    match (catalog.format.deals_all, catalog.format.opening_card) {
        (false, true) => "The rest are the draw pile. Turn up its top card to start the discard pile.",
        (false, false) => "The rest are the draw pile. The discard pile starts empty.",
        (true, true) => "Keep one card back, and turn it up to start the discard pile.",
        (true, false) => "The discard pile starts empty.",
    }
    .to_owned()
}

pub fn zone(catalog: &Catalog, zone: &ZoneInfo) -> String {
    let quoted = |zone: &ZoneInfo| format!("\"{}\"", zone.name.replace('-', " "));
    let name = quoted(zone);
    let facing = match zone.facing {
        Facing::Up => "face up",
        Facing::Down => "face down",
        Facing::Owner => "seen only by their owner",
        Facing::Top => "with only the top one showing",
    };
    let cards = count(zone.deal, "card");
    let place = match (zone.per_player, zone.deal) {
        (true, 0) => format!("Each player keeps a place for their {name} cards, {facing}."),
        (true, _) => format!("Deal each player {cards}, {facing}, as their {name} cards."),
        (false, 0) => format!("Keep a place on the table for the {name} cards, {facing}."),
        (false, _) => format!("Lay {cards} on the table, {facing}, as the {name}."),
    };
    let earlier = catalog.zones.iter().take_while(|other| other.name != zone.name);
    let earlier = earlier.filter(|other| other.play_from == PlayFrom::AfterHand);
    let first =
        ["the hand".to_owned()].into_iter().chain(earlier.map(|it| format!("the {} cards", quoted(it))));
    let play_from = match zone.play_from {
        PlayFrom::Never => String::new(),
        PlayFrom::Always => " They may be played.".to_owned(),
        PlayFrom::AfterHand => format!(" They are played after {}.", listed(first, "and")),
    };
    let play_onto = match zone.play_onto {
        PlayOnto::Never => "",
        PlayOnto::Top => " Cards may be played on the top one.",
        PlayOnto::AnyCard => " Cards may be played on any of them.",
    };
    let must_empty = if zone.must_be_emptied { " Nobody is out until they are gone." } else { "" };
    format!("{place}{play_from}{play_onto}{must_empty}")
}

fn play(rules: &Rulebook) -> String {
    let catalog = rules.catalog();
    let mut tame = catalog.faces.iter().filter(|face| !face.wild).peekable();
    let what = if is_unexplained(rules, Hook::AllowWholePlay) {
        "make a play that the rules below allow".to_owned()
    } else if tame.peek().is_none() {
        "play any card".to_owned()
    } else {
        let mut marks = Vec::from_iter((!catalog.colors.is_empty()).then(|| rules.color_word()));
        marks.extend(match rules.color_word() {
            _ if tame.all(|face| face.number.is_some()) => &["number"][..],
            "suit" => &["rank"],
            _ => &["number", "symbol"],
        });
        let wild = if catalog.faces.iter().any(|face| face.wild) { ", or play a wild" } else { "" };
        format!("play a card that matches the top card by {}{wild}", listed(marks, "or"))
    };
    let order = if catalog.format.ordered_plays {
        ""
    } else {
        " The order of cards that are played together does not matter."
    };
    format!("On your turn, {what}.{order}")
}

fn round(catalog: &Catalog) -> String {
    let places =
        if catalog.format.places { " The others play on for their places, until one is left." } else { "" };
    let cap = match catalog.max_turns {
        UNCOUNTED_TURNS.. => String::new(),
        turns => format!(" After {} it ends with no winner.", count(turns, "turn")),
    };
    let penalty = if catalog.uses(Hook::PenaltyOf) { " A last card's penalty is still drawn." } else { "" };
    format!("The first player out of cards wins the round.{penalty}{places}{cap}")
}
