//! Reading SVG with no file but fonts, and turning it into PNG.

use resvg::tiny_skia::{Color, Pixmap, PixmapPaint, Transform};
use resvg::usvg::{Options, Tree, WriteOptions};

use super::effort::{MAX_EFFORT, add_effort};
use super::shaper::FontLibrary;
use crate::files::output_kind::{FileMatch, OutputKind};
use crate::files::{seal, text_of};
use crate::picture::FONT_FAMILY;
use crate::text::{Problem, Result};

pub const PNG: OutputKind =
    OutputKind { noun: "an unedited PNG from wildcraft", recognise, barred_endings: &[] };

/// The type and the keyword of the chunk that holds the seal.
const SOFTWARE: &str = "tEXtSoftware\0";

/// The seal is of the pixels alone, since the checksum of its own chunk depends on it. One from release 2
/// has only our name there, which most paint programs drop or move behind the pixels.
fn recognise(text: &str) -> FileMatch {
    let (head, pixels) = text.split_once("IDAT").unwrap_or_default();
    let software = head.split_once(SOFTWARE).map_or("", |(_, rest)| rest);
    let is_unsealed = software.starts_with("wildcraft") && !software.starts_with("wildcraft-");
    FileMatch::own_if(
        text.starts_with("\u{fffd}PNG") && (is_unsealed || software.starts_with(&seal::of(pixels))),
    )
}

/// Fills in the seal, and mends the checksum of its chunk.
fn fill_seal(png: &mut [u8]) {
    let text = text_of(png);
    let chunk = format!("{SOFTWARE}{}", seal::of(text.split_once("IDAT").unwrap_or_default().1));
    let sealed = [chunk.as_bytes(), &crc32fast::hash(chunk.as_bytes()).to_be_bytes()].concat();
    if let Some(start) = png.windows(sealed.len()).position(|window| window.starts_with(SOFTWARE.as_bytes()))
    {
        png[start..][..sealed.len()].copy_from_slice(&sealed);
    }
}

pub struct Renderer(Options<'static>);

impl Renderer {
    pub fn new(fonts: &FontLibrary) -> Self {
        let mut options = Options { font_family: FONT_FAMILY.to_owned(), ..Options::default() };
        // Only pictures that are written out in the SVG itself are drawn.
        options.image_href_resolver.resolve_string = Box::new(|_, _| None);
        let known = options.fontdb_mut();
        *known = fonts.in_use().clone();
        // Text in a user's SVG falls back on this family.
        known.set_serif_family(FONT_FAMILY);
        Self(options)
    }

    pub fn tree(&self, svg: &str) -> Result<Tree> {
        let tree = Tree::from_str(svg, &self.0)
            .map_err(|error| Problem::load(format!("cannot draw a card: {error}")))?;
        let mut spent = 0.0;
        add_effort(tree.root(), 1.0, &mut spent);
        if spent > MAX_EFFORT || spent.is_nan() {
            let card = svg
                .split_once("aria-label=\"")
                .and_then(|(_, rest)| rest.split('"').next())
                .unwrap_or_default();
            return Err(Problem::load(format!(
                "the picture on {card} would take too long to draw, for its filters, patterns or images"
            ))
            .help("export the picture as a PNG"));
        }
        Ok(tree)
    }

    /// With any text as paths, so that it needs none of the user's fonts.
    pub fn outlined(&self, svg: &str) -> Result<String> {
        if !svg.contains("<text") {
            return Ok(svg.to_owned());
        }
        Ok(self.tree(svg)?.to_string(&WriteOptions::default()))
    }

    /// Stretched to fill the pixels.
    pub fn pixels(&self, svg: &str, size: (u32, u32)) -> Result<Pixels> {
        let (tree, mut pixels) = (self.tree(svg)?, Pixels::blank(size)?);
        let scale =
            Transform::from_scale(size.0 as f32 / tree.size().width(), size.1 as f32 / tree.size().height());
        resvg::render(&tree, scale, &mut pixels.0.as_mut());
        Ok(pixels)
    }
}

/// An opaque picture.
pub struct Pixels(Pixmap);

impl Pixels {
    pub fn blank((width, height): (u32, u32)) -> Result<Self> {
        let mut pixmap =
            Pixmap::new(width, height).ok_or_else(|| Problem::load("the picture would have no size"))?;
        pixmap.fill(Color::WHITE);
        Ok(Self(pixmap))
    }

    pub fn paste(&mut self, other: &Self, (x, y): (u32, u32)) {
        let paint = PixmapPaint { blend_mode: resvg::tiny_skia::BlendMode::Source, ..PixmapPaint::default() };
        self.0.draw_pixmap(x as i32, y as i32, other.0.as_ref(), &paint, Transform::identity(), None);
    }

    /// As RGB, with its size on paper if it has one.
    pub fn png(&self, dots_per_inch: Option<u16>) -> Result<Vec<u8>> {
        let mut rgb = Vec::with_capacity(self.0.data().len());
        self.0.data().chunks_exact(4).for_each(|pixel| rgb.extend_from_slice(&pixel[..3]));
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.0.width(), self.0.height());
        encoder.set_color(png::ColorType::Rgb);
        let per_metre = dots_per_inch.map(|dots| (f32::from(dots) / 0.0254).round() as u32);
        encoder.set_pixel_dims(per_metre.map(|dots| png::PixelDimensions {
            xppu: dots,
            yppu: dots,
            unit: png::Unit::Meter,
        }));
        let encode = || {
            encoder.add_text_chunk("Software".to_owned(), seal::BLANK.to_owned())?;
            let mut writer = encoder.write_header()?;
            writer.write_image_data(&rgb)?;
            writer.finish()
        };
        encode().map_err(|error| Problem::load(format!("cannot make a PNG: {error}")))?;
        fill_seal(&mut bytes);
        Ok(bytes)
    }
}
