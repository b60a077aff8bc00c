//! The rules sheet, set in columns that run on from page to page.

use super::page::{FAINT, HAIRLINE, INK, TextStyle, first_line};
use super::{Image, Page, Placed, Size};
use crate::engine::Face;
use crate::language::tr;
use crate::picture::{FontWeight, Fonts, RIGHT_TO_LEFT};
use crate::sheet::{Body, Entry, Sheet};

const MARGIN: f32 = 16.0;
const GUTTER: f32 = 9.0;
const MIN_COLUMN_WIDTH: f32 = 75.0;
const PICTURE_WIDTH: f32 = 15.0;
const CELL_GAP: f32 = 3.0;
/// A table of no more rows is kept in one column.
const SHORT_TABLE: usize = 20;

const TITLE: TextStyle = TextStyle { weight: FontWeight::Bold, size: 10.0, color: ACCENT };
const HEADING: TextStyle = TextStyle { weight: FontWeight::Bold, size: 4.6, color: ACCENT };
const STRONG: TextStyle = TextStyle { weight: FontWeight::Bold, ..TEXT };
const TEXT: TextStyle = TextStyle { weight: FontWeight::Regular, size: 3.3, color: INK };
const SMALL: TextStyle = TextStyle { size: 2.9, ..TEXT };
const FOOTER: TextStyle = TextStyle { size: 2.4, color: FAINT, ..TEXT };
const ACCENT: &str = "#2b2a6b";
const LEADING: f32 = 1.38;

/// A strip across a column, one line high.
#[derive(Default)]
struct PrintedLine {
    /// Left out at the top of a column.
    space_above: f32,
    height: f32,
    /// Each with its distance from the column's left edge.
    texts: Vec<(f32, String, TextStyle)>,
    /// It hangs from the row's top, beside the next rows too.
    picture: Option<Face>,
    /// The colour of a line under it.
    rule: Option<&'static str>,
    stays_with_next: bool,
}

/// `card` is the size that the cards are drawn at.
pub fn rules_pages(sheet: &Sheet, paper: Size, card: Size, fonts: &Fonts) -> Vec<Page> {
    let full_width = paper.width - 2.0 * MARGIN;
    let columns = (((full_width + GUTTER) / (MIN_COLUMN_WIDTH + GUTTER)) as usize).max(1);
    let width = (full_width + GUTTER) / columns as f32 - GUTTER;
    let scale = PICTURE_WIDTH / card.width;
    let picture = Size { width: PICTURE_WIDTH, height: card.height * scale };
    let mut setter = Typesetter { fonts, width, picture, rows: Vec::new() };
    sheet.description.iter().for_each(|paragraph| setter.paragraph(paragraph, 0.0, TEXT, 1.8));
    for section in &sheet.sections {
        setter.heading(&section.heading);
        match &section.body {
            Body::List(items) => items.iter().for_each(|item| setter.item(item)),
            Body::Entries(entries) => entries.iter().for_each(|entry| setter.entry(entry)),
            Body::Table { header, rows } => setter.table(header, rows),
        }
    }

    let title_room = TITLE.size * 1.6;
    let top_of = |column: usize| if column < columns { MARGIN + title_room } else { MARGIN };
    let mut pages = vec![Page::new(paper)];
    let fitted =
        (full_width / fonts.width(&sheet.title, TITLE.weight, 1.0) - 1.0).clamp(HEADING.size, TITLE.size);
    let style = TextStyle { size: fitted, ..TITLE };
    pages[0].text(
        fonts,
        &first_line(fonts, &sheet.title, style, full_width),
        (MARGIN, MARGIN + TITLE.size * 0.8),
        style,
    );
    for (row, column, top) in flow(&setter.rows, top_of, paper.height - MARGIN - 2.0) {
        pages.resize_with(column / columns + 1, || Page::new(paper));
        let left = MARGIN + (column % columns) as f32 * (width + GUTTER);
        setter.draw(row, &mut pages[column / columns], (left, top), scale);
    }
    let (count, name) = (pages.len(), first_line(fonts, &sheet.title, FOOTER, 50.0));
    for (number, page) in (1..).zip(&mut pages) {
        page.text(
            fonts,
            &format!("{name}  ·  {}", tr!(sheet.language, "rules, page {number} of {count}", number, count)),
            (MARGIN, paper.height - 11.0),
            FOOTER,
        );
    }
    pages
}

/// Each row with its column, counted through all pages, and its top.
fn flow(rows: &[PrintedLine], top_of: impl Fn(usize) -> f32, bottom: f32) -> Vec<(&PrintedLine, usize, f32)> {
    let mut placed = Vec::new();
    let (mut column, mut y) = (0, top_of(0));
    for group in rows.split_inclusive(|row| !row.stays_with_next) {
        let whole: f32 = group.iter().map(|row| row.space_above + row.height).sum();
        for (index, row) in group.iter().enumerate() {
            // A group that is higher than a column is broken wherever that ends.
            let needed = if index == 0 { whole } else { row.space_above + row.height };
            if y > top_of(column) && y + needed > bottom {
                column += 1;
                y = top_of(column);
            }
            if y > top_of(column) {
                y += row.space_above;
            }
            placed.push((row, column, y));
            y += row.height;
        }
    }
    placed
}

/// Breaks text into the rows of a column.
struct Typesetter<'a> {
    fonts: &'a Fonts,
    width: f32,
    picture: Size,
    rows: Vec<PrintedLine>,
}

