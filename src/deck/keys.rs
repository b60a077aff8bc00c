//! The keys of a deck file. The reader and the JSON Schema both take them from here.

use std::ops::RangeInclusive;

use super::Shape;
use super::limits::{MAX_ALIASES, MAX_COLORS};
use crate::engine::limits::{MAX_CARDS, MAX_POINTS};
use crate::engine::{Facing, PlayFrom, PlayOnto};
use crate::text::{Given, Problem, Result, listed, normalize};

pub const HAND_SIZES: RangeInclusive<i64> = 1..=1_000;
pub const TARGETS: RangeInclusive<i64> = 1..=MAX_POINTS;
pub const TURN_CAPS: RangeInclusive<i64> = 1..=1_000_000;
pub const COUNTS: RangeInclusive<i64> = 0..=MAX_CARDS as i64;
pub const POINTS: RangeInclusive<i64> = -100_000..=100_000;

/// The `hand_size` that deals every card.
pub const WHOLE_DECK: &str = "all";

/// The words that a key takes, and what each means.
pub struct Words<T, const N: usize> {
    words: [&'static str; N],
    meanings: [T; N],
}

impl<T: Copy, const N: usize> Words<T, N> {
    pub fn meanings(&self) -> [T; N] {
        self.meanings
    }

    pub fn meaning_of(&self, text: &str) -> Option<T> {
        self.words.iter().position(|word| *word == normalize(text)).map(|index| self.meanings[index])
    }

    pub fn read(&self, given: &Given) -> Result<T> {
        let text = given.text()?;
        self.meaning_of(text).ok_or_else(|| {
            let message = format!("`{}` must be {}, not `{text}`", given.name, listed(self.words, "or"));
            given.problem(message).suggest(text, self.words)
        })
    }
}

/// Whether each player has one.
pub const OWNERS: Words<bool, 2> = Words { words: ["table", "player"], meanings: [false, true] };
pub const FACINGS: Words<Facing, 4> = Words {
    words: ["up", "down", "owner", "top"],
    meanings: [Facing::Up, Facing::Down, Facing::Owner, Facing::Top],
};
pub const PLAYS_FROM: Words<PlayFrom, 3> = Words {
    words: ["never", "always", "after-hand"],
    meanings: [PlayFrom::Never, PlayFrom::Always, PlayFrom::AfterHand],
};
pub const PLAYS_ONTO: Words<PlayOnto, 3> = Words {
    words: ["never", "top", "any-card"],
    meanings: [PlayOnto::Never, PlayOnto::Top, PlayOnto::AnyCard],
};
/// In the order of the named shades, whose usual shapes they are.
pub const SHAPES: Words<Shape, 16> = Words {
    words: [
        "heart", "star", "triangle", "square", "flower", "drop", "hexagon", "moon", "circle", "diamond",
        "cross", "bolt", "shield", "crown", "club", "spade",
    ],
    meanings: [
        Shape::Heart,
        Shape::Star,
        Shape::Triangle,
        Shape::Square,
        Shape::Flower,
        Shape::Drop,
        Shape::Hexagon,
        Shape::Moon,
        Shape::Circle,
        Shape::Diamond,
        Shape::Cross,
        Shape::Bolt,
        Shape::Shield,
        Shape::Crown,
        Shape::Club,
        Shape::Spade,
    ],
};

pub enum Holds {
    Text,
    Ranks,
    Names { most: usize },
    Mods,
    Number(RangeInclusive<i64>),
    Truth,
    Cards,
    Back,
    Options,
    HandSize,
    OneOf(&'static [&'static str]),
    Zones,
    Properties,
    Pairs,
    Art,
    ByColor(&'static Holds),
}

pub struct Key {
    pub name: &'static str,
    /// Other ways to write it.
    also: &'static [&'static str],
    pub holds: Holds,
    pub doc: &'static str,
}

impl Key {
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.also.iter().copied())
    }
}

