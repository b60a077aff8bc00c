//! What a room asks of its shell.

use super::Guest;
use crate::files::Patch;

#[derive(Default)]
pub struct Output {
    /// To be stored before any letter is sent. It holds every card, and so is for nobody's eyes.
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
