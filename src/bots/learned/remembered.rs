//! Reads what mods keep, of whatever shape, as a list of plain statements.

use super::feature::{FeatureKey, key};
use crate::engine::{Card, FaceInfo, Player, Value};

/// No more is read of one list or map, or of what lies deeper.
const MAX_ITEMS: usize = 10;
const MAX_DEPTH: usize = 3;
const MAX_NOTES: usize = 48;
/// A number this near to the count of turns may be the turn at which something is due.
const NEAR_TURNS: std::ops::RangeInclusive<i64> = -4..=16;

/// One thing that a value says.
#[derive(Clone, Copy)]
pub struct Note {
    /// Where in the value it stands, without any player's name.
    pub path: FeatureKey,
    pub token: FeatureKey,
    /// The player whose name it stands under or beside.
    pub about: Option<Player>,
}

/// The token of a note that is itself a player's name.
pub const NAMED: FeatureKey = key!("named");

pub struct ValueReader<'a> {
    pub names: &'a [String],
    pub turns: u32,
    /// A card's face, if it may be looked at.
    pub face_of: &'a dyn Fn(Card) -> Option<&'a FaceInfo>,
}

impl ValueReader<'_> {
    pub fn read(&self, value: &Value, path: FeatureKey, about: Option<Player>, notes: &mut Vec<Note>) {
        let start = notes.len();
        self.walk(value, path, about, 0, &mut |note| {
            if notes.len() < start + MAX_NOTES {
                notes.push(note);
            }
        });
    }

    pub fn player_named(&self, text: &str) -> Option<Player> {
        self.names.iter().position(|name| name == text).map(|index| Player(index as u8))
    }

    fn player_in(&self, value: &Value) -> Option<Player> {
        if let Value::Text(text) = value { self.player_named(text) } else { None }
    }

    fn walk(
        &self,
        value: &Value,
        path: FeatureKey,
        about: Option<Player>,
        depth: usize,
        add: &mut dyn FnMut(Note),
    ) {
        let mut note = |part: usize, token: FeatureKey| add(Note { path: path.at(part), token, about });
        match value {
            Value::Bool(truth) => note(0, key!("truth").when(*truth)),
            Value::Number(number) => {
                note(0, FeatureKey::number(*number));
                note(1, magnitude(*number));
                let wait = number.saturating_sub(self.turns.into());
                if NEAR_TURNS.contains(&wait) {
                    note(2, key!("due").and(FeatureKey::number(wait)));
                }
            }
            Value::Text(text) => match self.player_named(text) {
                Some(player) => add(Note { path, token: NAMED, about: Some(player) }),
                None => note(0, FeatureKey::of(text)),
            },
            Value::Card(card) => match (self.face_of)(*card) {
                Some(info) => note(0, FeatureKey::of(&info.name)),
                None => note(0, key!("card")),
            },
            Value::List(items) if depth < MAX_DEPTH => {
                note(3, FeatureKey::number(items.len() as i64));
                let about =
                    about.or_else(|| items.iter().take(MAX_ITEMS).find_map(|item| self.player_in(item)));
                for (place, item) in items.iter().rev().take(MAX_ITEMS).enumerate() {
                    self.walk(item, path.at(4 + place.min(2)), about, depth + 1, add);
                }
            }
            Value::Map(entries) if depth < MAX_DEPTH => {
                let entries = || entries.iter().take(MAX_ITEMS);
                let about = about.or_else(|| entries().find_map(|(_, item)| self.player_in(item)));
                for (name, item) in entries() {
                    match self.player_named(name) {
                        Some(player) => {
                            add(Note { path, token: NAMED, about: Some(player) });
                            self.walk(item, path.and(NAMED), Some(player), depth + 1, add);
                        }
                        None => self.walk(item, path.and(FeatureKey::of(name)), about, depth + 1, add),
                    }
                }
            }
            _ => {}
        }
    }
}

/// The same for numbers of about the same size: two steps to each doubling.
pub fn magnitude(number: i64) -> FeatureKey {
    let size = u128::from(number.unsigned_abs());
    key!("magnitude").when(number < 0).at((size * size + 1).ilog2() as usize)
}
