//! Running a `.wc` file as a test.

use super::Session;
use super::formats::transcript::Transcript;
use crate::text::{Fallible, Source};

/// Runs every line, and gives the transcript.
pub fn run_scenario(session: &mut Session, source: &Source) -> Fallible<String> {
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
