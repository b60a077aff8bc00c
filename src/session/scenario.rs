//! Running a `.wc` file as a test.

use std::path::Path;

use crate::files::{self, MAX_FILE_BYTES};
use crate::session::api::Session;
use crate::session::commands::run_script;
use crate::session::formats::{snapshot_of, transcript_in};
use crate::text::{Result, Source};

/// A test passes if the two are the same.
pub struct Transcripts {
    /// From its snapshot, if it has one.
    pub old: Option<String>,
    pub new: String,
}

/// The session must be a fresh one, in the test's folder.
pub fn run_test(session: &mut Session, path: &Path) -> Result<Transcripts> {
    let new = run_scenario(session, &files::read_regular(session.inner.files(), path, MAX_FILE_BYTES)?)?;
    let snapshot = snapshot_of(path);
    if session.inner.files().kind(&snapshot).is_none() {
        return Ok(Transcripts { old: None, new });
    }
    let old = transcript_in(&files::read_regular(session.inner.files(), &snapshot, MAX_FILE_BYTES)?)?;
    Ok(Transcripts { old, new })
}

/// Runs every line, and returns the transcript.
pub fn run_scenario(session: &mut Session, source: &Source) -> Result<String> {
    run_script(&mut session.inner, source)
}
