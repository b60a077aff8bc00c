//! Pixel art as a few paths, with an outline like a sticker's so that it shows on any shade.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::canvas::{Area, Canvas, Paint};
use crate::deck::{Pixel, PixelGrid, Shade};

/// As large as fits in the area, and in its middle. `own` is the card's shade. Gives the area that it took.
pub fn draw(canvas: &mut Canvas<'_>, grid: &PixelGrid, own: Shade, area: Area) -> Area {
    let mut shades = Vec::new();
    let mut layer_of = BTreeMap::new();
    for (y, row) in (0..).zip(&grid.rows) {
        for (x, pixel) in (0..).zip(row).filter_map(|(x, pixel)| Some((x, (*pixel)?))) {
            let shade = match pixel {
                Pixel::Fixed(shade) => shade,
                Pixel::OfCard { is_darker: true } => own.darker(),
                Pixel::OfCard { is_darker: false } => own,
            };
            if !shades.contains(&shade) {
                shades.push(shade);
            }
            layer_of.extend(shades.iter().position(|&known| known == shade).map(|layer| ((x, y), layer)));
        }
    }
    let (columns, rows) = (grid.rows[0].len() as f32, grid.rows.len() as f32);
    let line = area.width.min(area.height) / 42.0 + 0.6;
    let placed = area.inset(2.0 * line).fitting(columns / rows);
    let (origin, scale) = ((placed.left, placed.top), placed.width / columns);
    // Each layer lies under all the later ones too, so no background shows between two shades.
    let from =
        |layer: usize| traced(|cell| layer_of.get(&cell).is_some_and(|&own| own >= layer), layer_of.keys());
    let whole = from(0);
    canvas.path(&whole, origin, scale, Paint::edged(Shade::WHITE, Shade::WHITE, 2.0 * line));
    canvas.path(&whole, origin, scale, Paint::edged(shades[0], Shade::INK, line));
    for (layer, &shade) in shades.iter().enumerate().skip(1) {
        canvas.path(&from(layer), origin, scale, Paint::plain(shade));
    }
    placed
}

type Cell = (i32, i32);

/// Path data for the borders of those cells that are filled, clockwise around them.
fn traced<'a>(is_filled: impl Fn(Cell) -> bool, cells: impl Iterator<Item = &'a Cell>) -> String {
    let mut edges: BTreeMap<Cell, Vec<Cell>> = BTreeMap::new();
    for &(x, y) in cells.filter(|&&cell| is_filled(cell)) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        for (side, beyond) in [(x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)].into_iter().enumerate() {
            if !is_filled(beyond) {
                edges.entry(corners[side]).or_default().push(corners[(side + 1) % 4]);
            }
        }
    }
    let mut path = String::new();
    for start in edges.keys().copied().collect::<Vec<_>>() {
        let mut points = vec![start];
        while let Some(next) = edges.get_mut(&points[points.len() - 1]).and_then(Vec::pop) {
            let goes_straight =
                matches!(points[..], [.., before, _] if before.0 == next.0 || before.1 == next.1);
            if goes_straight {
                points.pop();
            }
            points.push(next);
        }
        if points.len() > 1 {
            _ = write!(path, "M{} {}", start.0, start.1);
            for step in points.windows(2) {
                let (x, y) = step[1];
                _ = if step[0].0 == x { write!(path, "V{y}") } else { write!(path, "H{x}") };
            }
            path.push('z');
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_are_merged_and_a_hole_runs_the_other_way() {
        let block: Vec<Cell> = (0..9).map(|cell| (cell % 3, cell / 3)).collect();
        assert_eq!(traced(|cell| block.contains(&cell), block.iter()), "M0 0H3V3H0V0z");
        let ring = |cell| block.contains(&cell) && cell != (1, 1);
        assert_eq!(traced(ring, block.iter()), "M0 0H3V3H0V0zM1 1V2H2V1H1z");
    }
}
