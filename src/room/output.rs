//! What a room asks of its shell.

use super::Guest;

#[derive(Default)]
pub struct Output {
    /// To be stored before any letter is sent.
    pub journal: Option<Journal>,
    pub files: Vec<File>,
    pub letters: Vec<Letter>,
    /// For the host's terminal.
    pub notices: Vec<String>,
}

/// Whole lines. It holds the seed, and so is for nobody's eyes.
pub enum Journal {
    Append(String),
    Replace(String),
}

/// A file to make or replace in the room's folder.
pub struct File {
    pub name: String,
    pub text: String,
}

pub struct Letter {
    pub to: Guest,
    pub kind: LetterKind,
    pub text: String,
}

/// A slow guest needs only the latest deck, and then the latest view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LetterKind {
    Deck,
    View,
    Answer,
}
