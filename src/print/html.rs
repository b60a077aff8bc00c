//! Pages as one HTML document, which a browser prints at their true size.

use std::collections::BTreeMap;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use maud::{Markup, PreEscaped, html};

use super::{Image, Page, Placed, Size};
use crate::deck::Rulebook;
use crate::picture::{BUNDLED_FONTS, Drawing, FONT_FAMILY};
use crate::text::html_page_in;

/// The drawings are of the size `card`, with `bleed` round them.
pub fn html(
    rules: &Rulebook,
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
    let fonts: String = BUNDLED_FONTS.into_iter().zip([400, 700]).map(font).collect();
    // A page's foot is cut a little short, or rounding would spill it onto a sheet of its own.
    let sizes = format!(
        "@page{{size:{width}mm {height}mm;margin:0}}\n@media print{{.page{{width:{width}mm;height:{}mm}}}}\n",
        height - 1.0
    );
    let style = format!("{fonts}{sizes}{}", include_str!("pages.css"));
    let body = html! {
        // Each drawing is stored once, and the pages refer to it.
        svg.stock {
            defs { @for (image, drawing) in drawings { g id=(id_of(*image)) { (PreEscaped(&drawing.svg)) } } }
        }
        @for page in pages {
            svg.page viewBox={ "0 0 " (page.size.width) " " (page.size.height) } preserveAspectRatio="xMidYMin slice" {
                @for placed in &page.cards { (place(placed, card, bleed)) }
                (PreEscaped(&page.body))
            }
        }
    };
    html_page_in(rules.language().code(), &rules.title(), None, &style, body)
}

fn id_of(image: Image) -> String {
    match image {
        Image::Face(face) => format!("face-{}", face.0),
        Image::Back => "back".to_owned(),
        Image::Reference => "reference".to_owned(),
    }
}

/// The inner `svg` cuts off the bleed that is not wanted.
fn place(placed: &Placed, card: Size, bleed: f32) -> Markup {
    // A drawing gives its size in millimetres, and a page counts one unit for each.
    const UNITS_PER_MM: f32 = 96.0 / 25.4;
    let Placed { image, centre: (x, y), turn, scale, .. } = *placed;
    let Size { width, height } = card.grown(placed.bleed);
    let [cut, across, down] = [bleed - placed.bleed, width, height].map(|length| length * UNITS_PER_MM);
    let view_box = format!("{cut} {cut} {across} {down}");
    html! {
        g transform=(format!("translate({x} {y}) rotate({turn}) scale({scale})")) {
            svg x=(-width / 2.0) y=(-height / 2.0) width=(width) height=(height) viewBox=(view_box) {
                use href={ "#" (id_of(image)) } {}
            }
        }
    }
}
