//! Cards in rows on a page, with their cut marks, and their backs on the next.

use super::page::{FAINT, INK, TextStyle, first_line};
use super::{Image, Layout, Page, Placed, Size};
use crate::deck::Rulebook;
use crate::language::tr;
use crate::picture::{FontWeight, Fonts};
use crate::text::{Problem, Result};

/// No card comes nearer to the paper's edge. Nine poker cards leave 6.35 mm on Letter.
const MARGIN: f32 = 6.0;
/// A cut mark starts this far from the cards, and ends this far.
const MARK: (f32, f32) = (0.5, 4.5);
/// As a share of a card's width. It is less than a card's plain border, since neighbours overlap by it.
const BACK_BLEED: f32 = 0.024;
const CAPTION: TextStyle = TextStyle { weight: FontWeight::Regular, size: 2.4, color: FAINT };
/// From the cards to the caption's baseline, and the margin that this needs.
const CAPTION_AT: f32 = 7.6;
const CAPTION_ROOM: f32 = 12.0;

/// It is centred on the paper, so that its mirror image lies exactly behind it.
pub struct PageGrid {
    paper: Size,
    layout: Layout,
    /// What is cut out, as it lies on the page: one card, or a card and its back.
    card: Size,
    /// Of the backs, to the right and down.
    pub offset: (f32, f32),
    bleed: f32,
    columns: usize,
    rows: usize,
    is_sideways: bool,
}

impl PageGrid {
    /// The cards lie sideways if more of them fit that way.
    pub fn new(paper: Size, card: Size, bleed: f32, layout: Layout) -> Result<Self> {
        let (card, bleed) = match layout {
            Layout::Folded => (Size { width: 2.0 * card.width, ..card }, 0.0),
            _ => (card, bleed),
        };
        let lying = |card: Size, is_sideways| {
            let (room, cell) = (paper.grown(-MARGIN), card.grown(bleed));
            let (columns, rows) = ((room.width / cell.width) as usize, (room.height / cell.height) as usize);
            Self { paper, layout, card, offset: (0.0, 0.0), bleed, columns, rows, is_sideways }
        };
        let (upright, sideways) = (lying(card, false), lying(card.turned(), true));
        let grid = if sideways.per_page() > upright.per_page() { sideways } else { upright };
        if grid.per_page() == 0 {
            return Err(Problem::syntax(format!(
                "a card of {} does not fit on {}",
                card.grown(bleed),
                paper.as_paper()
            )));
        }
        Ok(grid)
    }

    pub fn per_page(&self) -> usize {
        self.columns * self.rows
    }

    /// The backs always have some, so that a printer that shifts them a little leaves no white edge
    /// by which to know a card.
    pub fn bleed_of_backs(&self) -> f32 {
        let least = if self.layout == Layout::Duplex {
            self.card.width.min(self.card.height) * BACK_BLEED
        } else {
            0.0
        };
        self.bleed.max(least)
    }

    /// With `backs`, every second page is the reverse of the one before, turned about its long edge.
    pub fn pages(&self, cards: &[[Image; 2]], backs: bool, rules: &Rulebook, fonts: &Fonts) -> Vec<Page> {
        let mut card = if self.is_sideways { self.card.turned() } else { self.card };
        card.width /= if self.layout == Layout::Folded { 2.0 } else { 1.0 };
        let mut pieces = cards.to_vec();
        if self.layout.is_for_blanks() && backs {
            // A second face is one more sticker.
            let second_faces = cards.iter().filter(|[_, back]| matches!(back, Image::Face(_)));
            pieces.extend(second_faces.map(|&[front, back]| [back, front]));
        }
        let sheets = pieces.chunks(self.per_page());
        let count = sheets.len();
        let mut pages = Vec::new();
        for (number, pieces) in (1..).zip(sheets) {
            let mut front = self.page(pieces, false);
            let sheet = tr!(rules.language(), "sheet {number} of {count}", number, count);
            let note =
                format!("{sheet}  ·  {}", tr!(rules.language(), "at 100% a card is {size}", size = card));
            self.caption(&mut front, &rules.title(), &note, fonts);
            pages.push(front);
            if backs && self.layout == Layout::Duplex {
                pages.push(self.page(pieces, true));
            }
        }
        pages
    }

