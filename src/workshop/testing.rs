//! One test, with the snapshot that accepting it would write.

use std::path::Path;

use super::folder::WorkFolder;
use super::protocol::{TestResultJson, TextFile};
use crate::files;
use crate::session::{Transcripts, run_test, snapshot_of, snapshot_text};
use crate::text::Result;

pub fn test(folder: &WorkFolder, path: &str) -> Result<TestResultJson> {
    let path = Path::new(path);
    let Transcripts { old, new } =
        folder.on_a_copy(|copy| run_test(&mut copy.session_in(&files::folder_of(path)), path))??;
    let snapshot = TextFile { path: files::shown(&snapshot_of(path)), text: snapshot_text(path, &new) };
    Ok(TestResultJson { old, new, snapshot })
}