impl Typesetter<'_> {
    /// With no widow or orphan lines.
    fn paragraph(&mut self, text: &str, indent: f32, style: TextStyle, space_above: f32) {
        let lines = self.fonts.wrap(text, style.weight, style.size, self.width - indent);
        let (count, fonts, width) = (lines.len(), self.fonts, self.width);
        let left_of = |line: &str| match line.starts_with(RIGHT_TO_LEFT) {
            true => width - fonts.width(line, style.weight, style.size),
            false => indent,
        };
        self.rows.extend(lines.into_iter().enumerate().map(|(index, line)| PrintedLine {
            space_above: if index == 0 { space_above } else { 0.0 },
            height: style.size * LEADING,
            texts: vec![(left_of(&line), line, style)],
            stays_with_next: index + 1 < count && (index == 0 || index + 2 == count),
            ..PrintedLine::default()
        }));
    }

    /// Keeps the rows from `first` on in one column, with a last one that is still to come.
    fn keep_together(&mut self, first: usize) {
        self.rows[first..].iter_mut().for_each(|row| row.stays_with_next = true);
    }

    fn heading(&mut self, text: &str) {
        let first = self.rows.len();
        self.paragraph(text, 0.0, HEADING, 5.5);
        self.rows.push(PrintedLine { height: 0.3, rule: Some(ACCENT), ..PrintedLine::default() });
        self.keep_together(first);
    }

    fn item(&mut self, text: &str) {
        let first = self.rows.len();
        self.paragraph(text, 3.6, TEXT, 1.5);
        if let Some(row) = self.rows.get_mut(first) {
            row.texts.insert(0, (0.0, "•".to_owned(), TextStyle { color: ACCENT, ..STRONG }));
        }
    }

    fn entry(&mut self, entry: &Entry) {
        let first = self.rows.len();
        let indent = if entry.face.is_some() { PICTURE_WIDTH + CELL_GAP } else { 0.0 };
        self.rows.push(PrintedLine { space_above: 2.8, picture: entry.face, ..PrintedLine::default() });
        self.paragraph(&entry.title, indent, STRONG, 0.0);
        self.keep_together(first);
        for (index, paragraph) in entry.paragraphs.iter().enumerate() {
            self.paragraph(paragraph, indent, TEXT, if index == 0 { 0.0 } else { 1.0 });
        }
        // The rows beside the picture stay with it, and what follows starts under it.
        let mut left = if entry.face.is_some() { self.picture.height } else { 0.0 };
        for row in &mut self.rows[first + 1..] {
            left -= row.space_above + row.height;
            row.stays_with_next |= left > 0.0;
        }
        if left > 0.0 {
            self.rows.push(PrintedLine { height: left, ..PrintedLine::default() });
        }
    }

    fn table(&mut self, header: &[String], rows: &[Vec<String>]) {
        let widest = |column: usize| {
            let cells = rows.iter().filter_map(|row| row.get(column)).chain([&header[column]]);
            cells.map(|cell| self.fonts.width(cell, FontWeight::Bold, SMALL.size)).fold(0.0, f32::max)
                + CELL_GAP
        };
        let widths = shared_out((0..header.len()).map(widest).collect(), self.width + CELL_GAP);
        let first = self.rows.len();
        self.table_row(header, &widths, TextStyle { weight: FontWeight::Bold, ..SMALL });
        self.keep_together(first);
        for row in rows {
            if rows.len() <= SHORT_TABLE {
                self.keep_together(first);
            }
            self.table_row(row, &widths, SMALL);
        }
    }

    fn table_row(&mut self, cells: &[String], widths: &[f32], style: TextStyle) {
        let first = self.rows.len();
        let mut left = 0.0;
        for (cell, width) in cells.iter().zip(widths) {
            for (place, line) in
                (first..).zip(self.fonts.wrap(cell, style.weight, style.size, width - CELL_GAP))
            {
                if place == self.rows.len() {
                    let space_above = if place == first { 0.7 } else { 0.0 };
                    self.rows.push(PrintedLine {
                        space_above,
                        height: style.size * LEADING,
                        ..PrintedLine::default()
                    });
                }
                self.rows[place].texts.push((left, line, style));
            }
            left += width;
        }
        self.keep_together(first);
        self.rows.push(PrintedLine { height: 0.6, rule: Some(HAIRLINE), ..PrintedLine::default() });
    }

    fn draw(&self, row: &PrintedLine, page: &mut Page, (left, top): (f32, f32), scale: f32) {
        for (indent, text, style) in &row.texts {
            page.text(self.fonts, text, (left + indent, top + style.size), *style);
        }
        if let Some(color) = row.rule {
            page.line((left, top + row.height), (left + self.width, top + row.height), color, 0.2);
        }
        if let Some(face) = row.picture {
            let centre = (left + self.picture.width / 2.0, top + self.picture.height / 2.0);
            page.cards.push(Placed { image: Image::Face(face), centre, turn: 0.0, scale, bleed: 0.0 });
            page.frame(centre, self.picture);
        }
    }
}

/// Widths that add up to `room`. A narrow column gets what it wants, and the wide ones share the rest.
fn shared_out(mut widths: Vec<f32>, mut room: f32) -> Vec<f32> {
    let mut order: Vec<usize> = (0..widths.len()).collect();
    order.sort_by(|&one, &other| widths[one].total_cmp(&widths[other]));
    for (done, &column) in order.iter().enumerate() {
        widths[column] = widths[column].min(room / (order.len() - done) as f32);
        room -= widths[column];
    }
    widths.iter().map(|width| width + room / order.len() as f32).collect()
}
