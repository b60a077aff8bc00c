//! The names that mods give to `game.tally`, as far as their text tells.

use crate::deck::Rulebook;
use crate::text::normalize;

#[derive(Default)]
pub struct TallyNames {
    pub literal: Vec<String>,
    /// Some call computes its name, so any name may turn up.
    pub has_computed: bool,
}

impl TallyNames {
    pub fn of(decks: &[&Rulebook]) -> Self {
        let mut names = Self::default();
        let files = decks.iter().flat_map(|rules| &rules.bundle.files);
        let calls = files.flat_map(|file| {
            file.text.match_indices("tally").map(|(at, word)| &file.text[at + word.len()..])
        });
        for arguments in calls.filter_map(|rest| rest.trim_start().strip_prefix('(')) {
            match literal_name(arguments) {
                Some(name) if names.literal.iter().any(|known| known == name) => {}
                Some(name) => names.literal.push(name.to_owned()),
                None => names.has_computed = true,
            }
        }
        names
    }

    /// As the mod spells it.
    pub fn find(&self, name: &str) -> Option<&str> {
        let names = || self.literal.iter().map(String::as_str);
        names()
            .find(|known| *known == name)
            .or_else(|| names().find(|known| normalize(known) == normalize(name)))
    }
}

/// The first argument, if it is nothing but text in quotes.
fn literal_name(arguments: &str) -> Option<&str> {
    let (name, rest) = arguments.trim_start().strip_prefix('"')?.split_once('"')?;
    (!name.contains('\\') && rest.trim_start().starts_with([',', ')'])).then_some(name)
}
