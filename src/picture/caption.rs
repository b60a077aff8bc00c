//! The plate at the foot of a card, with its name and its text in the largest type that fits.

use super::canvas::{Area, Canvas, Paint};
use super::{FontWeight, Fonts};
use crate::deck::Shade;

const PADDING: f32 = 7.0;
const LINE_HEIGHT: f32 = 1.22;
const GREATEST_HEIGHT: f32 = 132.0;
const USUAL_HEIGHT: f32 = 88.0;
/// Far more than can fit; it only bounds the layout work.
const MAX_LETTERS: usize = 1_500;

struct Block {
    lines: Vec<String>,
    weight: FontWeight,
    size: f32,
    is_cut_short: bool,
}

impl Block {
    /// Uses the first font size at which the text fits that size's height limit, or else truncates it.
    fn fitted(fonts: &Fonts, text: &str, weight: FontWeight, width: f32, tries: &[(f32, f32)]) -> Self {
        let text: String = text.chars().filter(|&letter| letter != '`').take(MAX_LETTERS).collect();
        let mut block = Self { lines: Vec::new(), weight, size: 0.0, is_cut_short: false };
        let mut most_lines = 0;
        for &(size, height) in tries {
            (block.size, block.lines) = (size, fonts.wrap(&text, weight, size, width));
            most_lines = (height / (size * LINE_HEIGHT)) as usize;
            if block.lines.len() <= most_lines {
                block.balance(fonts, &text, width);
                return block;
            }
        }
        block.lines.truncate(most_lines);
        if let Some(last) = block.lines.last_mut() {
            while fonts.width(&format!("{last}…"), weight, block.size) > width && last.pop().is_some() {}
            last.push('…');
        }
        Self { is_cut_short: true, ..block }
    }

    /// Narrows the lines while that adds none and breaks no word, so that the last is not one word alone.
    fn balance(&mut self, fonts: &Fonts, text: &str, width: f32) {
        let words = |lines: &[String]| lines.iter().flat_map(|line| line.split(' ')).count();
        for share in [0.92, 0.84, 0.76, 0.68, 0.6] {
            let lines = fonts.wrap(text, self.weight, self.size, width * share);
            if lines.len() == self.lines.len() && words(&lines) == words(&self.lines) {
                self.lines = lines;
            }
        }
    }

    fn height(&self) -> f32 {
        self.lines.len() as f32 * self.size * LINE_HEIGHT
    }

    fn draw(&self, canvas: &mut Canvas<'_>, x: f32, top: f32, shade: Shade) {
        canvas.is_cut_short |= self.is_cut_short;
        for (index, line) in self.lines.iter().enumerate() {
            let y = top + (index as f32 + 0.5) * self.size * LINE_HEIGHT;
            canvas.text(line, (x, y), self.weight, self.size, Paint::plain(shade));
        }
    }
}

pub struct Caption {
    name: Block,
    text: Block,
    pub area: Area,
}

impl Caption {
    /// It has the width and the bottom of `room`. `None` if there is nothing to say.
    pub fn of(fonts: &Fonts, name: &str, text: &str, room: Area) -> Option<Self> {
        let width = room.width - 2.0 * PADDING;
        let sizes = [(22.0, 28.0), (20.0, 28.0), (18.0, 28.0), (16.0, 40.0), (13.0, 40.0), (10.0, 40.0)];
        let name = Block::fitted(fonts, name, FontWeight::Bold, width, &sizes);
        let [usual, most] = [USUAL_HEIGHT, GREATEST_HEIGHT].map(|all| all - name.height() - 2.0 * PADDING);
        let sizes = [
            (14.0, usual),
            (13.0, usual),
            (12.0, most),
            (11.0, most),
            (10.0, most),
            (9.0, most),
            (8.0, most),
        ];
        let text = Block::fitted(fonts, text, FontWeight::Regular, width, &sizes);
        let height = name.height() + text.height() + 2.0 * PADDING;
        let area = Area { top: room.bottom() - height, height, ..room };
        (name.lines.len() + text.lines.len() > 0).then_some(Self { name, text, area })
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>, plate: Paint) {
        canvas.rounded(self.area, 10.0, plate);
        let shade = if plate.fill.for_text() == Shade::WHITE { Shade::WHITE } else { Shade::INK };
        let (x, top) = (self.area.centre().0, self.area.top + PADDING);
        self.name.draw(canvas, x, top, shade);
        self.text.draw(canvas, x, top + self.name.height(), shade);
    }
}
