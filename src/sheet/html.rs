//! The sheet as one printable page, with every card of the deck.

use html_escape::encode_safe as escape;

use super::cards::with_color;
use super::{Body, Entry, Sheet};
use crate::deck::Rulebook;
use crate::engine::{Face, Side};

const STYLE: &str = include_str!("sheet.css");

/// One line, with what is in backticks as code.
fn inline(line: &str) -> String {
    let parts = line.split('`').enumerate().map(|(index, part)| {
        if index % 2 == 1 { format!("<code>{}</code>", escape(part)) } else { escape(part).into_owned() }
    });
    parts.collect()
}

fn each_in(tag: &str, lines: &[String]) -> String {
    lines.iter().map(|line| format!("<{tag}>{}</{tag}>", inline(line))).collect()
}

/// Each face is drawn once, and its copies refer to that.
fn card(rules: &Rulebook, face: Face) -> String {
    format!(
        "<svg class=\"card\" viewBox=\"0 0 240 336\" role=\"img\" aria-label=\"{}\"><use href=\"#face-{}\"/></svg>\n",
        escape(&with_color(rules, face)),
        face.0
    )
}

fn entry(rules: &Rulebook, entry: &Entry) -> String {
    let picture = entry.face.map(|face| card(rules, face)).unwrap_or_default();
    let (title, paragraphs) = (escape(&entry.title), each_in("p", &entry.paragraphs));
    format!("<div class=\"entry\">{picture}<div><h3>{title}</h3>{paragraphs}</div></div>\n")
}

fn body(rules: &Rulebook, body: &Body) -> String {
    match body {
        Body::List(items) => format!("<ul>{}</ul>", each_in("li", items)),
        Body::Entries(entries) => entries.iter().map(|each| entry(rules, each)).collect(),
        Body::Table { header, rows } => {
            let rows: String = rows.iter().map(|row| format!("<tr>{}</tr>\n", each_in("td", row))).collect();
            format!("<table><tr>{}</tr>\n{rows}</table>", each_in("th", header))
        }
    }
}

fn cut_outs(rules: &Rulebook, side: Side, heading: &str) -> String {
    let faces = rules.catalog().all_faces().filter(|(_, info)| info.side == side);
    let cards: String = faces.map(|(face, info)| card(rules, face).repeat(info.copies)).collect();
    format!("<section class=\"cut\"><h2>{heading}</h2><div class=\"cards\">\n{cards}</div></section>\n")
}

/// `drawings` has the SVG of each face, at poker size, which is 240 by 336 pixels.
pub fn html(rules: &Rulebook, drawings: &[String]) -> String {
    let sheet = Sheet::of(rules);
    let title = escape(&sheet.title);
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title><style>\n{STYLE}</style></head><body>\n<h1>{title}</h1>\n{}\n",
        each_in("p", &sheet.description),
    );
    for section in &sheet.sections {
        page += &format!("<h2>{}</h2>\n{}\n", escape(&section.heading), body(rules, &section.body));
    }
    if rules.catalog().is_two_sided() {
        page += &cut_outs(rules, Side::Front, "Fronts to cut out");
        page += &cut_outs(rules, Side::Back, "Backs to cut out");
    } else {
        page += &cut_outs(rules, Side::Front, "Cards to cut out");
    }
    page += "<svg class=\"drawings\" aria-hidden=\"true\"><defs>\n";
    page.extend(drawings.iter().enumerate().map(|(face, svg)| format!("<g id=\"face-{face}\">{svg}</g>\n")));
    page + "</defs></svg>\n</body></html>\n"
}
