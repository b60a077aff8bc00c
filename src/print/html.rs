//! Pages as one HTML document, which a browser prints at their true size.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{Image, Page, Placed, Size};
use crate::picture::{Drawing, FONT_FAMILY, Fonts, escaped};

/// The drawings are of the size `card`, with `bleed` round them.
pub fn html(
    title: &str,
    pages: &[Page],
    drawings: &BTreeMap<Image, Drawing>,
    card: Size,
    bleed: f32,
) -> String {
    let Size { width, height } = pages.first().map_or(card, |page| page.size);
    let font = |(bytes, weight)| {
        let file = BASE64_STANDARD.encode(bytes);
        format!(
            "@font-face{{font-family:{FONT_FAMILY};font-weight:{weight};src:url(data:font/ttf;base64,{file})}}\n"
        )
    };
    let fonts: String = Fonts::default().files().zip([400, 700]).map(font).collect();
    // Each is stored once, and the pages refer to it.
    let symbol =
        |(image, drawing): (&Image, &Drawing)| format!("<g id=\"{}\">{}</g>\n", id_of(*image), drawing.svg);
    let symbols: String = drawings.iter().map(symbol).collect();
    let sheets: String = pages.iter().map(|page| sheet(page, card, bleed)).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><title>{}</title><style>\n{fonts}\
         @page{{size:{width}mm {height}mm;margin:0}}\n{}</style></head><body>\n\
         <svg class=\"stock\"><defs>\n{symbols}</defs></svg>\n{sheets}</body></html>\n",
        escaped(title),
        include_str!("pages.css"),
    )
}

fn id_of(image: Image) -> String {
    match image {
        Image::Face(face) => format!("face-{}", face.0),
        Image::Back => "back".to_owned(),
    }
}

fn sheet(page: &Page, card: Size, bleed: f32) -> String {
    let Size { width, height } = page.size;
    let cards: String = page.cards.iter().map(|placed| place(placed, card, bleed)).collect();
    format!("<svg class=\"page\" viewBox=\"0 0 {width} {height}\">{cards}{}</svg>\n", page.body)
}

/// The inner `svg` cuts off the bleed that is not wanted.
fn place(placed: &Placed, card: Size, bleed: f32) -> String {
    // A drawing gives its size in millimetres, and a page counts one unit for each.
    const UNITS_PER_MM: f32 = 96.0 / 25.4;
    let Placed { image, centre: (x, y), turn, scale, .. } = *placed;
    let Size { width, height } = card.grown(placed.bleed);
    let [cut, across, down] = [bleed - placed.bleed, width, height].map(|length| length * UNITS_PER_MM);
    format!(
        "<g transform=\"translate({x} {y}) rotate({turn}) scale({scale})\">\
         <svg x=\"{}\" y=\"{}\" width=\"{width}\" height=\"{height}\" viewBox=\"{cut} {cut} {across} {down}\">\
         <use href=\"#{}\"/></svg></g>",
        -width / 2.0,
        -height / 2.0,
        id_of(image),
    )
}
