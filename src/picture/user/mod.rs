//! Validates a user's PNG, JPEG or SVG, and embeds it in a `data:` URL.

mod png;
mod svg;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::deck::{Art, Rulebook, file_bytes};
use crate::engine::Face;
use crate::files::raster::{Orientation, Raster, RasterFormat};
use crate::text::{Problem, Result, Source};

const MAX_RASTER_SIDE: u32 = 4_096;
/// A PNG this small is pixel art, and is not smoothed.
const MAX_PIXELATED: u32 = 96;

pub struct Picture {
    pub data_url: String,
    /// Its width over its height, once it is upright.
    pub aspect: f32,
    /// It is not in the URL's own Exif, which browsers would apply and `resvg` would not.
    pub orientation: Orientation,
    pub is_pixelated: bool,
    /// The words in it, which need fonts.
    pub text: String,
}

/// A deck's pictures, each checked once however many cards have it.
pub struct Pictures {
    all: Vec<Result<Picture>>,
    /// The back has no face.
    by_face: BTreeMap<Option<Face>, usize>,
}

impl Pictures {
    pub fn of(rules: &Rulebook) -> Self {
        let (mut sources, mut all, mut by_face) = (Vec::new(), Vec::new(), BTreeMap::new());
        let of_faces = rules.catalog().all_faces().map(|(face, _)| (Some(face), &rules.looks.face(face).art));
        for (face, art) in of_faces.chain([(None, &rules.looks.back)]) {
            let Some(Art::Picture(source, locate)) = art else { continue };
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
        self.get(Some(face))
    }

    pub fn of_back(&self) -> Result<Option<&Picture>> {
        self.get(None)
    }

    pub fn have_text(&self) -> bool {
        self.all.iter().flatten().any(|picture| !picture.text.trim().is_empty())
    }

    fn get(&self, face: Option<Face>) -> Result<Option<&Picture>> {
        self.by_face.get(&face).map(|&index| self.all[index].as_ref().map_err(Clone::clone)).transpose()
    }

    /// What is wrong with those that could be read.
    pub fn faults(self) -> impl Iterator<Item = Problem> {
        self.all.into_iter().filter_map(Result::err)
    }
}

fn data_url(kind: &str, bytes: &[u8]) -> String {
    format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn checked(source: &Source) -> Result<Picture> {
    let Some(format) = RasterFormat::of(&source.name) else {
        let svg::SanitizedSvg { svg, aspect, text } = svg::sanitize(source)?;
        let (data_url, orientation) = (data_url("svg+xml", svg.as_bytes()), Orientation::UPRIGHT);
        return Ok(Picture { data_url, aspect, orientation, is_pixelated: false, text });
    };
    raster(&source.name, format, &file_bytes(source))
}

fn raster(name: &str, format: RasterFormat, bytes: &[u8]) -> Result<Picture> {
    let Raster { bytes, size, orientation, .. } = Raster::read(name, format, bytes)?;
    let (width, height) = orientation.turn(size);
    if width.max(height) > MAX_RASTER_SIDE {
        return Err(Problem::load(format!(
            "{name} is {width} by {height} pixels, and the limit is {MAX_RASTER_SIDE} a side"
        ))
        .help("make it smaller; 600 pixels a side is enough for print"));
    }
    let is_png = format == RasterFormat::Png;
    if is_png {
        png::check(name, &bytes)?;
    }
    Ok(Picture {
        data_url: data_url(if is_png { "png" } else { "jpeg" }, &bytes),
        aspect: width as f32 / height as f32,
        orientation,
        is_pixelated: is_png && width.max(height) <= MAX_PIXELATED,
        text: String::new(),
    })
}
