//! Running a `.wc` file as a test.

use std::path::Path;

use super::Session;
use super::formats::transcript::{Transcript, snapshot_of, transcript_in};
use crate::files::{self, MAX_FILE_BYTES};
use crate::text::{Result, Source};

/// A test passes if the two are the same.
pub struct Transcripts {
    /// From its snapshot, if it has one.
    pub old: Option<String>,
    pub new: String,
}

/// The session must be a fresh one, in the test's folder.
pub fn run_test(session: &mut Session, path: &Path) -> Result<Transcripts> {
    let new = run_scenario(session, &files::read_regular(&*session.files, path, MAX_FILE_BYTES)?)?;
    let snapshot = snapshot_of(path);
    if session.files.kind(&snapshot).is_none() {
        return Ok(Transcripts { old: None, new });
    }
    let old = transcript_in(&files::read_regular(&*session.files, &snapshot, MAX_FILE_BYTES)?)?;
    Ok(Transcripts { old, new })
}

/// Runs every line, and gives the transcript.
pub fn run_scenario(session: &mut Session, source: &Source) -> Result<String> {
    let mut transcript = Transcript::default();
    for (index, line) in source.text.lines().enumerate().filter(|(_, line)| !Session::is_blank(line)) {
        let reply = session.run_at(line, Some((&source.name, index + 1)))?;
        transcript.add(line, &reply.chronicle.records().collect::<Vec<_>>());
        if reply.quits {
            break;
        }
    }
    Ok(transcript.text())
}
