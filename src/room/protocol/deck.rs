//! The deck's message.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ids::FaceJson;
use super::table::StakesJson;

/// Comes before the first view, and again before a view under other rules.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct DeckJson<'a> {
    pub protocol: u32,
    pub id: &'a str,
    pub name: String,
    /// A code such as `de`.
    pub language: &'a str,
    /// The translations of the page's own words.
    pub texts: BTreeMap<&'a str, &'a str>,
    /// "colour" or "suit", in that language.
    pub color_word: String,
    pub colors: Vec<ColorJson<'a>>,
    pub faces: Vec<FaceInfoJson<'a>>,
    /// The picture of a card that is face down.
    pub back: String,
    /// Whether a play can have more than one card.
    pub several: bool,
    /// Whether the order of a play's cards matters.
    pub ordered: bool,
    /// Otherwise every play names a zone.
    pub plays_on_discards: bool,
    /// With `loser`, points count against.
    pub stakes: StakesJson,
    pub sheet: SheetJson,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ColorJson<'a> {
    pub name: &'a str,
    /// For people.
    pub label: String,
    /// `#rrggbb`.
    pub shade: String,
    /// Of its shape.
    pub picture: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct FaceInfoJson<'a> {
    /// As the log has it: `red-skip`.
    pub name: &'a str,
    /// For people and screen readers: `red Skip`.
    pub label: String,
    pub color: Option<&'a str>,
    /// A key of letters, digits and hyphens, for which the transport gives an SVG.
    pub picture: String,
    pub short: String,
    /// Paragraphs. A plain card has none.
    pub rule: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetJson {
    pub description: Vec<String>,
    pub sections: Vec<SheetSection>,
}

/// It has one of `list`, `entries` and `table`.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct SheetSection {
    pub heading: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub entries: Option<Vec<SheetEntry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<SheetTable>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetEntry {
    pub title: String,
    pub face: Option<FaceJson>,
    pub paragraphs: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SheetTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}
