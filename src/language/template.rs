//! Text for players with placeholders: `{extra}`, `{extra: card | cards}`, `{if extra: …}` and
//! `{unless extra is 1: … | …}`.

use std::rc::Rc;

use super::{Language, Plurals};
use crate::text::{Locator, normalize};

/// Braces deeper than this are plain text.
const MAX_GAP_DEPTH: usize = 16;
/// Filling stops once the text is this long, so that a long value cannot be multiplied.
const MAX_FILLED: usize = 20_000;
const MAX_NAME_LENGTH: usize = 200;
/// The nouns that lose their `s` after a 1 that has been filled in.
const COUNTED: [&str; 7] = ["card", "turn", "point", "player", "round", "time", "place"];

#[derive(Clone)]
pub struct Template {
    pub text: Rc<str>,
    pub locate: Locator,
}

/// Gives the value of a name, or `None` if it names nothing.
type LookUp<'a> = dyn FnMut(&str) -> Option<String> + 'a;

/// An open brace: where it and each of its `|` stand in the filled text.
struct Placeholder {
    start: usize,
    bars: Vec<usize>,
}

impl Template {
    pub fn new(text: &str, locate: &Locator) -> Self {
        Self { text: text.into(), locate: Rc::clone(locate) }
    }

    pub fn has_braces(&self) -> bool {
        self.text.contains('{')
    }

    /// Conditions test the values as `look_up` gives them, and players read them translated.
    pub fn fill(&self, language: &Language, look_up: &mut LookUp<'_>) -> String {
        let shown = |value: String| language.entry(&value).map_or(value, str::to_owned);
        fill(&language.text(&self.text), language.plurals(), look_up, &shown)
    }
}

/// Braces that name nothing stay as they were written. With no `plurals`, they are those of English.
pub(super) fn fill(
    text: &str,
    plurals: Option<&Plurals>,
    look_up: &mut LookUp<'_>,
    shown: &dyn Fn(String) -> String,
) -> String {
    let (mut filled, mut rest) = (String::new(), text);
    let mut open: Vec<Placeholder> = Vec::new();
    while let Some(at) = rest.find(['{', '|', '}']) {
        let mark = &rest[at..=at];
        filled += &rest[..at];
        rest = &rest[at + 1..];
        if mark == "{" {
            open.push(Placeholder { start: filled.len(), bars: Vec::new() });
        } else if let ("|", Some(gap)) = (mark, open.last_mut()) {
            gap.bars.push(filled.len());
        } else if let Some(gap) = open.pop()
            && open.len() < MAX_GAP_DEPTH
            && filled.len() < MAX_FILLED
            && let Some(value) = gap.value(&filled, plurals, look_up, shown)
        {
            filled.truncate(gap.start);
            rest = join(&mut filled, &value, rest);
            continue;
        }
        filled += mark;
    }
    (filled + rest).trim().to_owned()
}

impl Placeholder {
    fn value(
        &self,
        filled: &str,
        plurals: Option<&Plurals>,
        look_up: &mut LookUp<'_>,
        shown: &dyn Fn(String) -> String,
    ) -> Option<String> {
        let bar = self.bars.first().copied();
        let first = &filled[self.start + 1..bar.unwrap_or(filled.len())];
        let otherwise = bar.map_or("", |bar| &filled[bar + 1..]);
        let (wanted, condition) = match first.split_once(' ') {
            Some(("if", condition)) => (true, condition),
            Some(("unless", condition)) => (false, condition),
            // `+NAME` is only for conditions, so that `{+2}` stays.
            _ if first.starts_with('+') => return None,
            _ if bar.is_some() => return self.plural(filled, plurals, look_up),
            _ if first.len() > MAX_NAME_LENGTH => return None,
            _ => return look_up(first.trim()).map(shown),
        };
        let (condition, then) =
            condition.split_once(':').filter(|(name, _)| name.len() <= MAX_NAME_LENGTH)?;
        Some(if holds(condition, look_up)? == wanted { then } else { otherwise }.trim().to_owned())
    }

