//! Paragraphs and tables for a terminal.

use comfy_table::{CellAlignment, Table, presets};

const LINE_WIDTH: usize = 96;

pub fn wrap(text: &str, indent: usize) -> String {
    let margin = " ".repeat(indent);
    textwrap::fill(
        text.trim(),
        textwrap::Options::new(LINE_WIDTH).initial_indent(&margin).subsequent_indent(&margin),
    )
}

/// Columns with no rules between them. The first `words` are set to the left, the rest to the right.
pub fn table(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>, words: usize) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).add_rows(rows);
    if !header.is_empty() {
        table.set_header(header);
    }
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        column.set_cell_alignment(if index < words { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}
