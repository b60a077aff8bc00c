//! The seal: a digest that an output carries of its own content, which tells whether it has been edited.
//!
//! An output is made with [`BLANK`] in a place that editors keep, and [`fill`] puts the digest there.

use super::text_of;
use crate::text::digest_of;

/// As long as a seal, so that filling it moves no offset in a PDF.
pub const BLANK: &str = "wildcraft-fnv-0000000000000000";
const PREFIX: &str = "wildcraft-fnv-";
/// A seal covers this much of a file, since a larger one is not read whole.
pub const MAX_SEALED_BYTES: usize = 32 << 20;

/// The seal of a text.
pub fn of(text: &str) -> String {
    format!("wildcraft-{}", digest_of(&text[..text.floor_char_boundary(MAX_SEALED_BYTES)]))
}

/// Replaces the first [`BLANK`] in a file with the file's seal.
pub fn fill(bytes: &mut [u8]) {
    if let Some(start) = bytes.windows(BLANK.len()).position(|window| window == BLANK.as_bytes()) {
        let seal = of(&text_of(bytes));
        bytes[start..][..BLANK.len()].copy_from_slice(seal.as_bytes());
    }
}

/// [`fill`], for a text.
pub fn filled(text: &str) -> String {
    text.replacen(BLANK, &of(&text_of(text.as_bytes())), 1)
}

/// Whether a file has a seal, and is as it was when that was filled in.
pub fn is_intact(text: &str) -> bool {
    let seal = text.find(PREFIX).and_then(|start| text.get(start..start + BLANK.len()));
    seal.is_some_and(|seal| seal == of(&text.replacen(seal, BLANK, 1)))
}
