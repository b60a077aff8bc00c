//! A card for each player, with the turn and the special cards in short.

use super::canvas::{Canvas, Paint};
use super::theme::BORDER;
use super::{Drawing, FontWeight};
use crate::deck::{Rulebook, Shade};
use crate::sheet::reference;

const LINE_HEIGHT: f32 = 1.2;
/// The least is under six points on a poker card.
const SIZES: [f32; 7] = [14.0, 13.0, 12.0, 11.0, 10.0, 9.0, 8.0];
const ACCENT: Shade = Shade(0x2b2a6b);
/// Far more than can fit; it only bounds the layout work.
const MAX_LETTERS: usize = 1_500;

/// A line, with its weight and the room above it, as a share of its size.
type Line = (String, FontWeight, f32);

pub fn draw(mut canvas: Canvas<'_>, rules: &Rulebook) -> Drawing {
    let (frame, title) = (canvas.card.inset(BORDER + 2.0), rules.title());
    canvas.fill(Shade::WHITE);
    canvas.rounded(frame, 12.0, Paint::edged(Shade::WHITE, ACCENT, 2.0));
    let (room, entries) = (frame.inset(8.0), reference(rules));
    let size = canvas.size_to_fit(&title, 20.0, room.width);
    canvas.text(&title, (room.centre().0, room.top + 11.0), FontWeight::Bold, size, Paint::plain(ACCENT));
    let (mut top, fonts) = (room.top + 24.0, canvas.fonts);
    let lines_at = |size: f32| -> Vec<Line> {
        let lines = |text: &str, weight| {
            fonts.wrap(&text.chars().take(MAX_LETTERS).collect::<String>(), weight, size, room.width)
        };
        let entry = |(title, text): &(String, String)| {
            let both = [(title, FontWeight::Bold), (text, FontWeight::Regular)].into_iter();
            let all = both
                .flat_map(|(text, weight)| lines(text, weight).into_iter().map(move |line| (line, weight)));
            all.enumerate()
                .map(|(at, (line, weight))| (line, weight, if at == 0 { 0.4 } else { 0.0 }))
                .collect::<Vec<_>>()
        };
        entries.iter().flat_map(entry).collect()
    };
    let height = |size: f32| lines_at(size).iter().map(|line| (LINE_HEIGHT + line.2) * size).sum::<f32>();
    let fitting = SIZES.into_iter().find(|&size| top + height(size) <= room.bottom());
    let size = fitting.unwrap_or(SIZES[SIZES.len() - 1]);
    canvas.is_cut_short = fitting.is_none();
    for (line, weight, above) in lines_at(size) {
        top += (LINE_HEIGHT + above) * size;
        let is_last = canvas.is_cut_short && top + 2.0 * size > room.bottom();
        let (text, shade) =
            (if is_last { "…" } else { &line }, if weight == FontWeight::Bold { ACCENT } else { Shade::INK });
        canvas.text(
            text,
            (room.centre().0, top - size * LINE_HEIGHT / 2.0),
            weight,
            size,
            Paint::plain(shade),
        );
        if is_last {
            break;
        }
    }
    canvas.finish(&title)
}
