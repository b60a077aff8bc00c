//! A user's PNG or SVG, checked, and made into an address that holds all of it.

mod png;
mod svg;
mod svg_cost;
mod svg_style;
mod svg_words;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::deck::{file_bytes, is_png};
use crate::text::{Fallible, Source};

/// A PNG this small is pixel art, and is not smoothed.
const MOST_PIXELATED: u32 = 96;

pub struct Picture {
    pub address: String,
    /// Its width over its height.
    pub aspect: f32,
    pub is_pixelated: bool,
    /// The words in it, which need fonts.
    pub text: String,
}

pub fn checked(source: &Source) -> Fallible<Picture> {
    let address =
        |kind: &str, bytes: &[u8]| format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes));
    if is_png(&source.name) {
        let bytes = file_bytes(source);
        let (width, height) = png::size_of(&source.name, &bytes)?;
        return Ok(Picture {
            address: address("png", &bytes),
            aspect: width as f32 / height as f32,
            is_pixelated: width.max(height) <= MOST_PIXELATED,
            text: String::new(),
        });
    }
    let svg::Rewritten { svg, aspect, text } = svg::rewritten(source)?;
    Ok(Picture { address: address("svg+xml", svg.as_bytes()), aspect, is_pixelated: false, text })
}