const fn key(name: &'static str, also: &'static [&'static str], holds: Holds, doc: &'static str) -> Key {
    Key { name, also, holds, doc }
}

const COLOR_NAMES: Holds = Holds::Names { most: MAX_COLORS };
const COLORS: Key = key("colors", &["colours"], COLOR_NAMES, "The colours or suits. A deck may have none.");
const CARDS: Key =
    key("cards", &[], Holds::Cards, "The cards. An entry for an inherited rank changes only what it names.");

const HAND_SIZE: Key =
    key("hand_size", &[], Holds::HandSize, "Cards dealt to each player, or `all` to share out the deck.");
const OPENING_CARD: Key = key("opening_card", &[], Holds::Truth, "If false, the discard pile starts empty.");
const RESHUFFLE: Key = key("reshuffle", &[], Holds::Truth, "If false, an empty draw pile stays empty.");
const PLACES: Key = key("places", &[], Holds::Truth, "Play goes on when someone is out, until one is left.");
const ORDERED_PLAYS: Key =
    key("ordered_plays", &[], Holds::Truth, "If false, the order of the cards in a play does not matter.");

/// The keys that a mod can set too.
pub const FORMAT_KEYS: &[Key] = &[HAND_SIZE, OPENING_CARD, RESHUFFLE, PLACES, ORDERED_PLAYS];

pub const DECK_KEYS: &[Key] = &[
    key("name", &[], Holds::Text, "The deck's title."),
    key("description", &[], Holds::Text, "What the game is, for the top of the rules sheet."),
    key("how_to_play", &[], Holds::Text, "Turns and scoring, for the rules sheet, in place of UNO's."),
    key("extends", &[], Holds::Text, "The deck to start from: a name or a path."),
    COLORS,
    HAND_SIZE,
    OPENING_CARD,
    RESHUFFLE,
    PLACES,
    ORDERED_PLAYS,
    key("target", &[], Holds::Number(TARGETS), "The score that wins the match."),
    key("max_turns", &[], Holds::Number(TURN_CAPS), "A round this long ends with no winner."),
    CARDS,
    key("back", &[], Holds::Back, "The colours and cards of the second face."),
    key("shades", &[], Holds::ByColor(&Holds::Text), "The ink of each colour: a name, or as in \"#ff8800\"."),
    key("shapes", &[], Holds::ByColor(&Holds::OneOf(&SHAPES.words)), "The shape of each colour."),
    key("zones", &[], Holds::Zones, "Further places for cards, by name."),
    key("mods", &[], Holds::Mods, "Mods that run for every card, or that bring a card of their own."),
    key("without", &[], Holds::Mods, "Inherited mods to leave out."),
    key("options", &[], Holds::Options, "Options by mod, and `count` and `points` by card."),
    key(
        "short_cuts",
        &[],
        Holds::Truth,
        "If false, every hook runs in full. That is slower and changes nothing.",
    ),
];

pub const BACK_KEYS: &[Key] =
    &[COLORS, CARDS, key("pairs", &[], Holds::Pairs, "Faces that are printed on one card, as FRONT/BACK.")];

pub const ZONE_KEYS: &[Key] = &[
    key("owner", &[], Holds::OneOf(&OWNERS.words), "Whether the table has one, or each player."),
    key("face", &[], Holds::OneOf(&FACINGS.words), "Who sees its cards."),
    key("deal", &[], Holds::Number(COUNTS), "Cards dealt to it."),
    key("play_from", &[], Holds::OneOf(&PLAYS_FROM.words), "When its cards can be played."),
    key("play_onto", &[], Holds::OneOf(&PLAYS_ONTO.words), "Which of its cards can be played on."),
    key("sorted", &[], Holds::Truth, "Its cards lie in the order in which the deck lists them."),
    key("must_empty", &[], Holds::Truth, "Its owner must empty it to go out."),
];

pub const CARD_KEYS: &[Key] = &[
    key("ranks", &["rank"], Holds::Ranks, "The number or symbol, or several."),
    key(
        "count",
        &[],
        Holds::Number(COUNTS),
        "Copies in each colour, or in all if it has none. 0 removes the card.",
    ),
    key("points", &[], Holds::Number(POINTS), "What it scores in a loser's hand."),
    key("wild", &[], Holds::Truth, "It goes on any card, and its player names the colour."),
    key("colors", &["color", "colours", "colour"], COLOR_NAMES, "The colours that this entry is about."),
    key("mods", &["mod"], Holds::Mods, "Mods whose card hooks run for this card only."),
    key("options", &[], Holds::Options, "Options of those mods, for this card only."),
    key("aliases", &["alias"], Holds::Names { most: MAX_ALIASES }, "Other names for the rank, such as +2."),
    key("art", &[], Holds::Art, "Its picture: rows of pixels, or a PNG or SVG file."),
    key("index", &[], Holds::Text, "What its corners say, as in +{cards}."),
    key("text", &[], Holds::Text, "A line to print on the card. {NAME} in it is the value of that option."),
    key(
        "variant",
        &[],
        Holds::Text,
        "Makes it a card apart from the others of its rank, such as red-5-flex.",
    ),
    key("properties", &[], Holds::Properties, "Values that mods read as card.NAME."),
    key("title", &[], Holds::Text, "The name to print, if it is not the rank's. It can name an option."),
    key("rules", &[], Holds::Text, "All that the rules sheet says of the card, in place of its mods' words."),
];

/// The proper name of a key, however it was spelt.
pub fn recognise(written: &str, keys: &[Key], owner: &str) -> Result<&'static str> {
    let bare = |name: &str| normalize(name).replace('-', "");
    let found = keys.iter().find(|key| key.spellings().any(|name| bare(name) == bare(written)));
    found.map(|key| key.name).ok_or_else(|| {
        if let Some(removed) = super::removed::refuse_key(written) {
            return removed;
        }
        Problem::load(format!("{owner} has no key `{written}`"))
            .suggest(written, keys.iter().flat_map(Key::spellings))
            .help(format!("its keys: {}", listed(keys.iter().map(|key| key.name), "and")))
    })
}

/// [`recognise`], for a key that a mod gives.
pub fn key_of(given: &Given, keys: &[Key], owner: &str) -> Result<&'static str> {
    recognise(&given.name, keys, owner).map_err(|problem| problem.at((given.locate)()))
}
