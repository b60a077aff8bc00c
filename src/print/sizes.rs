//! Sizes of cards and of paper.

use std::fmt;
use std::ops::RangeInclusive;

use crate::text::{Problem, Result, capitalized, listed, normalize};

/// In millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

const CARDS: [(&str, f32, f32); 5] = [
    ("poker", 63.5, 88.9),
    ("bridge", 57.15, 88.9),
    ("uno", 56.0, 87.0),
    ("mini", 44.45, 63.5),
    ("tarot", 70.0, 120.0),
];
const PAPERS: [(&str, f32, f32); 5] = [
    ("a4", 210.0, 297.0),
    ("letter", 215.9, 279.4),
    ("a3", 297.0, 420.0),
    ("a5", 148.0, 210.0),
    ("legal", 215.9, 355.6),
];

impl Size {
    pub fn of_card(text: &str) -> Result<Self> {
        Self::parse(text, "card", &CARDS, 25.0..=200.0)
    }

    pub fn of_paper(text: &str) -> Result<Self> {
        Self::parse(text, "paper", &PAPERS, 100.0..=1_200.0)
    }

    /// A name, or `WIDTHxHEIGHT` in millimetres, or with `in` after it.
    fn parse(text: &str, what: &str, named: &[(&str, f32, f32)], sides: RangeInclusive<f32>) -> Result<Self> {
        let typed = normalize(text);
        if let Some(&(_, width, height)) = named.iter().find(|(name, ..)| *name == typed) {
            return Ok(Self { width, height });
        }
        let names = || named.iter().map(|(name, ..)| *name);
        let lower = text.trim().to_lowercase();
        let (unit, in_mm) = if lower.ends_with("in") { ("in", 25.4) } else { ("mm", 1.0) };
        let side = |text: &str| {
            Some(text.trim().trim_end_matches(unit).trim().replace(',', ".").parse::<f32>().ok()? * in_mm)
        };
        let Some((Some(width), Some(height))) =
            lower.split_once(['x', '×']).map(|(one, other)| (side(one), side(other)))
        else {
            let (_, width, height) = named[0];
            return Err(Problem::syntax(format!("there is no {what} size `{text}`"))
                .suggest(text, names())
                .help(format!("give {}, or millimetres as in {width}x{height}", listed(names(), "or"))));
        };
        if !sides.contains(&width) || !sides.contains(&height) {
            let (least, most) = sides.into_inner();
            return Err(Problem::syntax(format!(
                "each side of the {what} must be {least} to {most} mm, not `{text}`"
            )));
        }
        // Upright, so that there is one way to turn a sheet or a card over.
        Ok(Self { width: width.min(height), height: width.max(height) })
    }

    /// `A4 paper`, or its millimetres if it has no name.
    pub fn as_paper(self) -> String {
        match PAPERS.iter().find(|&&(_, width, height)| self == Self { width, height }) {
            Some((name, ..)) => format!("{} paper", capitalized(name)),
            None => format!("paper of {self}"),
        }
    }

    pub fn turned(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// With a margin on each of its four sides.
    pub fn grown(self, margin: f32) -> Self {
        Self { width: self.width + 2.0 * margin, height: self.height + 2.0 * margin }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, height] = [self.width, self.height].map(|side| (side * 100.0).round() / 100.0);
        write!(out, "{width} × {height} mm")
    }
}
