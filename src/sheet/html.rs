//! The sheet as one printable page, with every card of the deck.

use html_escape::encode_safe as escape;

use super::{Body, CardText, Entry, Sheet};
use crate::deck::Rulebook;
use crate::engine::Face;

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

fn entry(entry: &Entry) -> String {
    format!("<h3>{}</h3>{}\n", escape(&entry.title), each_in("p", &entry.paragraphs))
}

fn body(body: &Body) -> String {
    match body {
        Body::List(items) => format!("<ul>{}</ul>", each_in("li", items)),
        Body::Entries(entries) => entries.iter().map(entry).collect(),
        Body::Table { header, rows } => {
            let rows: String = rows.iter().map(|row| format!("<tr>{}</tr>\n", each_in("td", row))).collect();
            format!("<table><tr>{}</tr>\n{rows}</table>", each_in("th", header))
        }
    }
}

fn card(rules: &Rulebook, face: Face) -> String {
    let (info, text) = (rules.catalog().face(face), CardText::of(rules, face));
    let color = info.color.map_or("wild", |color| rules.catalog().color_name(color));
    let class: String = color.chars().filter(char::is_ascii_alphabetic).collect();
    format!(
        "<div class=\"card color-{class}\" title=\"{}\"><header>{}</header><h3>{}</h3><p>{}</p></div>\n",
        escape(&text.full.join(" ")),
        escape(color),
        escape(&text.name),
        inline(&text.short),
    )
}

pub fn html(rules: &Rulebook) -> String {
    let sheet = Sheet::of(rules);
    let title = escape(&sheet.title);
    let sections: String = sheet
        .sections
        .iter()
        .map(|it| format!("<h2>{}</h2>\n{}\n", escape(&it.heading), body(&it.body)))
        .collect();
    let cards: String =
        rules.catalog().all_faces().map(|(face, info)| card(rules, face).repeat(info.copies)).collect();
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>{title}</title><style>\n{STYLE}</style></head><body>\n<h1>{title}</h1>\n{}\n{sections}\
         <section class=\"cut\"><h2>Cards to cut out</h2><div class=\"cards\">\n{cards}</div></section>\n</body></html>\n",
        each_in("p", &sheet.description),
    )
}
