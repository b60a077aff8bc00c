//! A link as a QR code, for a terminal and for a page.

use anstyle::{Ansi256Color, Style};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use qrcode::render::unicode::Dense1x2;
use qrcode::{Color, EcLevel, QrCode};

use crate::view::paint;

/// The light squares around the code, which a camera needs to find it.
const MARGIN: usize = 4;
/// By number, since a terminal's theme changes the named colours.
const WHITE_ON_BLACK: Style =
    Ansi256Color(231).on_default().bg_color(Some(anstyle::Color::Ansi256(Ansi256Color(16))));

pub struct Qr(QrCode);

impl Qr {
    /// `None` if the link is too long for one.
    pub fn of(link: &str) -> Option<Self> {
        // A screen is not smudged, and the least correction gives the largest squares.
        QrCode::with_error_correction_level(link, EcLevel::L).ok().map(Self)
    }

    /// The light squares are the ink, so that it is right on a dark terminal with no colours too.
    pub fn for_terminal(&self) -> String {
        let blocks = self.0.render().dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build();
        blocks.lines().map(|line| paint(WHITE_ON_BLACK, line)).collect::<Vec<_>>().join("\n")
    }

    /// An SVG that is its own address, so that the key is never fetched.
    pub fn as_address(&self) -> String {
        let width = self.0.width();
        let dark = self.0.to_colors().into_iter().enumerate().filter(|(_, color)| *color == Color::Dark);
        let squares: Vec<String> =
            dark.map(|(at, _)| format!("M{} {}h1v1h-1z", MARGIN + at % width, MARGIN + at / width)).collect();
        let (side, squares) = (width + 2 * MARGIN, squares.concat());
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {side} {side}' shape-rendering='crispEdges'>\
             <rect width='{side}' height='{side}' fill='#fff'/><path d='{squares}'/></svg>"
        );
        format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg))
    }
}
