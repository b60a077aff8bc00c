//! Sheets of cards for Tabletop Simulator, and the saved object that makes a deck of them.

use std::collections::BTreeMap;

use serde::Serialize;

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
const MAX_CARD_WIDTH: u32 = 600;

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
            let width = MAX_CARD_WIDTH.min(MAX_PIXELS / columns).min(by_height);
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

#[derive(Serialize)]
#[serde(rename_all = "PascalCase")]
struct SavedObject<'a> {
    save_name: &'a str,
    note: &'a str,
    object_states: [TabletopObject<'a>; 1],
}

#[derive(Clone, Serialize)]
#[serde(tag = "Name", rename_all_fields = "PascalCase")]
enum TabletopObject<'a> {
    Card {
        transform: Transform,
        nickname: String,
        description: String,
        hands: bool,
        hide_when_face_down: bool,
        #[serde(rename = "CardID")]
        id: usize,
        custom_deck: BTreeMap<usize, SheetPictures<'a>>,
    },
    DeckCustom {
        transform: Transform,
        nickname: &'a str,
        #[serde(rename = "DeckIDs")]
        ids: Vec<usize>,
        custom_deck: BTreeMap<usize, SheetPictures<'a>>,
        contained_objects: Vec<Self>,
    },
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "PascalCase")]
struct SheetPictures<'a> {
    #[serde(rename = "FaceURL")]
    faces: &'a str,
    #[serde(rename = "BackURL")]
    backs: &'a str,
    num_width: u32,
    num_height: u32,
    back_is_hidden: bool,
    unique_back: bool,
    r#type: u8,
}

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
struct Transform {
    pos_x: u8,
    pos_y: u8,
    pos_z: u8,
    rot_x: u8,
    rot_y: u8,
    rot_z: u8,
    scale_x: u8,
    scale_y: u8,
    scale_z: u8,
}

const FACE_DOWN: Transform = Transform {
    pos_x: 0,
    pos_y: 1,
    pos_z: 0,
    rot_x: 0,
    rot_y: 180,
    rot_z: 180,
    scale_x: 1,
    scale_y: 1,
    scale_z: 1,
};

/// `addresses` are those of each sheet's faces and backs.
pub fn saved_object(
    rules: &Rulebook,
    pieces: &[Piece],
    sheets: &[CardSheet],
    addresses: &[[String; 2]],
) -> String {
    let (mut custom_deck, mut ids, mut cards) = (BTreeMap::new(), Vec::new(), Vec::new());
    for (number, (sheet, [faces, backs])) in (1_usize..).zip(sheets.iter().zip(addresses)) {
        let pictures = SheetPictures {
            faces,
            backs,
            num_width: sheet.columns,
            num_height: sheet.rows,
            // Others see the back of a card in a hand, as at a real table.
            back_is_hidden: true,
            unique_back: sheet.has_own_backs(),
            r#type: 0,
        };
        custom_deck.insert(number, pictures);
        for (id, piece) in (number * 100..).zip(&sheet.pieces) {
            // The words of a two-sided card would give away the side that is down.
            let (name, text) = match piece.back {
                Some(_) => Default::default(),
                None => (with_color(rules, piece.front), CardText::of(rules, piece.front).full.join("\n")),
            };
            let card = TabletopObject::Card {
                transform: FACE_DOWN,
                nickname: without_tags(&name),
                description: without_tags(&text),
                hands: true,
                hide_when_face_down: piece.back.is_none(),
                id,
                custom_deck: [(number, pictures)].into(),
            };
            cards.extend(pieces.iter().filter(|copy| *copy == piece).map(|_| card.clone()));
            ids.resize(cards.len(), id);
        }
    }
    let nickname = &without_tags(&rules.name);
    // The simulator has no deck of one card.
    let object = match &cards[..] {
        [only] => only.clone(),
        _ => TabletopObject::DeckCustom {
            transform: FACE_DOWN,
            nickname,
            ids,
            custom_deck,
            contained_objects: cards,
        },
    };
    let saved = SavedObject { save_name: nickname, note: NOTE, object_states: [object] };
    serde_json::to_string_pretty(&saved).unwrap_or_default() + "\n"
}

/// The simulator reads `[b]` and the like as markup.
fn without_tags(text: &str) -> String {
    text.replace('[', "(").replace(']', ")")
}
