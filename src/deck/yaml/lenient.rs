//! Near-YAML that libyaml accepts, and that decks written for releases 1 and 2 may therefore contain.

use granit_parser::{ErrorKind, ScanError};

use super::errors::{is_about_a_tab, tab_indented_line};
use super::tree::first_error;
use crate::deck::limits::MAX_DECK_BYTES;

/// Each correction takes another parse, so their total length is bounded.
const MAX_REPARSED_BYTES: usize = 16 * MAX_DECK_BYTES as usize;

/// The same document in standard YAML. Every line keeps its number.
pub fn standardized(text: &str) -> String {
    let mut text = text.to_owned();
    for _ in 0..MAX_REPARSED_BYTES / text.len().max(1_000) {
        let Some(corrected) = first_error(&text).and_then(|error| correct(&text, &error)) else { break };
        text = corrected;
    }
    text
}

fn correct(text: &str, error: &ScanError) -> Option<String> {
    let (before, rest) = text.split_at(text.char_indices().nth(error.marker().index())?.0);
    Some(match error.kind() {
        // `"text"# comment`
        ErrorKind::CommentNotSeparated => format!("{before} {rest}"),
        // `[+, -]`
        ErrorKind::PlainScalarStartsWithDashFlowIndicator => {
            format!("{before}'-'{}", rest.strip_prefix('-')?)
        }
        // A `|` on a line of its own, directly under its key.
        ErrorKind::SimpleKeyExpected if rest.starts_with(['|', '>']) => format!("{before} {rest}"),
        // Tabs as indentation, inside brackets.
        _ if is_about_a_tab(error) => {
            let (number, _) = tab_indented_line(text, error.marker().line())?;
            let (above, rest) =
                text.split_at(text.split_inclusive('\n').take(number - 1).map(str::len).sum());
            if !matches!(first_error(above)?.kind(), ErrorKind::UnclosedFlowCollection { .. }) {
                return None;
            }
            format!("{above} {}", rest.trim_start_matches([' ', '\t']))
        }
        // `*alias: value`, where the standard makes the `:` part of the alias's name.
        ErrorKind::SimpleKeyExpected | ErrorKind::UnknownAnchor if rest.starts_with('*') => {
            let (alias, after) = rest.split_once(':').filter(|(alias, _)| !alias.contains([' ', '\n']))?;
            format!("{before}{alias} :{after}")
        }
        _ => return None,
    })
}