    fn margins(&self) -> (f32, f32) {
        let cell = self.card.grown(self.bleed);
        let (width, height) = (cell.width * self.columns as f32, cell.height * self.rows as f32);
        ((self.paper.width - width) / 2.0, (self.paper.height - height) / 2.0)
    }

    fn centre(&self, place: usize, is_back: bool) -> (f32, f32) {
        let ((left, top), cell) = (self.margins(), self.card.grown(self.bleed));
        let x = left + cell.width * ((place % self.columns) as f32 + 0.5);
        let y = top + cell.height * ((place / self.columns) as f32 + 0.5);
        if is_back { (self.paper.width - x + self.offset.0, y + self.offset.1) } else { (x, y) }
    }

    fn page(&self, pieces: &[[Image; 2]], is_back: bool) -> Page {
        let mut page = Page::new(self.paper);
        // The two sides of a sideways card have their tops at the same end of it.
        let turn = match (self.is_sideways, is_back) {
            (false, _) => 0.0,
            (true, false) => -90.0,
            (true, true) => 90.0,
        };
        let bleed = if is_back { self.bleed_of_backs() } else { self.bleed };
        for (place, piece) in pieces.iter().enumerate() {
            let (image, centre) = (piece[usize::from(is_back)], self.centre(place, is_back));
            let placed = Placed { image, centre, turn, scale: 1.0, bleed };
            match self.layout {
                Layout::Folded => page.cards.extend(self.side_by_side(placed, piece[1])),
                _ => page.cards.push(placed),
            }
            // Scissors need a line to follow. A bleed is for those who want no trace of one.
            if bleed == 0.0 {
                page.frame(centre, self.card);
            }
        }
        let centres: Vec<_> = (0..pieces.len()).map(|place| self.centre(place, is_back)).collect();
        self.mark_cuts(&mut page, &centres, bleed);
        page
    }

    /// The back is to the left of the front, so that both are upright once they are folded.
    fn side_by_side(&self, front: Placed, back: Image) -> [Placed; 2] {
        let (across, down) =
            if self.is_sideways { (0.0, -self.card.height / 4.0) } else { (self.card.width / 4.0, 0.0) };
        let (x, y) = front.centre;
        [
            Placed { image: back, centre: (x - across, y - down), ..front },
            Placed { centre: (x + across, y + down), ..front },
        ]
    }

    /// The marks stand outside the box around all the cards, so none crosses one.
    fn mark_cuts(&self, page: &mut Page, centres: &[(f32, f32)], bleed: f32) {
        let cuts = |of: fn(&(f32, f32)) -> f32, side: f32| {
            let edges = centres.iter().flat_map(|card| [of(card) - side / 2.0, of(card) + side / 2.0]);
            let mut cuts: Vec<f32> = edges.collect();
            cuts.sort_by(f32::total_cmp);
            cuts.dedup_by(|one, other| (*one - *other).abs() < 0.01);
            cuts
        };
        let (xs, ys) = (cuts(|card| card.0, self.card.width), cuts(|card| card.1, self.card.height));
        let beyond = |cuts: &[f32]| {
            let (first, last) = (cuts[0] - bleed, cuts[cuts.len() - 1] + bleed);
            [(first - MARK.0, first - MARK.1), (last + MARK.0, last + MARK.1)]
        };
        for (start, end) in beyond(&ys) {
            xs.iter().for_each(|&x| page.line((x, start), (x, end), INK, 0.15));
        }
        for (start, end) in beyond(&xs) {
            ys.iter().for_each(|&y| page.line((start, y), (end, y), INK, 0.15));
        }
    }

    /// Under the cards, or else beside them, if a printer can reach there.
    fn caption(&self, page: &mut Page, title: &str, note: &str, fonts: &Fonts) {
        let (left, top) = self.margins();
        let text = format!("{}  ·  {note}", first_line(fonts, title, CAPTION, 60.0));
        if top >= CAPTION_ROOM {
            page.text(fonts, &text, (left, self.paper.height - top + CAPTION_AT), CAPTION);
        } else if left >= CAPTION_ROOM {
            page.body += r#"<g transform="rotate(-90)">"#;
            page.text(fonts, &text, (top - self.paper.height, self.paper.width - left + CAPTION_AT), CAPTION);
            page.body += "</g>";
        }
    }
}
