//! What a mod tells its players: `card_text`, `rule_text` and `rule_title`.

use rhai::{Dynamic, ImmutableString, Map};

use super::declare::{map, no_setting, one_of, text};
use super::option::literal;
use crate::language::Template;
use crate::script::api::values::expected;
use crate::text::{Literal, Locator, Result, normalize, one_line};

/// A matter on which every rules sheet has a usual sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Deal,
    Opening,
    OpeningWild,
    Start,
    Play,
    Draw,
    FreeDraw,
    Drawn,
    EmptyPile,
    Round,
    Score,
    Match,
    /// What a wild does, which is told with each such card.
    Wild,
}

const TOPICS: [(&str, Topic); 13] = [
    ("deal", Topic::Deal),
    ("opening", Topic::Opening),
    ("opening-wild", Topic::OpeningWild),
    ("start", Topic::Start),
    ("play", Topic::Play),
    ("draw", Topic::Draw),
    ("free-draw", Topic::FreeDraw),
    ("drawn", Topic::Drawn),
    ("empty-pile", Topic::EmptyPile),
    ("round", Topic::Round),
    ("score", Topic::Score),
    ("match", Topic::Match),
    ("wild", Topic::Wild),
];

#[derive(Clone)]
pub struct Sentence {
    pub text: Template,
    /// It is only for cards of these ranks.
    pub ranks: Option<Vec<String>>,
    /// It is only for cards that have this property.
    pub property: Option<String>,
    /// Where on the sheet it stands.
    pub topic: Option<Topic>,
    pub replaces: Vec<Topic>,
}

#[derive(Clone, Default)]
pub struct Words {
    pub title: Option<String>,
    /// For the card.
    pub short: Vec<Sentence>,
    /// For the rules sheet.
    pub full: Vec<Sentence>,
}

impl Words {
    pub fn sentences(&self) -> impl Iterator<Item = &Sentence> {
        self.short.iter().chain(&self.full)
    }

    /// Such a mod is told by its `//!` comment.
    pub fn is_empty(&self) -> bool {
        self.short.is_empty() && self.full.is_empty()
    }
}

impl Sentence {
    /// Reads the arguments `text, settings?`.
    pub(super) fn declare(args: &[Dynamic], locate: &Locator) -> Result<Self> {
        let written = args[0].read_lock::<ImmutableString>().ok_or_else(|| expected("text", &args[0]))?;
        // A long text may run over several lines of the file.
        let joined = one_line(&written.split_whitespace().collect::<Vec<_>>().join(" "));
        let mut sentence = Self {
            text: Template::new(&joined, locate),
            ranks: None,
            property: None,
            topic: None,
            replaces: Vec::new(),
        };
        for (key, value) in args.get(1).map_or(Ok(Map::new()), map)? {
            match key.as_str() {
                "rank" | "ranks" => {
                    sentence.ranks = Some(items(&value)?.iter().map(|rank| normalize(rank)).collect())
                }
                "property" => sentence.property = Some(text(&value)?),
                "about" => sentence.topic = Some(one_of("about", &value, &TOPICS)?),
                "replaces" => {
                    let topic = |word: String| one_of("replaces", &word.into(), &TOPICS);
                    sentence.replaces = items(&value)?.into_iter().map(topic).collect::<Result<_>>()?;
                }
                other => return Err(no_setting("a text", other, &["rank", "property", "about", "replaces"])),
            }
        }
        sentence.topic = sentence.topic.or(sentence.replaces.first().copied());
        Ok(sentence)
    }

    /// A house rule's such sentence is told with every wild that it picks, or else with all.
    pub fn is_about_wilds(&self) -> bool {
        self.topic == Some(Topic::Wild) || self.replaces.contains(&Topic::Wild)
    }

    pub fn picks_cards(&self) -> bool {
        self.ranks.is_some() || self.property.is_some()
    }
}

pub(super) fn items(value: &Dynamic) -> Result<Vec<String>> {
    Ok(match literal(value)? {
        Literal::One(item) => vec![item],
        Literal::List(items) => items,
    })
}
