//! The transcript of a test, and the snapshot that keeps it.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use crate::files::output_kind::{FileMatch, OutputKind};
use crate::session::parse::Tokens;
use crate::text::{Problem, Result, Source, printable};
use crate::view::Record;

/// The first line of every transcript is these words and the number.
const FORMAT_WORDS: &str = "transcript format ";
const FORMAT: u64 = 1;
/// How the lines begin that Git leaves around a conflict.
const CONFLICT_MARKS: [&str; 4] = ["<<<<<<<", "|||||||", "=======", ">>>>>>>"];

pub const SNAPSHOT: OutputKind = OutputKind { noun: "a snapshot", recognise, barred_endings: &[] };

/// Each command and its events, and nothing that is only shown.
#[derive(Default)]
pub struct Transcript(String);

impl Transcript {
    pub fn add(&mut self, line: &str, records: &[Record]) {
        self.0 += &format!("> {}\n", printable(&Tokens::new(line).tidy()));
        for record in records {
            self.0 += &format!("    {}\n", record.line());
        }
    }

    pub fn text(&self) -> String {
        format!("{FORMAT_WORDS}{FORMAT}\n{}", self.0).nfc().collect()
    }
}

/// Where a test's snapshot is kept.
pub fn snapshot_of(test: &Path) -> PathBuf {
    test.with_extension("snap")
}

/// A snapshot in the format of `insta`.
pub fn snapshot_text(test: &Path, transcript: &str) -> String {
    let name = test.file_name().unwrap_or_default().to_string_lossy();
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.".contains(letter))
        && !name.starts_with('-');
    let name = if is_plain { name.into_owned() } else { serde_json::Value::from(name).to_string() };
    format!("---\nsource: {name}\n---\n{transcript}")
}

fn is_conflict_mark(line: &str) -> bool {
    CONFLICT_MARKS.iter().any(|mark| line.starts_with(mark))
}

fn format_of(text: &str) -> Option<u64> {
    text.lines().filter_map(|line| line.strip_prefix(FORMAT_WORDS)?.trim().parse().ok()).max()
}

/// A snapshot that is cut off, or that a merge has left in conflict, is still a snapshot.
fn recognise(text: &str) -> FileMatch {
    let mut lines =
        text.lines().map(str::trim_end).filter(|line| !line.is_empty() && !is_conflict_mark(line));
    if !lines.next().is_some_and(|first| first == "---" || first.starts_with(FORMAT_WORDS)) {
        return FileMatch::Foreign;
    }
    let names_a_test =
        |line: &str| line.starts_with("source: ") && line.trim_end_matches('"').ends_with(".wc");
    match format_of(text) {
        Some(newer) if newer > FORMAT => FileMatch::Newer,
        Some(_) => FileMatch::Own,
        None => FileMatch::own_if(lines.next().is_none_or(names_a_test)),
    }
}

/// The transcript in a snapshot, without the trailing spaces that an editor may have left; `None` if
/// the file is empty. Of a damaged snapshot it is the whole text, which no run can match.
pub fn transcript_in(snapshot: &Source) -> Result<Option<String>> {
    let Source { name, text, .. } = snapshot;
    if text.trim().is_empty() {
        return Ok(None);
    }
    match recognise(text) {
        FileMatch::Own => {}
        FileMatch::Newer => {
            let format = format_of(text).unwrap_or_default();
            return Err(Problem::load(format!(
                "{name} has {FORMAT_WORDS}{format}, which is newer than this wildcraft"
            )));
        }
        FileMatch::Foreign => {
            return Err(Problem::load("this is not a snapshot, so it is neither compared nor replaced")
                .at(snapshot.location(1, 1))
                .help("move it away, or give the test another name"));
        }
    }
    let mut lines = text.trim().lines().map(str::trim_end);
    let has_header = lines.next() == Some("---") && lines.any(|line| line == "---");
    if !has_header || text.lines().any(is_conflict_mark) {
        return Ok(Some(text.clone()));
    }
    Ok(Some(lines.filter(|line| !line.is_empty()).map(|line| format!("{}\n", line.nfc())).collect()))
}
