//! The colours' shapes, alone, in a cluster, as pips, and strewn over a background.

use std::f32::consts::TAU;

use super::FontWeight;
use super::canvas::{Area, Canvas, Paint, Point};
use crate::deck::{ColorLook, ColorShape, Shade};

/// Each lies within about this far of its origin.
const REACH: f32 = 100.0;

fn outline(shape: ColorShape) -> &'static str {
    match shape {
        ColorShape::Heart => {
            "M0 94C-30 62-98 20-98-36C-98-98-20-108 0-48C20-108 98-98 98-36C98 20 30 62 0 94z"
        }
        ColorShape::Star => {
            "M-7-96Q0-108 7-96L33-43 94-33Q106-30 97-20L54 25 64 86Q65 98 53 93L0 65-53 93Q-65 98-64 86L-54 25-97-20Q-106-30-94-33L-33-43z"
        }
        ColorShape::Triangle => "M-10-88Q0-104 10-88L97 64Q106 82 86 82H-86Q-106 82-97 64z",
        ColorShape::Square => "M-66-82H66Q82-82 82-66V66Q82 82 66 82H-66Q-82 82-82 66V-66Q-82-82-66-82z",
        ColorShape::Flower => {
            "M-35-46A38 38 0 1 1 35-46A38 38 0 1 1 56 21A38 38 0 1 1 0 61A38 38 0 1 1-56 21A38 38 0 1 1-35-46z"
        }
        ColorShape::Drop => "M0-104C24-62 76-22 76 24A76 76 0 0 1-76 24C-76-22-24-62 0-104z",
        ColorShape::Hexagon => "M-49-85H49L98 0 49 85H-49L-98 0z",
        ColorShape::Moon => "M14-95A96 96 0 1 0 94 32A76 76 0 0 1 14-95z",
        ColorShape::Circle => "M-92 0A92 92 0 0 1 92 0A92 92 0 0 1-92 0z",
        ColorShape::Diamond => "M0-104Q34-46 80 0Q34 46 0 104Q-34 46-80 0Q-34-46 0-104z",
        ColorShape::Cross => "M-34-94H34V-34H94V34H34V94H-34V34H-94V-34H-34z",
        ColorShape::Bolt => "M-22-100H58L22-26H76L-38 104-14 18H-72z",
        ColorShape::Shield => "M0-96Q40-72 82-72C86 10 60 66 0 100C-60 66-86 10-82-72Q-40-72 0-96z",
        ColorShape::Crown => "M-96-62-46-14 0-86 46-14 96-62 78 76H-78z",
        ColorShape::Club => {
            "M-26-20A43 43 0 1 1 26-20A44 44 0 1 1 9 36Q12 76 36 98H-36Q-12 76-9 36A44 44 0 1 1-26-20z"
        }
        ColorShape::Spade => {
            "M0-102C28-62 92-30 92 20C92 68 30 80 10 40Q12 78 36 98H-36Q-12 78-10 40C-30 80-92 68-92 20C-92-30-28-62 0-102z"
        }
    }
}

pub fn shape(canvas: &mut Canvas<'_>, shape: ColorShape, centre: Point, radius: f32, paint: Paint) {
    canvas.path(outline(shape), centre, radius / REACH, paint);
}

/// A colour's shape, with a number in it if an earlier colour has the same one.
pub fn mark(canvas: &mut Canvas<'_>, color: ColorLook, centre: Point, radius: f32, paint: Paint) {
    shape(canvas, color.shape, centre, radius, paint);
    if color.repeat > 0 {
        let number = Paint::edged(paint.fill.for_text(), paint.fill, radius * 0.12);
        canvas.text(&(color.repeat + 1).to_string(), centre, FontWeight::Bold, radius * 1.2, number);
    }
}