    /// The last form stands for any that are left out, and goes with a value that is no number.
    fn plural(&self, filled: &str, plurals: Option<&Plurals>, look_up: &mut LookUp<'_>) -> Option<String> {
        let (name, _) = filled[self.start + 1..*self.bars.first()?].split_once(':')?;
        let colon = self.start + 1 + name.len();
        let value = look_up(Some(name.trim()).filter(|name| name.len() <= MAX_NAME_LENGTH)?)?;
        // The value is a gap itself, in a text that is filled again later.
        if let Some(gap) = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}')) {
            return Some(format!("{{{gap}{}}}", &filled[colon..]));
        }
        let form = match (value.trim_start_matches('-').parse::<u64>(), plurals) {
            (Ok(number), Some(plurals)) => plurals.form_of(number).min(self.bars.len()),
            (Ok(1), None) => 0,
            _ => self.bars.len(),
        };
        let start = form.checked_sub(1).map_or(colon, |before| self.bars[before]) + 1;
        Some(filled[start..self.bars.get(form).copied().unwrap_or(filled.len())].trim().to_owned())
    }
}

/// `NAME`, or `NAME is WORD or WORD`.
fn holds(condition: &str, look_up: &mut LookUp<'_>) -> Option<bool> {
    let Some((name, words)) = condition.split_once(" is ") else {
        return Some(!["", "0", "no"].contains(&look_up(condition.trim())?.as_str()));
    };
    let spelling = |word: &str| match normalize(word).as_str() {
        "true" => "yes".to_owned(),
        "false" => "no".to_owned(),
        other => other.to_owned(),
    };
    let value = spelling(&look_up(name.trim())?);
    Some(words.split(" or ").any(|word| spelling(word) == value))
}

/// Adds a value so that the sentence reads well around it, and returns what is left of `rest`.
fn join<'a>(filled: &mut String, value: &str, rest: &'a str) -> &'a str {
    let next = if value.is_empty() { rest } else { value };
    if filled.ends_with(' ') && next.starts_with([' ', ',', '.', ';', '\n']) {
        filled.pop();
    }
    *filled += value;
    if value != "1" {
        return rest;
    }
    let gap = [" more ", " extra ", " "].into_iter().find(|gap| rest.starts_with(gap)).unwrap_or_default();
    let word = rest[gap.len()..].split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
    match word.strip_suffix('s').filter(|noun| COUNTED.contains(noun)) {
        Some(noun) => {
            filled.extend([gap, noun]);
            &rest[gap.len() + word.len()..]
        }
        None => rest,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn filled(text: &str) -> String {
        let values = [("one", "1"), ("four", "4"), ("none", "0"), ("on", "yes"), ("odd", "a|{one}")];
        let mut look_up = |name: &str| {
            values.iter().find(|(known, _)| *known == name).map(|(_, value)| (*value).to_owned())
        };
        fill(text, None, &mut look_up, &|value| value)
    }

    #[test]
    fn nouns_agree_with_their_numbers() {
        assert_eq!(filled("Draw {four} cards, {one} cards."), "Draw 4 cards, 1 card.");
        assert_eq!(filled("{one} more turns; {one} is; {one} cardss"), "1 more turn; 1 is; 1 cardss");
        assert_eq!(filled("{one} {if one is 1: box | boxes}"), "1 box");
        assert_eq!(filled("{one: a box | boxes}, {four: a box | {four} boxes}"), "a box, 4 boxes");
    }

    #[test]
    fn what_does_not_apply_leaves_no_trace() {
        assert_eq!(filled("A. {if none: B.} C {unless on: at once}."), "A. C.");
        assert_eq!(filled("{if none: A.} B {if on: , {if four is 3 or 4: {four} | x} | y}."), "B, 4.");
        assert_eq!(filled("{if on is true: a}{if on is false: b}"), "a");
    }

    #[test]
    fn braces_that_name_nothing_stay() {
        for text in ["{two}  {}", "{if stuck: draw | sing}", "}{ a|b", "{one|two}", "{if on}", "{é {"] {
            assert_eq!(filled(text), text);
        }
    }

    #[test]
    fn a_value_is_not_read_as_a_template() {
        assert_eq!(filled("{if on: {odd} | no}"), "a|{one}");
    }

    #[test]
    fn any_heap_of_braces_is_only_text() {
        let heap = ["{if on: ", "}"].map(|part| part.repeat(50_000)).concat();
        assert_eq!(filled(&heap), heap);
    }
}
