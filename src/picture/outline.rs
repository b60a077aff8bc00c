//! The outlines of letters, as the data of an SVG path.

use std::fmt::Write;

use ttf_parser::OutlineBuilder;

/// Of outlines and widths. It is the bundled font's own.
pub const UNITS_PER_EM: f32 = 2000.0;

#[derive(Default)]
pub struct Pen {
    pub path: String,
    /// Where the next letter's origin is, to the right and up.
    pub origin: (f32, f32),
    /// From its font's units.
    pub scale: f32,
    at: (i32, i32),
}

impl Pen {
    /// Relative coordinates are shorter to write than absolute ones.
    fn step(&mut self, command: char, points: &[(f32, f32)]) {
        let from = self.at;
        self.path.push(command);
        for (index, (x, y)) in points.iter().enumerate() {
            self.at = ((x * self.scale + self.origin.0) as i32, -(y * self.scale + self.origin.1) as i32);
            let gap = if index == 0 { "" } else { " " };
            _ = write!(self.path, "{gap}{} {}", self.at.0 - from.0, self.at.1 - from.1);
        }
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.step('m', &[(x, y)]);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step('l', &[(x, y)]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step('q', &[(x1, y1), (x, y)]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step('c', &[(x1, y1), (x2, y2), (x, y)]);
    }

    /// The parser has come back to the start of the contour by now.
    fn close(&mut self) {
        self.path.push('z');
    }
}
