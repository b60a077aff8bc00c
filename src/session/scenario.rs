//! Running a `.wc` file as a test, and the snapshot that keeps its transcript.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::Session;
use super::words::Words;
use crate::text::{Fallible, Problem, Source, printable};

/// The first line of every transcript.
const TRANSCRIPT_FORMAT: &str = "transcript format 1";

/// Runs every line. The transcript holds each command and its events, and nothing that is only shown.
pub fn run_scenario(session: &mut Session, source: &Source) -> Fallible<String> {
    let mut transcript = format!("{TRANSCRIPT_FORMAT}\n");
    for (index, line) in source.text.lines().enumerate().filter(|(_, line)| !Session::is_blank(line)) {
        let reply = session.run_at(line, Some((&source.name, index + 1)))?;
        transcript += &format!("> {}\n", printable(&Words::new(line).tidy()));
        reply.records.iter().for_each(|record| transcript += &format!("    {}\n", record.line()));
        if reply.quits {
            break;
        }
    }
    Ok(transcript.nfc().collect())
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

/// The transcript in a snapshot, without the trailing spaces that an editor may have left.
pub fn transcript_in(snapshot: &Source) -> Fallible<String> {
    let mut lines = snapshot.text.trim().lines().map(str::trim_end);
    if lines.next() != Some("---") || !lines.any(|line| line == "---") {
        return Err(Problem::load(
            "this is not a snapshot: it must begin with a header between two `---` lines",
        )
        .at(snapshot.place(1, 1)));
    }
    let transcript: String =
        lines.filter(|line| !line.is_empty()).map(|line| format!("{}\n", line.nfc())).collect();
    match transcript
        .lines()
        .next()
        .filter(|first| first.starts_with("transcript format ") && *first != TRANSCRIPT_FORMAT)
    {
        None => Ok(transcript),
        Some(newer) => {
            Err(Problem::load(format!("{} has {newer}, which is newer than this wildcraft", snapshot.name)))
        }
    }
}
