//! Holds each example in a page to the file that it is a copy of.
//!
//! A comment on the line above a block names the file, from the top of the repository:
//! `<!-- FILE -->` for all of it, `<!-- FILE:NAME -->` for the lines between `ANCHOR: NAME` and
//! `ANCHOR_END: NAME`, and `<!-- FILE:3-5 -->` or `<!-- FILE:3- -->` for lines by their numbers.

use std::sync::{Mutex, PoisonError};

use crate::{all_pages, assert_current, read, repository};

/// Code in these languages must come from a file, so that a test runs it.
const TESTED: [&str; 5] = ["rhai", "yaml", "wc", "console", "python"];
const FENCE: &str = "\n```";

fn is_anchor(line: &str) -> bool {
    line.contains("ANCHOR: ") || line.contains("ANCHOR_END: ")
}

/// The lines that a part such as `3-5` or `start` stands for.
fn part_of<'a>(lines: &'a [&'a str], part: &str) -> Option<&'a [&'a str]> {
    if part.starts_with(char::is_numeric) {
        let (first, last) = part.split_once('-')?;
        let last = if last.is_empty() { lines.len() } else { last.parse().ok()? };
        return lines.get(first.parse::<usize>().ok()?.checked_sub(1)?..last);
    }
    let place = |mark: &str| lines.iter().position(|line| line.ends_with(&format!("{mark}: {part}")));
    lines.get(place("ANCHOR")?..place("ANCHOR_END")?)
}

/// The text that a comment names, without the marks of anchors.
fn original(name: &str) -> String {
    let (file, part) = name.split_once(':').unwrap_or((name, "1-"));
    let text = read(repository(file));
    let lines: Vec<_> = text.lines().collect();
    let shown = part_of(&lines, part).unwrap_or_else(|| panic!("{file} has no part `{part}`"));
    shown.iter().copied().filter(|line| !is_anchor(line)).collect::<Vec<_>>().join("\n")
}

/// Requires every copy to be current, or rewrites it under `UPDATE_BOOK`. A test that rewrites
/// originals calls this afterwards, since tests run in any order.
pub fn assert_copies_current() {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);
    for page in all_pages() {
        let mut parts: Vec<String> = read(&page).split(FENCE).map(str::to_owned).collect();
        for index in (1..parts.len()).step_by(2) {
            let language = parts[index].lines().next().unwrap_or_default();
            assert!(!language.is_empty(), "{} has a block with no language", page.display());
            let above = parts[index - 1].lines().last().unwrap_or_default();
            match above.strip_prefix("<!-- ").and_then(|comment| comment.strip_suffix(" -->")) {
                Some(name) => parts[index] = format!("{language}\n{}", original(name).trim_end()),
                None => {
                    assert!(
                        !TESTED.contains(&language),
                        "{} names no file for {}",
                        page.display(),
                        parts[index]
                    )
                }
            }
        }
        assert_current(&page, &parts.join(FENCE));
    }
}

#[test]
fn pages_copy_their_files() {
    assert_copies_current();
}

/// Only mdBook would fill them in, and the pages are also read as they are.
#[test]
fn no_page_has_a_directive() {
    for page in all_pages() {
        assert!(!read(&page).contains("{{#"), "{} has a directive for mdBook", page.display());
    }
}
