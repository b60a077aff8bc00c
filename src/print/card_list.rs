//! A CSV with a row for each card, for programs that lay cards out from a table.

use std::collections::BTreeMap;

use super::{FileNames, Image, Piece};
use crate::deck::Rulebook;
use crate::engine::Face;
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::seal;
use crate::sheet::CardText;
use crate::text::{Problem, Result, as_text_cell};

pub const CARD_LIST: OutputKind = OutputKind {
    noun: "an unedited list of cards from wildcraft",
    recognise,
    barred_endings: SOURCE_ENDINGS,
};

const COLUMNS: [&str; 10] =
    ["name", "color", "shade", "rank", "title", "text", "rules", "points", "wild", "image"];

fn header(is_two_sided: bool) -> Vec<String> {
    let of_back = COLUMNS.iter().filter(|_| is_two_sided).map(|column| format!("back_{column}"));
    COLUMNS.map(str::to_owned).into_iter().chain(of_back).collect()
}

fn recognise(text: &str) -> FileMatch {
    FileMatch::own_if(text.starts_with(&COLUMNS.join(",")) && seal::is_intact(text))
}

/// With `is_sealed` there is a last column, whose first cell holds the seal. A comment or a row for it
/// would be read as a card.
pub fn card_list(rules: &Rulebook, pieces: &[Piece], is_sealed: bool) -> Result<String> {
    let unwritable = |error: &dyn std::error::Error| Problem::load(format!("cannot make the CSV: {error}"));
    let names = FileNames::of(rules.catalog());
    let mut known = BTreeMap::new();
    let mut row = |piece: &Piece| -> Vec<String> {
        piece
            .faces()
            .flat_map(|face| known.entry(face).or_insert_with(|| cells(rules, face, &names)).clone())
            .collect()
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let records = std::iter::once(header(rules.catalog().is_two_sided())).chain(pieces.iter().map(&mut row));
    for (mut record, last) in records.zip(["seal", seal::BLANK].into_iter().chain(std::iter::repeat(""))) {
        record.extend(is_sealed.then(|| last.to_owned()));
        writer.write_record(record).map_err(|error| unwritable(&error))?;
    }
    Ok(seal::filled(&String::from_utf8_lossy(&writer.into_inner().map_err(|error| unwritable(&error))?)))
}

fn cells(rules: &Rulebook, face: Face, names: &FileNames) -> [String; COLUMNS.len()] {
    let catalog = rules.catalog();
    let (info, CardText { name, short, full }) = (catalog.face(face), CardText::of(rules, face));
    let text = |text: &str| as_text_cell(&text.replace('\n', " "));
    [
        text(&info.name),
        text(info.color.map_or("", |color| catalog.color_name(color))),
        info.color.map(|color| rules.looks.color(color).shade.to_string()).unwrap_or_default(),
        text(catalog.rank_name(info.rank)),
        text(&name),
        text(&short),
        text(&full.join(" ")),
        info.points.to_string(),
        info.wild.to_string(),
        format!("{}.png", names.name(Image::Face(face))),
    ]
}
