//! Colour. It is never the only signal, and is stripped where the output is not a terminal.

use std::fmt::Display;

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::engine::{Catalog, Color, Face};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Without its colour codes.
pub fn plain(text: &str) -> String {
    anstream::adapter::strip_str(text).to_string()
}

fn color_style(name: &str) -> Style {
    match name {
        "red" | "hearts" | "diamonds" => AnsiColor::Red.on_default(),
        "yellow" => AnsiColor::Yellow.on_default(),
        "green" => AnsiColor::Green.on_default(),
        "blue" => AnsiColor::BrightBlue.on_default(),
        "teal" | "cyan" => AnsiColor::Cyan.on_default(),
        "purple" | "magenta" => AnsiColor::Magenta.on_default(),
        "pink" => Ansi256Color(211).on_default(),
        "orange" => Ansi256Color(208).on_default(),
        _ => Style::new(),
    }
}

pub(super) fn color(catalog: &Catalog, color: Color) -> String {
    paint(color_style(catalog.color_name(color)), catalog.color_name(color))
}

pub(super) fn face(catalog: &Catalog, face: Face) -> String {
    let info = catalog.face(face);
    let style = info.color.map_or(Style::new(), |color| color_style(catalog.color_name(color)));
    paint(if info.wild { style.bold() } else { style }, &info.name)
}
