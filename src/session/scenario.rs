//! Running a `.wc` file as a test.

use std::path::Path;

use crate::files::{self, MAX_FILE_BYTES};
use crate::session::commands::run_scenario;
use crate::session::formats::{snapshot_of, transcript_in};
use crate::session::state::Session;
use crate::text::Result;

/// A test passes if the two are the same.
pub struct Transcripts {
    /// From its snapshot, if it has one.
    pub old: Option<String>,
    pub new: String,
}

/// The session must be a fresh one, in the test's folder.
pub fn run_test(session: &mut Session, path: &Path) -> Result<Transcripts> {
    let new = run_scenario(session, &files::read_regular(session.files(), path, MAX_FILE_BYTES)?)?;
    let snapshot = snapshot_of(path);
    if session.files().kind(&snapshot).is_none() {
        return Ok(Transcripts { old: None, new });
    }
    let old = transcript_in(&files::read_regular(session.files(), &snapshot, MAX_FILE_BYTES)?)?;
    Ok(Transcripts { old, new })
}
