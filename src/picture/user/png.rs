//! Checking a PNG.

use std::io::Cursor;

use png::{Decoder, DecodingError};

use crate::text::{Problem, Result};

const MAX_PNG_SIDE: u32 = 4_096;

/// Its width and height. Every row is decoded, since a renderer would silently skip a broken picture.
pub fn size_of(name: &str, bytes: &[u8]) -> Result<(u32, u32)> {
    let broken = |error: DecodingError| {
        let cause = match error {
            DecodingError::IoError(_) => "it is cut off before its end".to_owned(),
            other => other.to_string(),
        };
        Problem::load(format!("{name} is a damaged PNG: {cause}"))
            .help("export it again from a paint program")
    };
    let mut decoder = Decoder::new(Cursor::new(bytes));
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    if width.max(height) > MAX_PNG_SIDE {
        return Err(Problem::load(format!(
            "{name} is {width} by {height} pixels, and the limit is {MAX_PNG_SIDE} a side"
        ))
        .help("make it smaller; 600 pixels a side is enough for print"));
    }
    let mut reader = decoder.read_info().map_err(broken)?;
    while reader.next_row().map_err(broken)?.is_some() {}
    reader.finish().map_err(broken)?;
    Ok((width, height))
}
