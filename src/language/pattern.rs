//! A mod's text with values in it, such as `${card} is too low`. Events hold it as the mod made it, so
//! that no snapshot depends on a language, and the values are found again when it is shown.

use std::collections::BTreeSet;

use super::{MAX_NAME_BYTES, single_spaced};
use crate::text::normalize;

pub struct TextPattern {
    /// One more than there are names.
    words: Vec<String>,
    names: Vec<String>,
}

impl TextPattern {
    /// `None` for a text with no `${…}`.
    pub fn of(english: &str) -> Option<Self> {
        let mut parts = english.split("${");
        let (mut words, mut names) = (vec![parts.next()?.to_owned()], Vec::new());
        for part in parts {
            let (name, after) = part.split_once('}')?;
            names.push(name.to_owned());
            words.push(after.to_owned());
        }
        (!names.is_empty()).then_some(Self { words, names })
    }

    /// Of two that fit a text, the one with more words is meant.
    pub fn length(&self) -> usize {
        self.words.iter().map(String::len).sum()
    }

    /// Each name with its value, if the text fits.
    pub fn values<'a>(&'a self, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
        let [first, between @ .., last] = &self.words[..] else { return None };
        let mut rest = text.strip_prefix(first)?.strip_suffix(last)?;
        let mut values = Vec::new();
        for words in between {
            let value;
            (value, rest) = rest.split_once(words)?;
            values.push(value);
        }
        values.push(rest);
        Some(self.names.iter().map(String::as_str).zip(values).collect())
    }
}

/// Texts to translate, without repeats.
#[derive(Default)]
pub struct TextList {
    known: BTreeSet<String>,
    patterns: Vec<TextPattern>,
}

impl TextList {
    /// Whether it needs an entry of its own: it has words, and no earlier text stands for it.
    pub fn add(&mut self, text: &str) -> bool {
        let has_words =
            text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.chars().count() > 1);
        let pattern = TextPattern::of(text);
        let is_covered = pattern.is_none() && self.patterns.iter().any(|it| it.values(text).is_some());
        let spelling = if text.len() <= MAX_NAME_BYTES { normalize(text) } else { single_spaced(text) };
        self.patterns.extend(pattern);
        has_words && !is_covered && self.known.insert(spelling)
    }
}
