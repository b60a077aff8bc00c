//! A long text that changes only near its end, so that keeping it up to date costs little.

/// Keep this many lines, and put these after them.
#[derive(Clone, Default, serde::Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Patch {
    pub kept: usize,
    /// Without their line breaks.
    pub lines: Vec<String>,
}

impl Patch {
    pub fn whole(text: &str) -> Self {
        Self { kept: 0, lines: text.lines().map(str::to_owned).collect() }
    }

    /// The lines that it adds.
    pub fn text(&self) -> String {
        self.lines.iter().flat_map(|line| [line, "\n"]).collect()
    }
}

#[derive(Clone, Default)]
pub struct PatchedText {
    text: String,
    /// Where each line ends.
    ends: Vec<usize>,
}

impl PatchedText {
    /// Gives the number of bytes at the start that are as they were.
    pub fn apply(&mut self, patch: &Patch) -> usize {
        self.ends.truncate(patch.kept);
        let unchanged = self.ends.last().copied().unwrap_or(0);
        self.text.truncate(unchanged);
        for line in &patch.lines {
            self.text.extend([line, "\n"]);
            self.ends.push(self.text.len());
        }
        unchanged
    }

    /// The length that it would have after the patch.
    pub fn length_after(&self, patch: &Patch) -> usize {
        let kept = self.ends[..patch.kept.min(self.ends.len())].last().copied().unwrap_or(0);
        kept + patch.lines.iter().map(|line| line.len() + 1).sum::<usize>()
    }

    pub fn text(&self) -> &str {
        &self.text
    }
}
