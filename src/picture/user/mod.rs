//! Validates a user's PNG or SVG, and embeds it in a `data:` URL.

mod png;
mod svg;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::deck::{Art, Rulebook, file_bytes, is_png};
use crate::engine::Face;
use crate::text::{Problem, Result, Source};

/// A PNG this small is pixel art, and is not smoothed.
const MAX_PIXELATED: u32 = 96;

pub struct Picture {
    pub data_url: String,
    /// Its width over its height.
    pub aspect: f32,
    pub is_pixelated: bool,
    /// The words in it, which need fonts.
    pub text: String,
}

/// A deck's pictures, each checked once however many cards have it.
pub struct Pictures {
    all: Vec<Result<Picture>>,
    by_face: BTreeMap<Face, usize>,
}

impl Pictures {
    pub fn of(rules: &Rulebook) -> Self {
        let (mut sources, mut all, mut by_face) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (face, _) in rules.catalog().all_faces() {
            let Some(Art::Picture(source, locate)) = &rules.looks.face(face).art else { continue };
            let index = sources.iter().position(|&known| Rc::ptr_eq(known, source)).unwrap_or_else(|| {
                sources.push(source);
                all.push(checked(source).map_err(|problem| problem.at(locate())));
                all.len() - 1
            });
            by_face.insert(face, index);
        }
        Self { all, by_face }
    }

    pub fn of_face(&self, face: Face) -> Result<Option<&Picture>> {
        self.by_face.get(&face).map(|&index| self.all[index].as_ref().map_err(Clone::clone)).transpose()
    }

    /// What is wrong with those that could be read.
    pub fn faults(self) -> impl Iterator<Item = Problem> {
        self.all.into_iter().filter_map(Result::err)
    }
}

fn checked(source: &Source) -> Result<Picture> {
    let data_url =
        |kind: &str, bytes: &[u8]| format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes));
    if is_png(&source.name) {
        let bytes = file_bytes(source);
        let (width, height) = png::size_of(&source.name, &bytes)?;
        return Ok(Picture {
            data_url: data_url("png", &bytes),
            aspect: width as f32 / height as f32,
            is_pixelated: width.max(height) <= MAX_PIXELATED,
            text: String::new(),
        });
    }
    let svg::SanitizedSvg { svg, aspect, text } = svg::sanitize(source)?;
    Ok(Picture { data_url: data_url("svg+xml", svg.as_bytes()), aspect, is_pixelated: false, text })
}
