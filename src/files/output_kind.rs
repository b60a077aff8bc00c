//! What a kind of output may replace and be called, judged from text alone. Each kind is declared
//! beside the code that makes its text.

use crate::text::{Problem, Result};

/// The endings of the files that users write, which the program would then try to read as such.
pub const SOURCE_ENDINGS: &[(&str, &str)] =
    &[("yaml", "a deck"), ("yml", "a deck"), ("rhai", "a mod"), ("wc", "a test"), ("snap", "a snapshot")];

/// Whether an existing file is of an output's kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileMatch {
    Own,
    /// Of the kind, but in a format from a later release.
    Newer,
    Foreign,
}

impl FileMatch {
    pub fn own_if(is_own: bool) -> Self {
        if is_own { Self::Own } else { Self::Foreign }
    }
}

pub struct OutputKind {
    /// As in "a saved game".
    pub noun: &'static str,
    /// A file that a person has edited is `Foreign`, which a [seal](super::seal) detects.
    pub recognise: fn(&str) -> FileMatch,
    /// The extensions that its name must not have, each with the kind of file that uses it.
    pub barred_endings: &'static [(&'static str, &'static str)],
}

impl OutputKind {
    pub fn may_replace(&self, name: &str, old_text: &str) -> Result<()> {
        if old_text.trim().is_empty() {
            return Ok(());
        }
        let fault = match (self.recognise)(old_text) {
            FileMatch::Own => return Ok(()),
            FileMatch::Newer => format!("is {} from a newer wildcraft", self.noun),
            FileMatch::Foreign => format!("is not {}", self.noun),
        };
        Err(Problem::load(format!("{name} {fault}, so it is not replaced"))
            .help("use another name, or move that file away first"))
    }

    pub fn may_be_named(&self, name: &str) -> Result<()> {
        let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
        match self.barred_endings.iter().find(|(barred, _)| ending.eq_ignore_ascii_case(barred)) {
            Some((_, owner)) => {
                Err(Problem::load(format!("{name} is named like {owner}, so it cannot be {}", self.noun))
                    .help("use another ending"))
            }
            None => Ok(()),
        }
    }
}
