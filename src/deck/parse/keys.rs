//! The keys of a deck file. The reader and the JSON Schema both take them from here.

use std::ops::RangeInclusive;

use super::palette::ColorShape;
use crate::deck::limits::{MAX_ALIASES, MAX_COLORS};
use crate::deck::stored::removed;
use crate::engine::limits::{MAX_CARDS, MAX_PLAYERS, MAX_POINTS, MAX_ROUNDS, MAX_ZONES};
use crate::engine::{Facing, GoingOut, PlayFrom, PlayOnto, Refill, Stakes};
use crate::text::{Given, Problem, Result, listed, normalize};

pub const HAND_SIZES: RangeInclusive<i64> = 0..=1_000;
pub const ZONE_COUNTS: RangeInclusive<i64> = 1..=MAX_ZONES as i64;
pub const TARGETS: RangeInclusive<i64> = 1..=MAX_POINTS;
pub const ROUNDS: RangeInclusive<i64> = 1..=MAX_ROUNDS as i64;
pub const REFERENCE_CARDS: RangeInclusive<i64> = 0..=MAX_PLAYERS as i64;
pub const TURN_CAPS: RangeInclusive<i64> = 1..=1_000_000;
pub const COUNTS: RangeInclusive<i64> = 0..=MAX_CARDS as i64;
pub const POINTS: RangeInclusive<i64> = -100_000..=100_000;

/// The `hand_size` that deals every card.
pub const WHOLE_DECK: &str = "all";

/// The `deal` of a zone that counts as one more hand.
pub const AS_A_HAND: &str = "hand";

/// The keywords that a key accepts, and their values.
pub struct Keywords<T, const N: usize> {
    words: [&'static str; N],
    meanings: [T; N],
}

impl<T: Copy, const N: usize> Keywords<T, N> {
    pub fn meanings(&self) -> [T; N] {
        self.meanings
    }

    pub fn meaning_of(&self, text: &str) -> Option<T> {
        self.words.iter().position(|word| *word == normalize(text)).map(|index| self.meanings[index])
    }

    pub fn word_for(&self, meaning: T) -> &'static str
    where
        T: PartialEq,
    {
        self.meanings.iter().position(|known| *known == meaning).map_or("", |index| self.words[index])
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
pub const OWNERS: Keywords<bool, 2> = Keywords { words: ["table", "player"], meanings: [false, true] };
pub const FACINGS: Keywords<Facing, 4> = Keywords {
    words: ["up", "down", "owner", "top"],
    meanings: [Facing::Up, Facing::Down, Facing::Owner, Facing::Top],
};
pub const PLAYS_FROM: Keywords<PlayFrom, 3> = Keywords {
    words: ["never", "always", "after-hand"],
    meanings: [PlayFrom::Never, PlayFrom::Always, PlayFrom::AfterHand],
};
pub const PLAYS_ONTO: Keywords<PlayOnto, 4> = Keywords {
    words: ["never", "top", "any-card", "stacks"],
    meanings: [PlayOnto::Never, PlayOnto::Top, PlayOnto::AnyCard, PlayOnto::Stacks],
};
pub const REFILLS: Keywords<Refill, 3> = Keywords {
    words: ["never", "under-top", "all"],
    meanings: [Refill::Never, Refill::UnderTop, Refill::All],
};
pub const WAYS_OUT: Keywords<GoingOut, 4> = Keywords {
    words: ["no-cards", "after-pile", "zones", "never"],
    meanings: [GoingOut::NoCards, GoingOut::AfterPile, GoingOut::Zones, GoingOut::Never],
};
pub const OUTCOMES: Keywords<Stakes, 3> = Keywords {
    words: ["winner", "loser", "shared"],
    meanings: [Stakes::Winner, Stakes::Loser, Stakes::Shared],
};
/// In the order of the named shades, whose usual shapes they are.
pub const SHAPES: Keywords<ColorShape, 16> = Keywords {
    words: [
        "heart", "star", "triangle", "square", "flower", "drop", "hexagon", "moon", "circle", "diamond",
        "cross", "bolt", "shield", "crown", "club", "spade",
    ],
    meanings: [
        ColorShape::Heart,
        ColorShape::Star,
        ColorShape::Triangle,
        ColorShape::Square,
        ColorShape::Flower,
        ColorShape::Drop,
        ColorShape::Hexagon,
        ColorShape::Moon,
        ColorShape::Circle,
        ColorShape::Diamond,
        ColorShape::Cross,
        ColorShape::Bolt,
        ColorShape::Shield,
        ColorShape::Crown,
        ColorShape::Club,
        ColorShape::Spade,
    ],
};

pub enum ValueType {
    Text,
    Ranks,
    CardNames { most: usize },
    Mods,
    Number(RangeInclusive<i64>),
    Truth,
    Cards,
    Back,
    Options,
    HandSize,
    ZoneDeal,
    OneOf(&'static [&'static str]),
    Zones,
    PropertyTable,
    Pairs,
    Art,
    Does,
    HouseRules,
    ByColor(&'static ValueType),
}

pub struct KeySpec {
    pub name: &'static str,
    /// Other ways to write it.
    also: &'static [&'static str],
    pub value_type: ValueType,
    pub doc: &'static str,
}

impl KeySpec {
    pub fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.also.iter().copied())
    }
}

