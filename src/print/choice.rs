//! Which cards to print.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Piece;
use crate::deck::Rulebook;
use crate::engine::limits::MAX_CARDS;
use crate::engine::{Catalog, Face, Game, Side};
use crate::session::faces_named;
use crate::sheet::CardText;
use crate::text::{Problem, Result, listed, normalize, one_line};

/// The whole deck. Two-sided cards are paired as in a game with this seed.
pub fn all_cards(catalog: &Catalog, seed: u64) -> Vec<Piece> {
    let game = Game::new(catalog, Rc::new([]), seed);
    let piece = |[front, back]: [Face; 2]| Piece { front, back: catalog.is_two_sided().then_some(back) };
    let mut pieces: Vec<Piece> = game.printed_faces().map(piece).collect();
    pieces.sort_unstable();
    pieces
}

/// Each of `wishes` is `NAME`, for all the copies of every card that it fits, or `NAME=COUNT`, for
/// so many of each.
pub fn cards_named(rules: &Rulebook, deck: &[Piece], wishes: &[String]) -> Result<Vec<Piece>> {
    let mut chosen = Vec::new();
    let mut is_taken = vec![false; deck.len()];
    for wish in wishes.iter().filter(|wish| !wish.trim().is_empty()) {
        let (name, count) = name_and_count(wish)?;
        for fits in kinds_named(rules, deck, &normalize(name))? {
            match count {
                Some(count) => chosen.extend(fits.iter().cycle().take(count).map(|&place| deck[place])),
                None => fits.iter().for_each(|&place| is_taken[place] = true),
            }
            if chosen.len() > MAX_CARDS {
                return Err(Problem::syntax(format!("that comes to more than {MAX_CARDS} cards")));
            }
        }
    }
    chosen.extend(deck.iter().zip(is_taken).filter(|(_, is_taken)| *is_taken).map(|(piece, _)| *piece));
    if chosen.is_empty() {
        return Err(
            Problem::syntax("no card is named").help("write names with commas between, as in `red-5,skip=1`")
        );
    }
    chosen.sort_unstable();
    Ok(chosen)
}

fn name_and_count(wish: &str) -> Result<(&str, Option<usize>)> {
    let Some((name, count)) = wish.rsplit_once('=') else { return Ok((wish, None)) };
    match count.trim().parse() {
        Ok(count @ 1..=MAX_CARDS) => Ok((name, Some(count))),
        _ => Err(Problem::syntax(format!(
            "the count in `{wish}` must be a whole number from 1 to {MAX_CARDS}"
        ))),
    }
}

/// For each kind of card that a name fits, the places of its copies in the deck.
fn kinds_named(rules: &Rulebook, deck: &[Piece], name: &str) -> Result<Vec<Vec<usize>>> {
    let catalog = rules.catalog();
    let named = |name: &str| {
        let faces = catalog.all_faces().map(|(face, _)| face);
        let titled: Vec<Face> = faces.filter(|&face| normalize(&rules.card_name(face)) == name).collect();
        if titled.is_empty() { faces_named(catalog, name) } else { titled }
    };
    let places =
        |fits: &dyn Fn(Piece) -> bool| (0..deck.len()).filter(|&place| fits(deck[place])).collect::<Vec<_>>();
    let faces = named(name);
    if !faces.is_empty() {
        return Ok(faces
            .into_iter()
            .map(|face| places(&|piece| piece.faces().any(|it| it == face)))
            .collect());
    }
    if let Some((fronts, backs)) = name.split_once('/').map(|(front, back)| (named(front), named(back))) {
        let pair = places(&|piece| {
            fronts.contains(&piece.front) && piece.back.is_some_and(|it| backs.contains(&it))
        });
        if !pair.is_empty() {
            return Ok(vec![pair]);
        }
    }
    let names = catalog.faces.iter().map(|info| &info.name).chain(&catalog.ranks);
    Err(Problem::syntax(format!("there is no card `{name}` in this deck")).suggest(name, names))
}

/// The cards to print for someone who has the deck `owned`.
pub struct Lacking {
    pub pieces: Vec<Piece>,
    /// The faces that they have by name, but with other words on them.
    pub reworded: Vec<Face>,
    /// A sentence on which of their cards the deck does without, if any.
    pub to_take_out: Option<String>,
}

