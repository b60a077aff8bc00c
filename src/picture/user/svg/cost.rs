//! An estimate of what one element of a user's SVG takes to draw.

use std::collections::BTreeMap;

use svgtypes::{
    Length, LengthListParser, LengthUnit, PathParser, PathSegment, PointsParser, SimplePathSegment,
    SimplifyingPathParser, Transform,
};

/// The larger an arc, the more curves it is split into, so coordinates must be bounded.
const COORDINATE_BOUND: f64 = 1e9;

#[derive(Clone, Copy, Default)]
pub struct DrawCost {
    /// The length of its outline, in its own units.
    pub length: f64,
    /// The period of its dashes, if it sets one. Infinite for a solid line.
    pub dash_spacing: Option<f64>,
    /// The most that it stretches all that it holds, if it has a transform.
    pub scale: Option<f64>,
    /// It is rendered offscreen and then composited.
    pub is_layer: bool,
    /// At least as many as its outline has.
    pub corners: usize,
    /// It puts a marker on each corner of the outlines in it.
    pub marks_corners: bool,
}

impl DrawCost {
    /// `side` is the longer one of the picture.
    pub fn of(tag: &str, attributes: &BTreeMap<String, String>, side: f64) -> Self {
        let get = |name: &str| attributes.get(name).map_or("", String::as_str);
        let sum = |names: &[&str]| -> f64 {
            names.iter().filter_map(|name| get(name).parse().ok()).map(|it| in_units(it, side)).sum()
        };
        let length = match tag {
            "path" => path_length(get("d")),
            "polyline" | "polygon" => {
                let points = || PointsParser::from(get("points"));
                points().zip(points().skip(1).chain(points())).map(|(from, to)| distance(from, to)).sum()
            }
            "line" => distance((sum(&["x1"]), sum(&["y1"])), (sum(&["x2"]), sum(&["y2"]))),
            "rect" => 2.0 * sum(&["width", "height"]),
            "circle" | "ellipse" => std::f64::consts::TAU * sum(&["r", "rx", "ry"]),
            _ => 0.0,
        };
        let stretch = |it: Transform| it.a.hypot(it.b).max(it.c.hypot(it.d));
        let is_set = |name: &str, plain: &str| !["", plain].contains(&get(name));
        Self {
            length,
            dash_spacing: attributes.get("stroke-dasharray").map(|list| dash_spacing(list, side)),
            scale: attributes.get("transform").and_then(|text| text.parse().ok()).map(stretch),
            is_layer: tag == "image"
                || is_set("opacity", "1")
                || is_set("mix-blend-mode", "normal")
                || ["mask", "clip-path", "filter"].iter().any(|name| is_set(name, "none")),
            corners: (get("d").len() + get("points").len()) / 2,
            marks_corners: is_set("marker", "none") || is_set("marker-mid", "none"),
        }
    }
}

fn in_units(Length { number, unit }: Length, side: f64) -> f64 {
    let each = match unit {
        LengthUnit::None | LengthUnit::Px | LengthUnit::Pt => 1.0,
        LengthUnit::Mm => 4.0,
        LengthUnit::Em | LengthUnit::Ex | LengthUnit::Pc => 16.0,
        LengthUnit::Cm => 38.0,
        LengthUnit::In => 96.0,
        LengthUnit::Percent => side / 100.0,
    };
    number.abs() * each
}

fn dash_spacing(list: &str, side: f64) -> f64 {
    let lengths: Vec<f64> =
        LengthListParser::from(list).map_while(Result::ok).map(|it| in_units(it, side)).collect();
    let sum: f64 = lengths.iter().sum();
    if sum > 0.0 { 2.0 * sum / lengths.len() as f64 } else { f64::INFINITY }
}

fn distance(from: (f64, f64), to: (f64, f64)) -> f64 {
    (to.0 - from.0).hypot(to.1 - from.1)
}

/// The length of the control polygon, an upper bound on the length of the curves.
fn path_length(data: &str) -> f64 {
    let is_huge_arc = |segment: PathSegment| {
        matches!(segment, PathSegment::EllipticalArc { rx, ry, x, y, .. }
            if [rx, ry, x, y].iter().any(|number| number.abs() > COORDINATE_BOUND))
    };
    if PathParser::from(data).map_while(Result::ok).any(is_huge_arc) {
        return f64::INFINITY;
    }
    let (mut start, mut at, mut length) = ((0.0, 0.0), (0.0, 0.0), 0.0);
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        let points: &[(f64, f64)] = match segment {
            SimplePathSegment::MoveTo { x, y } => {
                (start, at) = ((x, y), (x, y));
                &[]
            }
            SimplePathSegment::LineTo { x, y } => &[(x, y)],
            SimplePathSegment::Quadratic { x1, y1, x, y } => &[(x1, y1), (x, y)],
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => &[(x1, y1), (x2, y2), (x, y)],
            SimplePathSegment::ClosePath => &[start],
        };
        for &point in points {
            length += distance(std::mem::replace(&mut at, point), point);
        }
        if distance((0.0, 0.0), at) > COORDINATE_BOUND {
            return f64::INFINITY;
        }
    }
    length
}