const fn key(
    name: &'static str,
    also: &'static [&'static str],
    value_type: ValueType,
    doc: &'static str,
) -> KeySpec {
    KeySpec { name, also, value_type, doc }
}

const COLOR_NAMES: ValueType = ValueType::CardNames { most: MAX_COLORS };
const COLORS: KeySpec =
    key("colors", &["colours"], COLOR_NAMES, "The colours or suits. A deck may have none.");
const CARDS: KeySpec = key(
    "cards",
    &[],
    ValueType::Cards,
    "The cards. An entry for an inherited rank changes only what it names.",
);

const HAND_SIZE: KeySpec = key(
    "hand_size",
    &[],
    ValueType::HandSize,
    "Cards dealt to each player: a number, `all`, or numbers by table, as in { 2: 7, 3..5: 6 }.",
);
const OPENING_CARD: KeySpec =
    key("opening_card", &[], ValueType::Truth, "If false, the discard pile starts empty.");
const RESHUFFLE: KeySpec =
    key("reshuffle", &[], ValueType::Truth, "If false, an empty draw pile stays empty.");
const PLAY_ON_DISCARDS: KeySpec =
    key("play_on_discards", &[], ValueType::Truth, "If false, cards are played only on zones.");
const GOING_OUT: KeySpec = key(
    "going_out",
    &[],
    ValueType::OneOf(&WAYS_OUT.words),
    "When a player who has shed their cards goes out.",
);
const OUTCOME: KeySpec = key(
    "outcome",
    &[],
    ValueType::OneOf(&OUTCOMES.words),
    "Whether a round has a winner, has a loser, or is won or lost by all together.",
);
const LOSERS_PAY: KeySpec =
    key("losers_pay", &[], ValueType::Truth, "What a hand scores is also taken from its holder.");
const PLACES: KeySpec =
    key("places", &[], ValueType::Truth, "Play goes on when someone is out, until one is left.");
const ORDERED_PLAYS: KeySpec = key(
    "ordered_plays",
    &[],
    ValueType::Truth,
    "If false, the order of the cards in a play does not matter.",
);

/// The keys that a mod can set too.
pub const FORMAT_KEYS: &[KeySpec] = &[
    HAND_SIZE,
    OPENING_CARD,
    RESHUFFLE,
    PLAY_ON_DISCARDS,
    GOING_OUT,
    PLACES,
    OUTCOME,
    LOSERS_PAY,
    ORDERED_PLAYS,
];

pub const DECK_KEYS: &[KeySpec] = &[
    key("name", &[], ValueType::Text, "The deck's title."),
    key("description", &[], ValueType::Text, "What the game is, for the top of the rules sheet."),
    key("how_to_play", &[], ValueType::Text, "Turns and scoring, for the rules sheet, in place of UNO's."),
    key("language", &[], ValueType::Text, "What players read: `de`, `es`, or a `.po` file of your own."),
    key("extends", &[], ValueType::Text, "The deck to start from: a name or a path."),
    COLORS,
    HAND_SIZE,
    OPENING_CARD,
    RESHUFFLE,
    PLAY_ON_DISCARDS,
    GOING_OUT,
    PLACES,
    OUTCOME,
    LOSERS_PAY,
    ORDERED_PLAYS,
    key("target", &[], ValueType::Number(TARGETS), "The score that wins the match."),
    key("rounds", &[], ValueType::Number(ROUNDS), "The match is this many rounds, whatever the scores."),
    key("max_turns", &[], ValueType::Number(TURN_CAPS), "A round this long ends with no winner."),
    CARDS,
    key("cards_from", &[], ValueType::Text, "A CSV or XLSX file with a row for each card."),
    key("match_by", &[], ValueType::Text, "The property that cards match by, in the place of their rank."),
    key("back", &[], ValueType::Back, "The colours and cards of the second face."),
    key(
        "shades",
        &[],
        ValueType::ByColor(&ValueType::Text),
        "The ink of each colour: a name, or as in \"#ff8800\".",
    ),
    key("shapes", &[], ValueType::ByColor(&ValueType::OneOf(&SHAPES.words)), "The shape of each colour."),
    key("card_back", &[], ValueType::Art, "The picture on the back of every card."),
    key(
        "reference_cards",
        &[],
        ValueType::Number(REFERENCE_CARDS),
        "How many reference cards to print: one for each player.",
    ),
    key("reference_text", &[], ValueType::Text, "What they say, in place of a turn and the special cards."),
    key("zones", &[], ValueType::Zones, "Further places for cards, by name."),
    key("mods", &[], ValueType::Mods, "Mods that run for every card, or that bring a card of their own."),
    key("house_rules", &[], ValueType::HouseRules, "Rules as sentences, each with a `when` and a `does`."),
    key("without", &[], ValueType::Mods, "Inherited mods and house rules to leave out."),
    key("options", &[], ValueType::Options, "Options by mod, and `count` and `points` by card."),
    key(
        "short_cuts",
        &[],
        ValueType::Truth,
        "If false, every hook runs in full. That is slower and changes nothing.",
    ),
];

