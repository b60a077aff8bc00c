//! Names as people type them, and phrases as people read them.

use std::fmt::Display;

use unicode_normalization::UnicodeNormalization;

/// The one spelling of a name: `Hand-Size`, `hand_size` and `hand size` are the same.
pub fn normalize(name: &str) -> String {
    let lower = name.nfc().collect::<String>().to_lowercase();
    lower.split_whitespace().collect::<Vec<_>>().join("-").replace('_', "-")
}

/// The candidate for which `typed` is most likely a typo.
pub fn closest<S: AsRef<str>>(typed: &str, candidates: impl IntoIterator<Item = S>) -> Option<String> {
    const MAX_SLIP: usize = 80;
    let typed = normalize(typed);
    let length = typed.chars().count();
    if length > MAX_SLIP {
        return None;
    }
    let distance = |candidate: &str| {
        let folded = normalize(candidate);
        let edits = strsim::damerau_levenshtein(&typed, &folded);
        let overlaps = length.min(folded.len()) >= 4 && (folded.contains(&typed) || typed.contains(&folded));
        // Allow one edit per three letters, but never so many that nothing typed is left.
        let is_near = edits <= (length / 3).max(1) && edits < length.max(2);
        if is_near || overlaps { Some(edits) } else { None }
    };
    let scored = candidates.into_iter().filter_map(|name| Some((distance(name.as_ref())?, name)));
    scored.min_by_key(|(edits, _)| *edits).map(|(_, name)| name.as_ref().to_owned())
}

/// Escapes every character that could move the cursor or reorder text, except line breaks.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        let reorders = matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if letter != '\n' && (letter.is_control() || reorders) {
            safe.extend(letter.escape_default());
        } else {
            safe.push(letter);
        }
    }
    safe
}

/// [`printable`], for text that must also stay on its line.
pub fn one_line(text: &str) -> String {
    printable(text.trim()).replace('\n', "\\n")
}

pub fn starts_like_a_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@'])
}

/// [`as_text_cell`] for programs that print a cell as it stands. `+3` and `+3 Bomb` can run nothing.
pub fn as_printed_cell(text: &str) -> String {
    let (number, words) = text.split_once(' ').unwrap_or((text, ""));
    let is_plain = |letter: char| letter.is_alphanumeric() || " .,'".contains(letter);
    if number.parse::<i32>().is_ok() && words.chars().all(is_plain) {
        one_line(text)
    } else {
        as_text_cell(text)
    }
}

/// A spreadsheet would run a cell that begins like a formula.
pub fn as_text_cell(text: &str) -> String {
    let text = one_line(text);
    if starts_like_a_formula(&text) { format!("'{text}") } else { text }
}

/// `a, b and c`, with the given last word.
pub fn listed<T: Display>(items: impl IntoIterator<Item = T>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        None => "none".to_owned(),
        Some(last) if items.is_empty() => last,
        Some(last) => format!("{} {last_word} {last}", items.join(", ")),
    }
}

/// `1 card`, `2 cards`.
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// `a Unicorn`, `an Enderman`, `an 8`.
pub fn with_article(noun: &str) -> String {
    let lower = noun.to_lowercase();
    let is_vowel = lower.starts_with(['a', 'e', 'i', 'o', 'u', '8']) || ["11", "18"].contains(&noun);
    let sounds_otherwise =
        ["uni", "uno", "use", "ufo", "eu", "one"].iter().any(|start| lower.starts_with(start));
    format!("{} {noun}", if is_vowel && !sounds_otherwise { "an" } else { "a" })
}

pub fn capitalized(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `wild-draw-four` as `Wild Draw Four`. A leading `-` is a sign, and stays.
pub fn title_case(name: &str) -> String {
    let words = name.trim_start_matches('-');
    let sign = &name[..name.len() - words.len()];
    format!("{sign}{}", words.split('-').map(capitalized).collect::<Vec<_>>().join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_fold_alike() {
        assert_eq!(normalize(" Hand_Size "), "hand-size");
        assert_eq!(normalize("Gru\u{308}n  Zwei"), "grün-zwei");
    }

    #[test]
    fn only_near_misses_are_suggested() {
        assert_eq!(closest("on_paly", ["on_draw", "on_play"]).as_deref(), Some("on_play"));
        assert_eq!(closest("banana", ["on_draw", "on_play"]), None);
    }

    #[test]
    fn control_characters_are_spelt_out() {
        assert_eq!(one_line("a\u{1b}[2J\nb\u{202e}"), "a\\u{1b}[2J\\nb\\u{202e}");
    }
}
