//! Checks the pages' links, and that each page is in the book.

use std::path::Path;

use crate::{all_pages, files, read, repository};

/// A page without its blocks, in which `#` and `](` mean other things.
fn prose(page: &Path) -> String {
    read(page).split("\n```").step_by(2).collect()
}

/// The anchor that mdBook gives a heading.
fn slug(heading: &str) -> String {
    let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    kept.chars().filter(|letter| letter.is_alphanumeric() || "-_".contains(*letter)).collect()
}

#[test]
fn links_lead_somewhere() {
    for page in all_pages() {
        let text = prose(&page);
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.parent().unwrap().join(file) };
            let has_anchor =
                || prose(&file).lines().any(|line| line.starts_with('#') && slug(line) == anchor);
            assert!(file.exists() && (anchor.is_empty() || has_anchor()), "{}: {target}", page.display());
        }
    }
}

#[test]
fn the_summary_lists_every_page() {
    let summary = read(repository("book/src/SUMMARY.md"));
    for page in files("book/src", "md") {
        let name = page.strip_prefix(repository("book/src")).unwrap().to_str().unwrap().replace('\\', "/");
        if name != "SUMMARY.md" {
            assert!(summary.contains(&format!("({name})")), "SUMMARY.md lacks {name}");
        }
    }
}