pub const BACK_KEYS: &[KeySpec] = &[
    COLORS,
    CARDS,
    key("pairs", &[], ValueType::Pairs, "Faces that are printed on one card, as FRONT/BACK."),
];

pub const ZONE_KEYS: &[KeySpec] = &[
    key("owner", &[], ValueType::OneOf(&OWNERS.words), "Whether the table has one, or each player."),
    key("face", &[], ValueType::OneOf(&FACINGS.words), "Who sees its cards."),
    key(
        "count",
        &[],
        ValueType::Number(ZONE_COUNTS),
        "How many like zones there are: NAME-1, NAME-2 and so on.",
    ),
    key(
        "deal",
        &[],
        ValueType::ZoneDeal,
        "Cards dealt to it: a number, numbers by table, or `hand` for one more hand.",
    ),
    key("play_from", &[], ValueType::OneOf(&PLAYS_FROM.words), "When its cards can be played."),
    key("play_onto", &[], ValueType::OneOf(&PLAYS_ONTO.words), "Which of its cards can be played on."),
    key("top_only", &[], ValueType::Truth, "Only its top card can be played from it."),
    key("whole", &[], ValueType::Truth, "Its cards are played all together, or not at all."),
    key("reshuffle", &[], ValueType::OneOf(&REFILLS.words), "Which of its cards refill an empty draw pile."),
    key("sorted", &[], ValueType::Truth, "Its cards lie in the order in which the deck lists them."),
    key("must_empty", &[], ValueType::Truth, "Its owner must empty it to go out."),
    key("title", &[], ValueType::Text, "What players read in the place of its name, such as \"left tray\"."),
    key("quiet", &[], ValueType::Truth, "The story does not tell of cards that mods move to or from it."),
];

pub const CARD_KEYS: &[KeySpec] = &[
    key("ranks", &["rank"], ValueType::Ranks, "The number or symbol, or several, or a range such as 2..99."),
    key(
        "count",
        &[],
        ValueType::Number(COUNTS),
        "Copies in each colour, or in all if it has none. 0 removes the card.",
    ),
    key("points", &[], ValueType::Number(POINTS), "What it scores in a loser's hand."),
    key("wild", &[], ValueType::Truth, "It goes on any card, and its player names the colour."),
    key("face_up", &[], ValueType::Truth, "Whoever holds it keeps it face up, as a part of their hand."),
    key("colors", &["color", "colours", "colour"], COLOR_NAMES, "The colours that this entry is about."),
    key("does", &[], ValueType::Does, "Its rule as sentences, as in [{ who: next, draws: 2 }]."),
    key("mods", &["mod"], ValueType::Mods, "Mods whose card hooks run for this card only."),
    key("options", &[], ValueType::Options, "Options of those mods, for this card only."),
    key(
        "aliases",
        &["alias"],
        ValueType::CardNames { most: MAX_ALIASES },
        "Other names for the rank, such as +2.",
    ),
    key("art", &[], ValueType::Art, "Its picture: rows of pixels, or a PNG, JPEG or SVG file."),
    key("index", &[], ValueType::Text, "What its corners say, as in +{cards}."),
    key(
        "text",
        &[],
        ValueType::Text,
        "A line to print on the card. {NAME} in it is the value of that option.",
    ),
    key(
        "variant",
        &[],
        ValueType::Text,
        "Makes it a card apart from the others of its rank, such as red-5-flex.",
    ),
    key("properties", &[], ValueType::PropertyTable, "Values that mods read as card.NAME."),
    key("title", &[], ValueType::Text, "The name to print, if it is not the rank's. It can name an option."),
    key(
        "rules",
        &[],
        ValueType::Text,
        "All that the rules sheet says of the card, in place of its mods' words.",
    ),
];

/// The canonical name of a key, however it was spelt.
pub fn recognise(written: &str, keys: &[KeySpec], owner: &str) -> Result<&'static str> {
    let bare = |name: &str| normalize(name).replace('-', "");
    let found = keys.iter().find(|key| key.spellings().any(|name| bare(name) == bare(written)));
    found.map(|key| key.name).ok_or_else(|| {
        if let Some(removed) = removed::refuse_key(written) {
            return removed;
        }
        Problem::load(format!("{owner} has no key `{written}`"))
            .suggest(written, keys.iter().flat_map(KeySpec::spellings))
            .help(format!("its keys: {}", listed(keys.iter().map(|key| key.name), "and")))
    })
}

/// [`recognise`], for a key that a mod gives.
pub fn key_of(given: &Given, keys: &[KeySpec], owner: &str) -> Result<&'static str> {
    recognise(&given.name, keys, owner).map_err(|problem| problem.at((given.locate)()))
}

/// The canonical name, if it is a key of deck files.
pub fn deck_key(written: &str) -> Option<&'static str> {
    recognise(written, DECK_KEYS, "a deck").ok()
}