/// Give it both decks in English, since a card is not new for being translated.
pub fn cards_lacking_in(owned: &Rulebook, rules: &Rulebook, deck: &[Piece]) -> Lacking {
    let catalog = rules.catalog();
    let words = |rules, face| {
        let CardText { name, short, .. } = CardText::of(rules, face);
        (name, short)
    };
    // A card with a plain back is no use in a two-sided deck.
    let is_of_use = owned.catalog().is_two_sided() || !catalog.is_two_sided();
    let theirs: BTreeMap<_, _> = (owned.catalog().all_faces().filter(|_| is_of_use))
        .map(|(face, info)| ((info.side as usize, &info.name), (face, info.copies)))
        .collect();
    // By face: the copies that they lack, and those that they have with another text.
    let (mut added, mut replaced) = (Vec::new(), Vec::new());
    for (face, info) in catalog.all_faces() {
        let twin = theirs.get(&(info.side as usize, &info.name));
        let had = twin.map_or(0, |&(_, copies)| copies.min(info.copies));
        added.push(info.copies - had);
        let is_reworded = twin.is_some_and(|&(twin, _)| words(owned, twin) != words(rules, face));
        replaced.push(if is_reworded { had } else { 0 });
    }
    let reworded =
        catalog.all_faces().map(|(face, _)| face).filter(|face| replaced[usize::from(face.0)] > 0).collect();
    let mut pieces = paired_additions(catalog, deck, &mut added);
    let mut wanted: Vec<usize> =
        added.iter().zip(replaced).map(|(added, replaced)| added + replaced).collect();
    for &piece in deck {
        if piece.faces().any(|face| wanted[usize::from(face.0)] > 0) {
            take(piece, &mut wanted);
            pieces.push(piece);
        }
    }
    pieces.sort_unstable();
    Lacking { pieces, reworded, to_take_out: is_of_use.then(|| to_take_out(owned, rules)).flatten() }
}

/// Cards that go alike in every colour are told together.
fn to_take_out(owned: &Rulebook, rules: &Rulebook) -> Option<String> {
    let kept = |side, name: &str| {
        let twin = rules.catalog().faces.iter().find(|info| info.side == side && info.name == name);
        twin.map_or(0, |info| info.copies)
    };
    let (catalog, mut kinds) = (owned.catalog(), BTreeMap::<_, Vec<_>>::new());
    for (face, info) in catalog.all_faces() {
        let spare = info.copies.saturating_sub(kept(info.side, &info.name));
        let color = info.color.map(|color| catalog.color_name(color));
        kinds.entry((info.side as usize, owned.card_name(face))).or_default().push((spare, color));
    }
    let mut parts = Vec::new();
    for ((_, name), spares) in &kinds {
        match spares[..] {
            [(spare @ 1.., _), _, ..] if spares.iter().all(|it| it.0 == spare) => {
                parts.push(format!("{spare} × {name} in each {}", owned.color_word()));
            }
            _ => parts.extend(spares.iter().filter(|it| it.0 > 0).map(|(spare, color)| match color {
                Some(color) => format!("{spare} × {color} {name}"),
                None => format!("{spare} × {name}"),
            })),
        }
    }
    (!parts.is_empty()).then(|| one_line(&format!("Take these out of your deck: {}.", listed(parts, "and"))))
}

/// New fronts go on new backs, so that no face that is there already comes twice.
fn paired_additions(catalog: &Catalog, deck: &[Piece], added: &mut [usize]) -> Vec<Piece> {
    let fixed = catalog.pairs.iter().map(|&(front, back)| Piece { front, back: Some(back) });
    let mut pieces = Vec::new();
    for piece in fixed.chain(deck.iter().copied()) {
        if piece.faces().all(|face| added[usize::from(face.0)] > 0) {
            take(piece, added);
            pieces.push(piece);
        }
    }
    let left_over = |side: Side| -> Vec<Face> {
        let faces = catalog.all_faces().filter(|(_, info)| info.side == side);
        faces.flat_map(|(face, _)| std::iter::repeat_n(face, added[usize::from(face.0)])).collect()
    };
    for (front, back) in left_over(Side::Front).into_iter().zip(left_over(Side::Back)) {
        let piece = Piece { front, back: Some(back) };
        take(piece, added);
        pieces.push(piece);
    }
    pieces
}

fn take(piece: Piece, counts: &mut [usize]) {
    for face in piece.faces() {
        counts[usize::from(face.0)] = counts[usize::from(face.0)].saturating_sub(1);
    }
}
