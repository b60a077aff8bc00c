//! The result of one `.wc` test.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::text::Problem;

pub enum TestStatus {
    Passed,
    /// The snapshot was new or changed, and has been written.
    Accepted,
    /// `old` is `None` if there is no snapshot.
    Differs {
        old: Option<String>,
        new: String,
    },
    Failed(Problem),
}

/// Whether each function ran, by whether its mod is bundled, its file, its line and its name.
pub type Coverage = BTreeMap<(bool, String, usize, String), bool>;

pub struct TestResult {
    pub path: PathBuf,
    pub status: TestStatus,
    pub coverage: Coverage,
    /// The user's decks and mods that it loaded.
    pub inputs: Vec<PathBuf>,
}

impl TestResult {
    pub fn passed(&self) -> bool {
        matches!(self.status, TestStatus::Passed | TestStatus::Accepted)
    }
}
