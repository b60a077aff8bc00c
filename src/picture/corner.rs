//! What each card shows in its corners, chosen so that no two kinds look alike in a fan.

use std::rc::Rc;

use crate::deck::{Art, PixelGrid, Rulebook, VARIANT};
use crate::engine::{Color, Face, FaceInfo, Value};
use crate::language::{Language, msg, split_key};
use crate::text::normalize;

/// Letters of a variant's name that fit under the index.
const MAX_TAG_LENGTH: usize = 5;

#[derive(Clone, PartialEq)]
pub enum Symbol {
    Text(String),
    Pixels(Rc<PixelGrid>),
    AllColors,
}

#[derive(Clone, PartialEq)]
pub struct Corner {
    pub symbol: Symbol,
    /// A colour that one of the card's properties names.
    pub second_color: Option<Color>,
    /// A few small letters, or none.
    pub tag: String,
}

/// By face.
pub fn corners(rules: &Rulebook) -> Vec<Corner> {
    let catalog = rules.catalog();
    let mut faces: Vec<(Face, &FaceInfo)> = catalog.all_faces().collect();
    // Those with an index choose first, so that an Anvil cannot take the ace's `A`.
    faces.sort_by_key(|&(face, _)| rules.looks.face(face).index.is_none());
    let mut chosen: Vec<(Face, Corner)> = Vec::new();
    for (face, info) in faces {
        let is_rival = |other: Face| {
            let theirs = catalog.face(other);
            let is_same_kind = theirs.rank == info.rank && variant(rules, other) == variant(rules, face);
            theirs.side == info.side && theirs.color.is_some() == info.color.is_some() && !is_same_kind
        };
        let is_free =
            |corner: &Corner| !chosen.iter().any(|(other, taken)| taken == corner && is_rival(*other));
        let corner = first_free(rules, face, is_free);
        chosen.push((face, corner));
    }
    chosen.sort_by_key(|(face, _)| *face);
    chosen.into_iter().map(|(_, corner)| corner).collect()
}

fn first_free(rules: &Rulebook, face: Face, is_free: impl Fn(&Corner) -> bool) -> Corner {
    let (catalog, look) = (rules.catalog(), rules.looks.face(face));
    let info = catalog.face(face);
    let language = rules.language();
    let rank = normalize(&language.name(catalog.rank_name(info.rank)));
    // Players never see a rank that its title does not repeat.
    let title = normalize(&rules.card_name(face));
    let rank = &if title.contains(&rank) { rank } else { title };
    let is_suited = info.color.is_some_and(|color| rules.looks.color(color).is_suit);
    let second_color = second_color(rules, face);
    let variant = variant(rules, face).filter(|_| second_color.is_none());
    let variant = &normalize(&variant.map(|name| language.name(name)).unwrap_or_default());
    let tag = if variant.chars().count() > MAX_TAG_LENGTH { initials(variant) } else { variant.to_owned() };
    let corner = |symbol: Symbol| Corner { symbol, second_color, tag: tag.clone() };
    let symbol = match (&look.index, &look.art) {
        (Some(index), _) if is_suited => Symbol::Text(court_letter(language, index)),
        (Some(index), _) => Symbol::Text(index.clone()),
        (None, Some(Art::Pixels(grid))) if !is_suited || rules.mods_of(face).next().is_some() => {
            Symbol::Pixels(Rc::clone(grid))
        }
        (None, None) if info.wild && info.color.is_none() && rules.mods_of(face).next().is_none() => {
            Symbol::AllColors
        }
        _ => {
            let free = abbreviations(rank).map(Symbol::Text).find(|symbol| is_free(&corner(symbol.clone())));
            free.unwrap_or_else(|| Symbol::Text(initials(rank)))
        }
    };
    let plain = corner(symbol);
    let tagged = |tag: String| Corner { tag, ..plain.clone() };
    let lettered = abbreviations(&format!("{rank}-{variant}")).map(tagged);
    // As a last resort, the face's number is unique.
    std::iter::once(plain.clone())
        .chain(lettered)
        .find(is_free)
        .unwrap_or_else(|| tagged(format!("#{}", face.0)))
}

/// The letters on playing cards differ by language.
fn court_letter(language: &Language, index: &str) -> String {
    let letters = [
        msg!("[a jack's corner] J"),
        msg!("[a queen's corner] Q"),
        msg!("[a king's corner] K"),
        msg!("[an ace's corner] A"),
    ];
    letters
        .iter()
        .find(|it| split_key(&it.key).1 == index)
        .map_or_else(|| index.to_owned(), |it| language.say(it))
}

fn initials(name: &str) -> String {
    let firsts = name.split('-').filter_map(|word| word.chars().next());
    firsts.take(3).flat_map(char::to_uppercase).collect()
}

/// `T`, `To` and `Tot` for `totem`.
fn abbreviations(name: &str) -> impl Iterator<Item = String> + use<> {
    let start = |length: usize| {
        let mut letters = name.chars().filter(|&letter| letter != '-').take(length);
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    };
    [initials(name), start(2), start(3)].into_iter().filter(|letters: &String| !letters.is_empty())
}

/// The card's properties that hold text, with their names.
fn texts(rules: &Rulebook, face: Face) -> impl Iterator<Item = (&str, &str)> {
    let catalog = rules.catalog();
    catalog.properties.iter().zip(&catalog.face(face).properties).filter_map(|(name, value)| match value {
        Value::Text(text) => Some((name.as_str(), &**text)),
        _ => None,
    })
}

fn variant(rules: &Rulebook, face: Face) -> Option<&str> {
    texts(rules, face).find(|(name, _)| *name == VARIANT).map(|(_, text)| text)
}

fn second_color(rules: &Rulebook, face: Face) -> Option<Color> {
    let catalog = rules.catalog();
    let mut named = texts(rules, face).filter_map(|(_, text)| catalog.color_named(text));
    named.find(|&color| Some(color) != catalog.face(face).color)
}
