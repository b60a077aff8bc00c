//! Colour. It is never the only signal, and is stripped where the output is not a terminal.

use std::fmt::Display;

use anstyle::{Ansi256Color, AnsiColor, Style};

use crate::language::Language;
use crate::view::{CardView, Prose, SpanKind};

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

fn card_style(color: Option<&str>, wild: bool) -> Style {
    let style = color.map_or(Style::new(), color_style);
    if wild { style.bold() } else { style }
}

pub(super) fn color(language: &Language, name: &str) -> String {
    paint(color_style(name), language.name(name))
}

pub(super) fn card(card: &CardView) -> String {
    paint(card_style(card.color.as_deref(), card.wild), &card.name)
}

impl Prose {
    pub fn text(&self) -> String {
        plain(&self.styled())
    }

    pub fn styled(&self) -> String {
        let mut text = String::new();
        for span in self.spans() {
            let style = match &span.kind {
                SpanKind::Plain => Style::new(),
                SpanKind::Strong => BOLD,
                SpanKind::Faint => DIM,
                SpanKind::Card { color, wild, .. } => card_style(color.as_deref(), *wild),
                SpanKind::Color(name) => color_style(name),
            };
            text += &paint(style, &span.text);
        }
        text
    }
}
