//! Holding a translation to the gaps of its English.

use std::collections::BTreeSet;

use super::template::fill;
use crate::text::{Problem, normalize};

/// Every name that a text fills in, counts by or tests.
fn gaps(text: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    let mut note = |name: &str| {
        names.insert(normalize(name.trim_end_matches(" as title")));
        Some("0".to_owned())
    };
    fill(text, None, &mut note, &|value| value);
    names
}

/// A gap that the English lacks would be printed with its braces.
pub fn unknown_gap(english: &str, translation: &str) -> Option<Problem> {
    let braces = |text: &str| text.matches('{').count() as isize - text.matches('}').count() as isize;
    if braces(english) != braces(translation) {
        return Some(Problem::load("a `{` or a `}` of this translation has no partner"));
    }
    let known = gaps(english);
    let unknown = gaps(translation).into_iter().find(|name| !known.contains(name))?;
    let problem = Problem::load(format!("the English has no gap `{unknown}`")).suggest(&unknown, &known);
    Some(problem.help("the names in braces stay as they are"))
}

/// What the English fills in or tests, and the translation does not.
pub fn missing_gap(english: &str, translation: &str) -> Option<String> {
    let own = gaps(translation);
    let starts = ["{if ", "{unless "].into_iter().flat_map(|start| english.split(start).skip(1));
    let mut tests = starts.filter_map(|rest| Some(rest.split_once(':')?.0));
    // A test for 1 may have become a plural.
    let is_dropped =
        |test: &&str| test.contains(" is ") && !test.ends_with(" is 1") && !translation.contains(test);
    gaps(english).into_iter().find(|name| !own.contains(name)).or(tests.find(is_dropped).map(str::to_owned))
}
