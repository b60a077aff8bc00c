//! All that the parser knows of the commands, whose table is a layer above it.

use super::tokens::Tokens;

pub trait CommandNames {
    /// Whether the next token names a command under any deck: a reserved name, or any after a `/`.
    fn names_command(&self, tokens: &Tokens<'_>) -> bool;

    /// Whether it names one, unless a user's own name has taken the word.
    fn may_name_command(&self, tokens: &Tokens<'_>) -> bool;

    fn names(&self) -> Vec<&'static str>;
}