/// The sign of a wild: all the colours in a ring. Their white `edge` is a share of a shape's radius.
pub fn cluster(canvas: &mut Canvas<'_>, colors: &[ColorLook], (x, y): Point, radius: f32, edge: f32) {
    if let [only] = colors {
        let paint = Paint::edged(only.shade, Shade::WHITE, radius * edge / 2.0);
        return shape(canvas, only.shape, (x, y), radius * 0.9, paint);
    }
    let step = TAU / colors.len() as f32;
    // The largest circles that fit side by side inside the ring.
    let half_gap = (step / 2.0).min(TAU / 4.0).sin();
    let each = radius * half_gap / (1.0 + half_gap);
    for (index, color) in colors.iter().enumerate() {
        let (across, up) = (step * index as f32).sin_cos();
        let centre = (x + across * (radius - each), y - up * (radius - each));
        shape(canvas, color.shape, centre, each * 0.94, Paint::edged(color.shade, Shade::WHITE, edge * each));
    }
}

/// Small shapes over a panel, clear of its corners and of its middle.
pub fn scatter(canvas: &mut Canvas<'_>, panel: Area, own: ColorShape, shade: Shade) {
    /// X, y, radius and rotation. Each is mirrored through the centre.
    const SPOTS: [(f32, f32, f32, f32); 5] = [
        (0.35, 0.125, 7.0, -15.0),
        (0.65, 0.14, 9.0, 20.0),
        (0.11, 0.82, 10.0, -20.0),
        (0.09, 0.94, 7.0, 15.0),
        (0.23, 0.92, 6.0, 40.0),
    ];
    let twins = SPOTS.map(|(across, down, radius, turn)| (1.0 - across, 1.0 - down, radius, turn));
    for (across, down, radius, turn) in SPOTS.into_iter().chain(twins) {
        let centre = panel.at(across, down);
        canvas.turned(turn, centre, |canvas| shape(canvas, own, centre, radius, Paint::plain(shade)));
    }
}

/// Four colours for the back, and for the wilds of a deck that has too few.
pub fn usual_colors() -> Vec<ColorLook> {
    let shapes = [ColorShape::Heart, ColorShape::Star, ColorShape::Triangle, ColorShape::Square];
    let look = |(shade, shape)| ColorLook { shade, shape, repeat: 0, is_suit: false };
    Shade::all_named().zip(shapes).map(look).collect()
}

/// A colour's shape by itself, as a square SVG with no background.
pub fn color_mark(look: ColorLook) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-124 -124 248 248\"><path d=\"{}\" fill=\"{}\" \
        stroke=\"#fff\" stroke-width=\"28\" stroke-linejoin=\"round\" paint-order=\"stroke\"/></svg>",
        outline(look.shape),
        look.shade
    )
}

/// For each number from 2, how far down the pips lie: in the two side columns, and in the middle.
const PIP_LAYOUTS: [(&[f32], &[f32]); 9] = [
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
pub fn pip_places(suit: ColorLook, number: i64) -> Option<Vec<(f32, f32)>> {
    let is_french =
        matches!(suit.shape, ColorShape::Club | ColorShape::Diamond | ColorShape::Heart | ColorShape::Spade);
    let (sides, middle) = PIP_LAYOUTS.get(usize::try_from(number - 2).ok()?).filter(|_| is_french)?;
    let at_sides = sides.iter().flat_map(|&down| [(0.0, down), (1.0, down)]);
    Some(at_sides.chain(middle.iter().map(|&down| (0.5, down))).collect())
}

pub fn pips(canvas: &mut Canvas<'_>, suit: ColorLook, places: &[(f32, f32)], area: Area, paint: Paint) {
    let radius = (area.height / 11.5).min(if places.len() > 8 { 20.0 } else { 23.0 });
    for &(across, down) in places {
        let centre = area.inset(radius).at(across, down);
        let turn = if down > 0.5 { 180.0 } else { 0.0 };
        canvas.turned(turn, centre, |canvas| shape(canvas, suit.shape, centre, radius, paint));
    }
}
