//! The pips of a playing card, in their customary places.

use super::canvas::{Area, Canvas, Paint};
use super::shapes;
use crate::deck::{ColorLook, ColorShape};

/// For each number from 2, how far down the pips lie: in the two side columns, and in the middle.
const LAYOUTS: [(&[f32], &[f32]); 9] = [
    (&[], &[0.0, 1.0]),
    (&[], &[0.0, 0.5, 1.0]),
    (&[0.0, 1.0], &[]),
    (&[0.0, 1.0], &[0.5]),
    (&[0.0, 0.5, 1.0], &[]),
    (&[0.0, 0.5, 1.0], &[0.25]),
    (&[0.0, 0.5, 1.0], &[0.25, 0.75]),
    (&[0.0, 0.333, 0.667, 1.0], &[0.5]),
    (&[0.0, 0.333, 0.667, 1.0], &[0.167, 0.833]),
];

/// The pips of a number, as shares of a width and a height; `None` if the suit or the number has none.
pub fn places(suit: ColorLook, number: i64) -> Option<Vec<(f32, f32)>> {
    let is_french =
        matches!(suit.shape, ColorShape::Club | ColorShape::Diamond | ColorShape::Heart | ColorShape::Spade);
    let (sides, middle) = LAYOUTS.get(usize::try_from(number - 2).ok()?).filter(|_| is_french)?;
    let at_sides = sides.iter().flat_map(|&down| [(0.0, down), (1.0, down)]);
    Some(at_sides.chain(middle.iter().map(|&down| (0.5, down))).collect())
}

pub fn draw(canvas: &mut Canvas<'_>, suit: ColorLook, places: &[(f32, f32)], area: Area, paint: Paint) {
    let radius = (area.height / 11.5).min(if places.len() > 8 { 20.0 } else { 23.0 });
    for &(across, down) in places {
        let centre = area.inset(radius).at(across, down);
        let turn = if down > 0.5 { 180.0 } else { 0.0 };
        canvas.turned(turn, centre, |canvas| shapes::shape(canvas, suit.shape, centre, radius, paint));
    }
}
