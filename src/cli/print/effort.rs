//! What the patterns, filters and images of a drawing would take to draw. Their sizes are known only once
//! `usvg` has read them, and a browser looks after itself.

use resvg::usvg::filter::{Filter, Kind};
use resvg::usvg::{Group, ImageKind, Node, NonZeroRect, Paint, Transform};

/// The area of a user's SVG, in its own pixels. Work is counted in these.
const PICTURE: f32 = 512.0 * 512.0;
pub const MAX_EFFORT: f32 = 2_000.0;
/// A tile or a filter's region is held in memory whole.
const MAX_AREA: f32 = 64.0;

fn stretch(transform: Transform) -> f32 {
    let (x, y) = transform.get_scale();
    x.max(y)
}

fn area(rect: NonZeroRect, scale: f32) -> f32 {
    rect.width() * rect.height() * scale * scale / PICTURE
}

/// Adds to `spent`, and stops once that is too much.
pub fn add_effort(group: &Group, scale: f32, spent: &mut f32) {
    let scale = scale * stretch(group.transform());
    *spent += 0.01 + group.filters().iter().map(|filter| of_filter(filter, scale)).sum::<f32>();
    group.mask().into_iter().for_each(|mask| add_effort(mask.root(), scale, spent));
    for node in group.children() {
        if *spent > MAX_EFFORT {
            return;
        }
        match node {
            Node::Group(inner) => add_effort(inner, scale, spent),
            Node::Text(text) => add_effort(text.flattened(), scale, spent),
            Node::Image(image) => match image.kind() {
                ImageKind::SVG(tree) => add_effort(tree.root(), 1.0, spent),
                _ => *spent += image.size().width() * image.size().height() / PICTURE,
            },
            Node::Path(path) => {
                for paint in
                    path.fill().map(|it| it.paint()).into_iter().chain(path.stroke().map(|it| it.paint()))
                {
                    let Paint::Pattern(pattern) = paint else { continue };
                    let scale = scale * stretch(pattern.transform());
                    let tile = area(pattern.rect(), scale);
                    *spent += if tile < MAX_AREA {
                        tile + 0.01 * pattern.root().children().len() as f32
                    } else {
                        f32::INFINITY
                    };
                    add_effort(pattern.root(), scale, spent);
                }
            }
        }
    }
}

fn of_filter(filter: &Filter, scale: f32) -> f32 {
    let passes = |kind: &Kind| match kind {
        Kind::Morphology(it) => (1.0 + it.radius_x().get() * scale) * (1.0 + it.radius_y().get() * scale),
        Kind::ConvolveMatrix(it) => it.matrix().data().len() as f32,
        Kind::Turbulence(it) => 4.0 * it.num_octaves() as f32,
        _ => 1.0,
    };
    area(filter.rect(), scale).min(MAX_AREA)
        * filter.primitives().iter().map(|it| passes(it.kind())).sum::<f32>()
}
