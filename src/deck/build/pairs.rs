//! Fronts and backs that are printed on one card.

use std::collections::BTreeMap;

use crate::engine::{Catalog, Face, Side};
use crate::text::{Given, Result, count, normalize, one_line};

/// Each of `written` has one or more `FRONT/BACK`.
pub fn pairs(written: &[Given], catalog: &Catalog) -> Result<Vec<(Face, Face)>> {
    let faces_of = |side: Side| -> BTreeMap<&str, Face> {
        let faces = catalog.all_faces().filter(|(_, info)| info.side == side);
        faces.map(|(face, info)| (info.name.as_str(), face)).collect()
    };
    let (fronts, backs) = (faces_of(Side::Front), faces_of(Side::Back));
    let mut used = vec![0; catalog.faces.len()];
    let mut pairs = Vec::new();
    for given in written {
        for pair in given.list() {
            let (front, back) = halves(pair, &fronts).ok_or_else(|| {
                given
                    .problem(format!("`{}` is not a pair of cards", one_line(pair)))
                    .help("write the front, a `/` and the back, as in `red-1/pink-5`")
            })?;
            let (front, back) = (find(front, &fronts, "front", given)?, find(back, &backs, "back", given)?);
            for face in [front, back] {
                let (info, uses) = (catalog.face(face), &mut used[usize::from(face.0)]);
                *uses += 1;
                if *uses > info.copies {
                    let (name, cards) = (&info.name, count(info.copies, "card"));
                    return Err(given
                        .problem(format!("`{name}` is in {uses} pairs, but is printed on {cards}"))
                        .help("take a pair away, or raise the card's `count`"));
                }
            }
            pairs.push((front, back));
        }
    }
    Ok(pairs)
}

/// A card's name may have a `/` of its own.
fn halves<'a>(pair: &'a str, fronts: &BTreeMap<&str, Face>) -> Option<(&'a str, &'a str)> {
    const MAX_SLASHES: usize = 8;
    let cuts = pair.match_indices('/').take(MAX_SLASHES).map(|(at, _)| (&pair[..at], &pair[at + 1..]));
    let after_a_front = cuts.filter(|(front, _)| fronts.contains_key(normalize(front).as_str())).last();
    after_a_front.or_else(|| pair.split_once('/'))
}

fn find(name: &str, faces: &BTreeMap<&str, Face>, side: &str, given: &Given) -> Result<Face> {
    faces.get(normalize(name).as_str()).copied().ok_or_else(|| {
        given.problem(format!("no card has `{}` on its {side}", one_line(name))).suggest(name, faces.keys())
    })
}
