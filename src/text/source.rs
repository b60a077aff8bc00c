//! A user's file as text, whatever editor saved it.

use std::path::PathBuf;

use super::{Location, Problem, Result};

/// The text of a deck, mod, command file or saved game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    pub text: String,
    /// `None` for a bundled file, or one that came inside a saved game.
    pub path: Option<PathBuf>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), path: None }
    }

    /// Whether it is from inside the binary, perhaps by way of a saved game.
    pub fn is_bundled(&self) -> bool {
        self.path.is_none() && self.name.starts_with("bundled/")
    }

    /// The file's name without its folder or ending.
    pub fn stem(&self) -> &str {
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        file.rsplit_once('.').map_or(file, |(stem, _)| stem)
    }

    /// Lines and columns count from 1.
    pub fn location(&self, line: usize, column: usize) -> Location {
        let lines = self.text.lines().count().max(1);
        let line = line.clamp(1, lines);
        Location::new(&self.name, line, column, self.text.lines().nth(line - 1).unwrap_or_default())
    }
}

/// Reads UTF-8 or UTF-16, with or without a byte order mark, and gives `\n` line endings.
pub fn decode(name: &str, bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(name, rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(name, rest, u16::from_be_bytes)?,
        // With no mark, an ASCII letter beside a zero byte gives UTF-16 away.
        [1..=127, 0, ..] => utf16(name, bytes, u16::from_le_bytes)?,
        [0, 1..=127, ..] => utf16(name, bytes, u16::from_be_bytes)?,
        _ => utf8(name, bytes)?,
    };
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

fn utf8(name: &str, bytes: &[u8]) -> Result<String> {
    std::str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let lossy = Source::new(name, String::from_utf8_lossy(bytes));
        Problem::load("this is not UTF-8 or UTF-16 text")
            .at(lossy.location(before.matches('\n').count() + 1, column))
            .help("save the file as UTF-8")
    })
}

fn utf16(name: &str, bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd) = bytes.as_chunks::<2>();
    let units: Vec<u16> = pairs.iter().copied().map(unit).collect();
    match String::from_utf16(&units) {
        Ok(text) if odd.is_empty() => Ok(text),
        _ => Err(Problem::load(format!("{name} begins as UTF-16 text but is damaged"))
            .help("save the file as UTF-8")),
    }
}
