//! Checks the pages themselves: their code blocks, includes and links.

use std::path::{Path, PathBuf};

use crate::transcripts::replay;
use crate::{assert_current, files, read, repository};

/// Code in these languages must come from a file, so that a test runs it.
const TESTED: [&str; 5] = ["rhai", "yaml", "wc", "console", "python"];

fn all_pages() -> Vec<PathBuf> {
    [files("book/src", "md"), vec![repository("README.md")]].concat()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("\n```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap_or((block, "")))
}

/// The file, and the anchor or line numbers, of a block that is one include.
fn included<'a>(page: &Path, block: &'a str) -> Option<(PathBuf, Option<&'a str>)> {
    let target = block.strip_prefix("{{#include ")?.strip_suffix("}}")?;
    let (file, anchor) = target.split_once(':').map_or((target, None), |(file, anchor)| (file, Some(anchor)));
    Some((page.parent()?.join(file), anchor))
}

#[test]
fn code_in_the_book_comes_from_files() {
    for page in files("book/src", "md") {
        let name = page.display();
        for (language, block) in blocks(&read(&page)) {
            assert!(!language.is_empty(), "{name} has a block with no language");
            let Some((file, anchor)) = included(&page, block) else {
                assert!(!TESTED.contains(&language), "{name} has {language} that is not included:\n{block}");
                continue;
            };
            let text = read(file);
            let anchor = anchor.filter(|anchor| !anchor.starts_with(char::is_numeric));
            assert!(
                anchor.is_none_or(|anchor| text.contains(&format!("ANCHOR: {anchor}\n"))),
                "{name}: {block}"
            );
        }
    }
}

/// A comment above a block of the README names the file that it copies. Of a page, that is the
/// first block in the same language.
#[test]
fn the_readme_copies_its_files() {
    let path = repository("README.md");
    let mut parts: Vec<String> = read(&path).split("\n```").map(str::to_owned).collect();
    for index in (1..parts.len()).step_by(2) {
        let language = parts[index].lines().next().unwrap_or_default();
        let above = parts[index - 1].lines().last().unwrap_or_default();
        let Some(file) = above.strip_prefix("<!-- ").and_then(|comment| comment.strip_suffix(" -->")) else {
            assert!(
                !language.is_empty() && !TESTED.contains(&language),
                "no file is named for {}",
                parts[index]
            );
            continue;
        };
        let text = read(repository(file));
        let wanted = match language {
            "console" => replay(&text),
            "rust" => blocks(&text).find(|(own, _)| *own == language).unwrap().1.to_owned(),
            _ => text,
        };
        parts[index] = format!("{language}\n{}", wanted.trim_end());
    }
    assert_current(&path, &parts.join("\n```"));
}

/// The anchor that mdBook gives a heading.
fn slug(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    kept.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).collect()
}

#[test]
fn links_lead_somewhere() {
    for page in all_pages() {
        let text = read(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_anchor = || read(&file).lines().any(|line| line.starts_with('#') && slug(line) == anchor);
            assert!(file.exists() && (anchor.is_empty() || has_anchor()), "{}: {target}", page.display());
        }
    }
}

#[test]
fn the_summary_and_the_readme_list_every_page() {
    let (summary, readme) = (read(repository("book/src/SUMMARY.md")), read(repository("README.md")));
    for page in files("book/src", "md") {
        let name = page.strip_prefix(repository("book/src")).unwrap().to_str().unwrap().replace('\\', "/");
        if name != "SUMMARY.md" {
            assert!(summary.contains(&format!("({name})")), "SUMMARY.md lacks {name}");
            assert!(readme.contains(&format!("(book/src/{name})")), "README.md lacks {name}");
        }
    }
}
