//! A CSV with a row for each card, for programs that lay cards out from a table, and for `cards_from`.

use std::collections::{BTreeMap, BTreeSet};

use super::{FileNames, Image, Piece};
use crate::deck::Rulebook;
use crate::engine::Face;
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::seal;
use crate::sheet::CardText;
use crate::text::{Problem, Result, as_printed_cell, as_text_cell};

pub const CARD_LIST: OutputKind = OutputKind {
    noun: "an unedited list of cards from wildcraft",
    recognise,
    barred_endings: SOURCE_ENDINGS,
};

const COLUMNS: [&str; 10] =
    ["name", "color", "shade", "rank", "title", "text", "rules", "points", "wild", "image"];

#[derive(Clone, Copy, PartialEq)]
pub enum CardListForm {
    /// With a last column, whose first cell holds the seal. A comment or a row for it would be read as a card.
    Sealed,
    Unsealed,
    /// Only `COLUMNS`, by which an unedited list from that release is known.
    Release2,
}

fn recognise(text: &str) -> FileMatch {
    FileMatch::own_if(text.starts_with(&COLUMNS.join(",")) && seal::is_intact(text))
}

pub fn card_list(rules: &Rulebook, pieces: &[Piece], form: CardListForm) -> Result<String> {
    let unwritable = |error: &dyn std::error::Error| Problem::load(format!("cannot make the CSV: {error}"));
    let names = FileNames::of(rules.catalog());
    let faces: BTreeSet<Face> = pieces.iter().flat_map(|piece| piece.faces()).collect();
    let printed: BTreeMap<_, _> =
        faces.iter().map(|&face| (face, cells(rules, face, &names, form))).collect();
    let keys: BTreeMap<_, _> = faces.iter().map(|&face| (face, rules.card_cells(face))).collect();
    let headings = keys.values().flat_map(BTreeMap::keys).filter(|_| form != CardListForm::Release2);
    let headings: BTreeSet<&str> = headings.map(String::as_str).collect();

    let sides = &["", "back_"][..1 + usize::from(rules.catalog().is_two_sided())];
    let for_each_side = |columns: &[&str]| -> Vec<String> {
        sides.iter().flat_map(|side| columns.iter().map(move |column| format!("{side}{column}"))).collect()
    };
    let header = [for_each_side(&COLUMNS), for_each_side(&Vec::from_iter(headings.clone()))].concat();
    let row = |piece: &Piece| -> Vec<String> {
        let further = piece.faces().flat_map(|face| {
            let cells = &keys[&face];
            headings.iter().map(|&heading| cells.get(heading).cloned().unwrap_or_default())
        });
        piece.faces().flat_map(|face| printed[&face].clone()).chain(further).collect()
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let records = std::iter::once(header).chain(pieces.iter().map(row));
    for (mut record, last) in records.zip(["seal", seal::BLANK].into_iter().chain(std::iter::repeat(""))) {
        record.extend((form == CardListForm::Sealed).then(|| last.to_owned()));
        writer.write_record(record).map_err(|error| unwritable(&error))?;
    }
    Ok(seal::filled(&String::from_utf8_lossy(&writer.into_inner().map_err(|error| unwritable(&error))?)))
}

fn cells(rules: &Rulebook, face: Face, names: &FileNames, form: CardListForm) -> [String; COLUMNS.len()] {
    let catalog = rules.catalog();
    let (info, CardText { name, short, full }) = (catalog.face(face), CardText::of(rules, face));
    let as_cell = if form == CardListForm::Release2 { as_text_cell } else { as_printed_cell };
    let text = |text: &str| as_cell(&text.replace('\n', " "));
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
