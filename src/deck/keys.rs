//! The keys of a deck file. The reader and the JSON Schema both take them from here.

use std::ops::RangeInclusive;

use serde_json::{Map, Value, json};

use crate::engine::limits::{MAX_CARDS, MAX_POINTS};
use crate::text::{Fallible, Problem, fold, listed};

pub const HAND_SIZES: RangeInclusive<i64> = 1..=1_000;
pub const TARGETS: RangeInclusive<i64> = 1..=MAX_POINTS;
pub const TURN_CAPS: RangeInclusive<i64> = 1..=1_000_000;
pub const COUNTS: RangeInclusive<i64> = 0..=MAX_CARDS as i64;
pub const POINTS: RangeInclusive<i64> = -100_000..=100_000;

enum Holds {
    Text,
    Names,
    Number(RangeInclusive<i64>),
    Truth,
    Cards,
    Back,
    Options,
}

pub struct Key {
    name: &'static str,
    /// Other ways to write it.
    also: &'static [&'static str],
    holds: Holds,
    doc: &'static str,
}

const fn key(name: &'static str, also: &'static [&'static str], holds: Holds, doc: &'static str) -> Key {
    Key { name, also, holds, doc }
}

const COLORS: Key = key("colors", &["colours"], Holds::Names, "The colours or suits. A deck may have none.");
const CARDS: Key =
    key("cards", &[], Holds::Cards, "The cards. An entry for an inherited rank changes only what it names.");

pub const DECK_KEYS: &[Key] = &[
    key("name", &[], Holds::Text, "The deck's title."),
    key("description", &[], Holds::Text, "What the game is, and its rulings."),
    key("extends", &[], Holds::Text, "The deck to start from: a name or a path."),
    COLORS,
    key("hand_size", &[], Holds::Number(HAND_SIZES), "Cards dealt to each player."),
    key("target", &[], Holds::Number(TARGETS), "The score that wins the match."),
    key("max_turns", &[], Holds::Number(TURN_CAPS), "A round this long ends with no winner."),
    CARDS,
    key("back", &[], Holds::Back, "The colours and cards of the second face."),
    key("mods", &[], Holds::Names, "Mods that run for every card, or that bring a card of their own."),
    key("without", &[], Holds::Names, "Inherited mods to leave out."),
    key("options", &[], Holds::Options, "Options, by mod."),
];

pub const BACK_KEYS: &[Key] = &[COLORS, CARDS];

pub const CARD_KEYS: &[Key] = &[
    key("ranks", &["rank"], Holds::Names, "The number or symbol, or several."),
    key(
        "count",
        &[],
        Holds::Number(COUNTS),
        "Copies in each colour, or in all if it has none. 0 removes the card.",
    ),
    key("points", &[], Holds::Number(POINTS), "What it scores in a loser's hand."),
    key("wild", &[], Holds::Truth, "It goes on any card, and its player names the colour."),
    key("colors", &["color", "colours", "colour"], Holds::Names, "The colours that this entry is about."),
    key("mods", &["mod"], Holds::Names, "Mods whose card hooks run for this card only."),
    key("options", &[], Holds::Options, "Options of those mods, for this card only."),
    key("aliases", &["alias"], Holds::Names, "Other names for the rank, such as +2."),
    key("text", &[], Holds::Text, "A line to print on the card."),
];

/// The proper name of a key, however it was spelt.
pub fn recognise(written: &str, keys: &[Key], owner: &str) -> Fallible<&'static str> {
    let spellings = |key: &Key| std::iter::once(key.name).chain(key.also.iter().copied());
    let bare = |name: &str| fold(name).replace('-', "");
    let found = keys.iter().find(|key| spellings(key).any(|name| bare(name) == bare(written)));
    found.map(|key| key.name).ok_or_else(|| {
        Problem::load(format!("{owner} has no key `{written}`"))
            .suggest(written, keys.iter().flat_map(spellings))
            .help(format!("its keys: {}", listed(keys.iter().map(|key| key.name), "and")))
    })
}

/// A JSON Schema for deck files.
pub fn schema() -> Value {
    let mut schema =
        json!({ "$schema": "http://json-schema.org/draft-07/schema#", "title": "A wildcraft deck" });
    if let (Some(schema), Value::Object(deck)) = (schema.as_object_mut(), object(DECK_KEYS)) {
        schema.extend(deck);
    }
    schema
}

fn object(keys: &[Key]) -> Value {
    let mut properties = Map::new();
    for key in keys {
        let word = json!({ "type": ["string", "integer", "boolean", "null"] });
        let mut property = match &key.holds {
            Holds::Text => json!({ "type": ["string", "number"] }),
            Holds::Names => json!({ "anyOf": [word, { "type": "array", "items": word }] }),
            Holds::Number(range) => {
                json!({ "type": "integer", "minimum": range.start(), "maximum": range.end() })
            }
            Holds::Truth => json!({ "enum": [true, false, "yes", "no"] }),
            Holds::Cards => json!({ "type": "array", "items": object(CARD_KEYS) }),
            Holds::Back => object(BACK_KEYS),
            Holds::Options => json!({ "type": "object", "additionalProperties": { "type": "object" } }),
        };
        property["description"] = key.doc.into();
        for name in std::iter::once(&key.name).chain(key.also) {
            properties.insert((*name).to_owned(), property.clone());
        }
    }
    json!({ "type": "object", "additionalProperties": false, "properties": properties })
}
