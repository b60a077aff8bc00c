//! Saved games: the rules, the moves with their events, and the position. A table's journal and the
//! playground's store and links hold the same text.
//!
//! Each line is a key and its value in JSON. The lines of a move never change once they are written,
//! so a game that goes on needs only its last few lines written again.

mod reader;
mod writer;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::reader::SavedGame;
pub use self::writer::SaveWriter;
use super::playtest::Playtest;
use crate::deck::FileLink;
use crate::files::output_kind::{FileMatch, OutputKind};
use crate::session::timeline::AtTable;

pub const FORMAT: u64 = 2;
pub const MAX_SAVE_BYTES: u64 = 256 << 20;
const HEADING: &str = "# A game saved by wildcraft. `load` opens it.";
const FORMAT_KEY: &str = "wildcraft_save";

pub const SAVED_GAME: OutputKind = OutputKind { noun: "a saved game", recognise, barred_endings: &[] };

/// The keys of lines, in the order in which they first come.
mod key {
    pub const RELEASE: &str = "release";
    pub const FILE: &str = "file";
    pub const RULES: &str = "rules";
    pub const PLAYERS: &str = "players";
    pub const SEED: &str = "seed";
    pub const MOVE: &str = "move";
    pub const CHANGE: &str = "change";
    pub const POSITION: &str = "position";
    pub const CUT_OFF: &str = "cut_off";
    pub const AGAINST_BOTS: &str = "against_bots";
    pub const PLAYTEST: &str = "playtest";
    pub const TABLE: &str = "table";
    pub const END: &str = "end";

    pub const ALL: [&str; 13] = [
        RELEASE,
        FILE,
        RULES,
        PLAYERS,
        SEED,
        MOVE,
        CHANGE,
        POSITION,
        CUT_OFF,
        AGAINST_BOTS,
        PLAYTEST,
        TABLE,
        END,
    ];
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StoredFile<Text = String> {
    pub name: Text,
    pub text: Text,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredRules {
    deck: String,
    /// Each by its number among the lines of files, from 0.
    files: Vec<usize>,
    links: Vec<FileLink>,
}

/// A move, a deal, or a command that arranged something.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMove {
    command: String,
    events: Vec<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at_table: Option<Box<AtTable>>,
}

/// From here on the game has other rules or names. A position follows.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredChange {
    note: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    rules: Option<StoredRules>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    players: Option<Vec<String>>,
}

/// What a file holds about a game, besides the game.
#[derive(Clone, Default)]
pub struct Extras {
    /// The commands that a replay under an edit could not make.
    pub cut_off: Vec<String>,
    pub against_bots: Option<AgainstBots>,
    pub playtest: Option<Playtest>,
    /// In a journal, all else that its table needs to go on.
    pub table: Option<Value>,
}

/// How a game against bots was seated.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AgainstBots {
    pub seat: String,
    /// A script is named by its path from the saved game.
    pub bots: Vec<String>,
    pub forget: u8,
}

/// Whether a file is to be opened as a saved game, if only to be refused as a damaged one.
pub fn is_saved_game(text: &str) -> bool {
    format_of(text).is_some() || text.starts_with(HEADING)
}

pub fn format_of(text: &str) -> Option<u64> {
    let written = text.lines().find_map(|line| line.strip_prefix(FORMAT_KEY)?.strip_prefix(':'))?;
    written.split('#').next()?.trim().parse().ok().filter(|format| *format > 0)
}

/// A save that is cut off is still a save; a file that only mentions one, or adds to one, is not.
fn recognise(text: &str) -> FileMatch {
    let has_only = |keys: &[&str], has_game: bool| {
        let is_inner = |line: &&str| line.is_empty() || line.starts_with([' ', '-', '#']);
        let is_known = |line: &str| {
            let written = line.split(':').next().unwrap_or_default();
            keys.iter().chain([&FORMAT_KEY]).any(|key| *key == written || key.starts_with(line))
        };
        let is_own =
            (has_game || text.starts_with(HEADING)) && text.lines().filter(|it| !is_inner(it)).all(is_known);
        FileMatch::own_if(is_own)
    };
    let has = |key: &str| text.lines().any(|line| line.starts_with(key));
    match format_of(text) {
        None => FileMatch::own_if(format!("{HEADING}\n{FORMAT_KEY}:").starts_with(text.trim())),
        Some(1) => has_only(&super::format_1::KEYS, has("moves:")),
        Some(FORMAT) => has_only(&key::ALL, has("position:")),
        Some(_) => FileMatch::Newer,
    }
}
