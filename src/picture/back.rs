//! The back of a card.

use super::canvas::{Area, Canvas, Paint};
use super::user::Picture;
use super::{Drawing, pixel_art, shapes};
use crate::deck::{Art, Rulebook, Shade};
use crate::language::tr;

const NIGHT: Shade = Shade(0x2b2a6b);
const NAME: &str = env!("CARGO_PKG_NAME");

pub fn draw(mut canvas: Canvas<'_>, rules: &Rulebook, picture: Option<&Picture>) -> Drawing {
    let label = tr!(rules.language(), "the back of a card");
    if let Some(picture) = picture {
        canvas.fill(Shade::WHITE);
        canvas.upright(picture.orientation, canvas.with_bleed().covered(picture.aspect), |canvas, stored| {
            canvas.image(&picture.data_url, stored, picture.is_pixelated);
        });
        canvas.note_letters(&picture.text);
        return canvas.finish(&label);
    }
    let (card, colors) = (canvas.card, shapes::usual_colors());
    let saves_ink = canvas.style.saves_ink;
    let (ground, line) = if saves_ink { (Shade::WHITE, NIGHT) } else { (NIGHT, Shade::WHITE) };
    // With no border at the cut, a printer that shifts the second side a little does no harm.
    canvas.fill(ground);
    let field = card.inset(32.0);
    if let Some(Art::Pixels(grid)) = &rules.looks.back {
        pixel_art::draw(&mut canvas, grid, line, field);
        return canvas.finish(&label);
    }
    for (row, column) in (0..9).flat_map(|row| (0..7).map(move |column| (row, column))) {
        let is_under_name = (row == 1 || row == 7) && (1..6).contains(&column);
        if (row + column) % 2 == 0 && !is_under_name && !saves_ink {
            let centre = field.at(column as f32 / 6.0, row as f32 / 8.0);
            let paint = Paint::plain(ground.mixed(Shade(0x8f8cff), 0.25));
            shapes::shape(&mut canvas, colors[(row + column / 2) % colors.len()].shape, centre, 13.0, paint);
        }
    }
    let (x, y) = card.centre();
    let badge = Area::around((x, y), 124.0, 124.0);
    canvas.turned(45.0, (x, y), |canvas| canvas.rounded(badge, 22.0, Paint::edged(ground, line, 4.0)));
    shapes::cluster(&mut canvas, &colors, (x, y), 64.0, 0.1);
    for turn in [0.0, 180.0] {
        canvas.turned(turn, (x, y), |canvas| {
            let centre = (x, field.at(0.5, 7.0 / 8.0).1);
            canvas.heavy_text(NAME, centre, 31.0, Paint::plain(line));
        });
    }
    canvas.finish(&label)
}
