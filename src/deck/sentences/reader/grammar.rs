//! The vocabulary as data, for the schema and for a page to make menus of.

use std::collections::BTreeMap;

use serde::Serialize;

use super::phrase::{Extra, Free, Word, WordSlot};
use super::words::{
    ALWAYS, AMOUNTS, ANY_COLOR, CHANGES, COPIED, DEEDS, DISCARDS, FACTS, LENGTHS, MARKS, MIXED, NOBODY,
    PILES, STATES, WHENS, WHOS,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Grammar {
    /// `when`, `if`, `who`, `does` and `for`, and those that slots name.
    pub menus: BTreeMap<&'static str, Vec<MenuWord>>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Word"))]
#[serde(rename_all = "camelCase")]
pub struct MenuWord {
    pub name: &'static str,
    /// The English of a text of the card maker. The word's value stands at `{value}`.
    pub label: String,
    /// The same, where it is said of "you".
    pub label_for_you: String,
    pub slot: Option<SlotHelp>,
    /// The keys that can stand beside a verb.
    pub extras: Vec<MenuWord>,
    /// Of an extra.
    pub is_needed: bool,
    /// A verb that can hold always, or for a while.
    pub lasts: bool,
    /// A verb that can only hold always.
    pub is_standing: bool,
    /// If there are any, it makes sense only with these.
    pub whens: &'static [&'static str],
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Slot"))]
pub struct SlotHelp {
    pub free: Free,
    pub menu: Option<&'static str>,
    pub least: i32,
    pub most: i32,
    /// A good first value, in YAML.
    pub start: &'static str,
}

impl From<WordSlot> for SlotHelp {
    fn from(WordSlot { free, menu, least, most, start, .. }: WordSlot) -> Self {
        Self { free, menu, least: least as i32, most: most as i32, start }
    }
}

impl MenuWord {
    fn new(name: &'static str, label: &str) -> Self {
        let counted = |label: String, noun: &str| {
            label.replace(&format!("{{}} {noun}s"), &format!("{{}} {{value: {noun} | {noun}s}}"))
        };
        let label = ["card", "turn", "point", "seat"]
            .into_iter()
            .fold(label.to_owned(), counted)
            .replace("{}", "{value}");
        Self {
            name,
            label_for_you: label.replace("they ", "you ").replace("their", "your"),
            label,
            ..Self::default()
        }
    }

    /// "Draws and loses" is "draw and lose" for you. Other languages need that form even where English has one.
    fn into_verb(self) -> Self {
        let plain = |clause: &str| {
            let (verb, rest) = clause.split_at(clause.find([' ', ',']).unwrap_or(clause.len()));
            let stem = match verb {
                "is" => "are",
                "does" => "do",
                "mixes" => "mix",
                _ => verb.strip_suffix('s').unwrap_or(verb),
            };
            format!("{stem}{rest}")
        };
        let clauses: Vec<String> = self.label_for_you.split(" and ").map(plain).collect();
        Self { label_for_you: format!("[you] {}", clauses.join(" and ")), ..self }
    }
}

fn menu<T>(words: &[Word<T>]) -> Vec<MenuWord> {
    let extra = |&Extra { name, label, slot, is_needed }: &Extra| MenuWord {
        slot: Some(slot.into()),
        is_needed,
        ..MenuWord::new(name, label)
    };
    let word = |word: &Word<T>| MenuWord {
        slot: word.slot.map(SlotHelp::from),
        extras: word.extras.iter().map(extra).collect(),
        is_standing: word.whens == [ALWAYS],
        whens: word.whens,
        ..MenuWord::new(word.name, word.label)
    };
    words.iter().map(word).collect()
}

pub fn grammar() -> Grammar {
    let states = menu(STATES).into_iter().map(|word| MenuWord { lasts: true, ..word });
    let slot = Some(WordSlot::of(Free::None, "everyone").or_menu("who").into());
    let about = MenuWord { slot, ..MenuWord::new("who", "it goes by {}") };
    // An answer is always to a penalty, whatever the sentence's own `when`.
    let victims = menu(WHOS).into_iter().map(|word| MenuWord { whens: &[], ..word });
    let menus = [
        ("when", menu(WHENS)),
        ("if", [menu(FACTS), vec![about]].concat()),
        ("who", menu(WHOS)),
        ("does", menu(DEEDS).into_iter().chain(states).map(MenuWord::into_verb).collect()),
        ("for", menu(LENGTHS)),
        ("cards", menu(MARKS)),
        ("amounts", menu(AMOUNTS)),
        ("changes", menu(CHANGES)),
        ("piles", menu(PILES)),
        ("givers", [menu(WHOS), menu(DISCARDS)].concat()),
        ("victims", menu(NOBODY).into_iter().chain(victims).collect()),
        ("mixed", menu(MIXED)),
        ("copied", menu(COPIED)),
        ("colors", menu(ANY_COLOR)),
    ];
    Grammar { menus: menus.into() }
}
