//! `sim --csv`: a row for each game.

use crate::files::output_kind::{Kinship, OutputKind, SOURCE_ENDINGS};
use crate::lab::GameRow;
use crate::text::{Fallible, Problem, as_text_cell};

pub const CSV: OutputKind =
    OutputKind { noun: "a CSV from wildcraft", recognise, barred_endings: SOURCE_ENDINGS };

const HEADER: &str =
    "deck,game,seed,rounds,turns,points,winner,winner_seat,turns_lost,lead_changes,largest_hand,bots";
/// The columns between the deck and the bots.
const FIGURES: usize = 10;

/// A column, a formula or a row of notes that somebody has added makes the file theirs.
fn recognise(text: &str) -> Kinship {
    let is_figure = |cell: &str| cell.is_empty() || cell.parse::<i128>().is_ok();
    let is_game =
        |row: csv::StringRecord| !row[1].is_empty() && row.iter().skip(1).take(FIGURES).all(is_figure);
    let mut rows = csv::Reader::from_reader(text.as_bytes()).into_records();
    // Release 1 had no column for the bots.
    let is_header = |line: &str| line == HEADER || HEADER.strip_suffix(",bots") == Some(line);
    Kinship::own_if(text.lines().next().is_some_and(is_header) && rows.all(|row| row.is_ok_and(is_game)))
}

#[derive(serde::Serialize)]
struct DeckCell<'a> {
    deck: &'a str,
}

pub fn csv_text(deck: &str, rows: &[GameRow], with_header: bool) -> Fallible<String> {
    let deck = &as_text_cell(deck);
    let mut writer = csv::WriterBuilder::new().has_headers(with_header).from_writer(Vec::new());
    let unwritable = |error: &dyn std::error::Error| Problem::load(format!("cannot make the CSV: {error}"));
    rows.iter()
        .try_for_each(|row| {
            writer.serialize((DeckCell { deck }, GameRow { bots: as_text_cell(&row.bots), ..*row }))
        })
        .map_err(|error| unwritable(&error))?;
    Ok(String::from_utf8_lossy(&writer.into_inner().map_err(|error| unwritable(&error))?).into_owned())
}
