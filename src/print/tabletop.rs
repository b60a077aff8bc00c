//! Sheets of cards for Tabletop Simulator, and the saved object that makes a deck of them.

use serde_json::{Map, Value, json};

use super::{Image, Piece, Size};
use crate::deck::Rulebook;
use crate::files::output_kind::{FileMatch, OutputKind, SOURCE_ENDINGS};
use crate::files::seal;
use crate::sheet::{CardText, with_color};

pub const SAVED_OBJECT: OutputKind = OutputKind {
    noun: "an unedited Tabletop Simulator object from wildcraft",
    recognise,
    barred_endings: SOURCE_ENDINGS,
};

const NOTE: &str = "Made by wildcraft.";
const MAX_COLUMNS: u32 = 10;
const MAX_ROWS: u32 = 7;
const MAX_PIXELS: u32 = 4_096;
/// More than this is lost on a screen.
const WIDEST_CARD: u32 = 600;

fn recognise(text: &str) -> FileMatch {
    FileMatch::own_if(text.starts_with('{') && seal::is_intact(text))
}

/// A saved object with a seal in its note.
pub fn sealed(object: &str) -> String {
    let note = format!("\"Note\": \"{NOTE}");
    seal::filled(&object.replacen(&note, &format!("{note} {}", seal::BLANK), 1))
}

/// Different cards, in rows. The last place is for the picture that stands for a hidden card.
pub struct CardSheet {
    pieces: Vec<Piece>,
    pub columns: u32,
    pub rows: u32,
    /// The pixels of one card.
    pub cell: (u32, u32),
}

impl CardSheet {
    /// `pieces` are in order, so that copies are side by side.
    pub fn all(pieces: &[Piece], card: Size) -> Vec<Self> {
        let mut different = pieces.to_vec();
        different.dedup();
        different
            .chunks((MAX_COLUMNS * MAX_ROWS - 1) as usize)
            .filter_map(|pieces| Self::of(pieces, card))
            .collect()
    }

    /// In the shape that gives the sharpest cards, and then the smallest picture.
    fn of(pieces: &[Piece], card: Size) -> Option<Self> {
        let shapes =
            (2..=MAX_COLUMNS).map(|columns| (columns, (pieces.len() as u32 + 1).div_ceil(columns).max(2)));
        let sheets = shapes.filter(|&(_, rows)| rows <= MAX_ROWS).map(|(columns, rows)| {
            let by_height = ((MAX_PIXELS / rows) as f32 * card.width / card.height) as u32;
            let width = WIDEST_CARD.min(MAX_PIXELS / columns).min(by_height);
            let height = (width as f32 * card.height / card.width).round() as u32;
            Self { pieces: pieces.to_vec(), columns, rows, cell: (width, height) }
        });
        sheets.max_by_key(|sheet| (sheet.cell.0, std::cmp::Reverse(sheet.columns * sheet.rows)))
    }

    pub fn has_own_backs(&self) -> bool {
        self.pieces.iter().any(|piece| piece.back.is_some())
    }

    /// Each with its place, counted along the rows. A back has the place of its front.
    pub fn images(&self, of_backs: bool) -> impl Iterator<Item = (u32, Image)> {
        let own = self.pieces.iter().map(move |piece| piece.images()[usize::from(of_backs)]);
        (0..).zip(own).chain([(self.columns * self.rows - 1, Image::Back)])
    }
}

/// `addresses` are those of each sheet's faces and backs.
pub fn saved_object(
    rules: &Rulebook,
    pieces: &[Piece],
    sheets: &[CardSheet],
    addresses: &[[String; 2]],
) -> String {
    let (mut pictures, mut cards) = (Map::new(), Vec::new());
    for (number, (sheet, [faces, backs])) in (1_usize..).zip(sheets.iter().zip(addresses)) {
        let picture = json!({
            "FaceURL": faces,
            "BackURL": backs,
            "NumWidth": sheet.columns,
            "NumHeight": sheet.rows,
            // Others see the back of a card in a hand, as at a real table.
            "BackIsHidden": true,
            "UniqueBack": sheet.has_own_backs(),
            "Type": 0,
        });
        for (place, piece) in sheet.pieces.iter().enumerate() {
            let mut card = card(rules, *piece);
            card["CardID"] = json!(number * 100 + place);
            card["CustomDeck"] = json!({ number.to_string(): picture });
            cards.extend(pieces.iter().filter(|copy| *copy == piece).map(|_| card.clone()));
        }
        pictures.insert(number.to_string(), picture);
    }
    // A deck of one card does not exist there.
    let object = match &cards[..] {
        [only] => only.clone(),
        _ => json!({
            "Name": "DeckCustom",
            "Transform": face_down(),
            "Nickname": without_tags(&rules.name),
            "DeckIDs": cards.iter().map(|card| card["CardID"].clone()).collect::<Value>(),
            "CustomDeck": pictures,
            "ContainedObjects": cards,
        }),
    };
    format!(
        "{:#}\n",
        json!({ "SaveName": without_tags(&rules.name), "Note": NOTE, "ObjectStates": [object] })
    )
}

fn card(rules: &Rulebook, piece: Piece) -> Value {
    // The words of a two-sided card would give away the side that is down.
    let (name, text) = match piece.back {
        Some(_) => Default::default(),
        None => (with_color(rules, piece.front), CardText::of(rules, piece.front).full.join("\n")),
    };
    json!({
        "Name": "Card",
        "Transform": face_down(),
        "Nickname": without_tags(&name),
        "Description": without_tags(&text),
        "Hands": true,
        "HideWhenFaceDown": piece.back.is_none(),
    })
}

fn face_down() -> Value {
    json!({ "posX": 0, "posY": 1, "posZ": 0, "rotX": 0, "rotY": 180, "rotZ": 180, "scaleX": 1, "scaleY": 1, "scaleZ": 1 })
}

/// The simulator reads `[b]` and the like as markup.
fn without_tags(text: &str) -> String {
    text.replace('[', "(").replace(']', ")")
}
