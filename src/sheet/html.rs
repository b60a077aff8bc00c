//! The sheet as one printable page, with every card of the deck.

use maud::{Markup, PreEscaped, html};

use super::cards::with_color;
use super::{Body, Sheet};
use crate::deck::Rulebook;
use crate::engine::{Face, Side};
use crate::language::tr;
use crate::text::html_page_in;

/// One line, with what is in backticks as code.
fn inline(line: &str) -> Markup {
    html! {
        @for (index, part) in line.split('`').enumerate() {
            @if index % 2 == 1 { code { (part) } } @else { (part) }
        }
    }
}

/// Each face is drawn once, and its copies refer to that.
fn card(rules: &Rulebook, face: Face) -> Markup {
    html! {
        svg.card viewBox="0 0 240 336" role="img" aria-label=(with_color(rules, face)) {
            use href={ "#face-" (face.0) } {}
        }
    }
}

fn body(rules: &Rulebook, body: &Body) -> Markup {
    html! {
        @match body {
            Body::List(items) => ul { @for item in items { li { (inline(item)) } } },
            Body::Entries(entries) => @for entry in entries {
                div.entry {
                    @if let Some(face) = entry.face { (card(rules, face)) }
                    div {
                        h3 { (entry.title) }
                        @for paragraph in &entry.paragraphs { p { (inline(paragraph)) } }
                    }
                }
            },
            Body::Table { header, rows } => table {
                tr { @for cell in header { th { (inline(cell)) } } }
                @for row in rows { tr { @for cell in row { td { (inline(cell)) } } } }
            },
        }
    }
}

fn cut_outs(rules: &Rulebook, side: Side, heading: String) -> Markup {
    let faces = rules.catalog().all_faces().filter(|(_, info)| info.side == side);
    html! {
        section.cut {
            h2 { (heading) }
            div.cards { @for (face, info) in faces { @for _ in 0..info.copies { (card(rules, face)) } } }
        }
    }
}

/// `drawings` has the SVG of each face, at poker size, which is 240 by 336 pixels.
pub fn html(rules: &Rulebook, drawings: &[String]) -> String {
    let sheet = Sheet::of(rules);
    let language = rules.language();
    let content = html! {
        h1 { (sheet.title) }
        @for paragraph in &sheet.description { p { (inline(paragraph)) } }
        @for section in &sheet.sections { h2 { (section.heading) } (body(rules, &section.body)) }
        @if rules.catalog().is_two_sided() {
            (cut_outs(rules, Side::Front, tr!(language, "Fronts to cut out")))
            (cut_outs(rules, Side::Back, tr!(language, "Backs to cut out")))
        } @else {
            (cut_outs(rules, Side::Front, tr!(language, "Cards to cut out")))
        }
        svg.drawings aria-hidden="true" {
            defs { @for (face, svg) in drawings.iter().enumerate() { g id={ "face-" (face) } { (PreEscaped(svg)) } } }
        }
    };
    html_page_in(language.code(), &sheet.title, None, include_str!("sheet.css"), content)
}
