//! What a shell gives a room, and what it gets back.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::files::Patch;

/// A time, by any clock that does not go back while the room is open.
pub type Millis = u64;

pub const USUAL_PACE: Millis = 900;

/// A person, however many times they connect. The shell gives out the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Guest(pub u64);

impl Guest {
    pub const HOST: Self = Self(0);
}

pub struct Settings {
    /// Where the shell puts the files.
    pub folder: PathBuf,
    /// What their names begin with.
    pub name: String,
    /// Gives each match its seed.
    pub seeds: Box<dyn FnMut() -> u64>,
    /// How long a bot takes over an ordinary move.
    pub pace: Millis,
    /// The percentage of its calls that a bot forgets.
    pub forgetfulness: u8,
}

#[derive(Default)]
pub struct RoomOutput {
    /// To be stored before any message is sent. It holds every card, so no guest may see it.
    pub journal: Option<Patch>,
    pub files: Vec<File>,
    pub messages: Vec<OutboundMessage>,
    /// For the host's terminal.
    pub notices: Vec<String>,
}

/// A file to make or bring up to date in the room's folder. Only the saved games of this match and the
/// last are ever patched.
pub struct File {
    pub name: String,
    pub patch: Patch,
}

pub struct OutboundMessage {
    pub to: Guest,
    pub kind: MessageKind,
    pub text: String,
}

/// A slow guest needs only the latest deck, and then the latest view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MessageKind {
    Deck,
    View,
    Answer,
}
