//! A user's picture as a [`Source`], so that it travels wherever decks and mods do.
//!
//! The text of an SVG is itself, and that of a PNG is its bytes in base64.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::deck::limits::MAX_PICTURE_BYTES;
use crate::files::{self, Files};
use crate::text::{Problem, Result, Source};

/// The bytes of a PNG that one line of base64 encodes.
const BYTES_PER_LINE: usize = 57;

pub fn is_png(name: &str) -> bool {
    Path::new(name).extension().is_some_and(|ending| ending.eq_ignore_ascii_case("png"))
}

/// Checks only the file's signature, to keep other files out of saved games. `picture` does the full check.
pub fn read_picture(files: &dyn Files, path: &Path) -> Result<Source> {
    let name = files::shown(path);
    let other_kind = |kind: &str| {
        Problem::load(format!("{name} is not {kind}"))
            .help("a new ending is not enough: export it from a paint program")
    };
    if !is_png(&name) {
        let source = files::read_regular(files, path, MAX_PICTURE_BYTES)?;
        return if source.text.contains("<svg") { Ok(source) } else { Err(other_kind("an SVG")) };
    }
    let bytes = files::read_regular_bytes(files, path, MAX_PICTURE_BYTES)?;
    if !bytes.starts_with(b"\x89PNG") {
        return Err(other_kind("a PNG"));
    }
    let text = bytes.chunks(BYTES_PER_LINE).map(|line| BASE64_STANDARD.encode(line) + "\n").collect();
    Ok(Source { name, text, path: Some(path.to_owned()) })
}

/// The text that a file of a bundle would have if it were read now.
pub fn present_text(files: &dyn Files, path: &Path) -> Result<String> {
    let source = if is_png(&files::shown(path)) {
        read_picture(files, path)?
    } else {
        files::read_regular(files, path, files::MAX_FILE_BYTES)?
    };
    Ok(source.text)
}

/// What a file of a bundle holds on disk. A PNG whose text has been damaged is left as that text.
pub fn file_bytes(source: &Source) -> Vec<u8> {
    let decoded = || BASE64_STANDARD.decode(source.text.split_whitespace().collect::<String>()).ok();
    is_png(&source.name).then(decoded).flatten().unwrap_or_else(|| source.text.clone().into_bytes())
}

/// An estimate that needs no decoding.
pub fn size_on_disk(source: &Source) -> usize {
    if is_png(&source.name) { source.text.lines().count() * BYTES_PER_LINE } else { source.text.len() }
}
