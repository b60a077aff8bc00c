//! What a deck and its mods say about how the cards look. The rules never read it.

use super::art::{Art, ArtDraft, ArtFinder};
use super::bundle::Recorder;
use super::cards::{FaceDraft, Faces, as_number};
use super::limits::MAX_INDEX;
use super::palette::{ColorLook, Palette};
use crate::engine::{Color, Face};
use crate::script::{Lineup, Script};
use crate::text::{Fallible, Given, Problem, fold, one_line};

pub struct FaceLook {
    /// The text of its corners, if it has one.
    pub index: Option<String>,
    pub art: Option<Art>,
}

pub struct Looks {
    colors: Vec<ColorLook>,
    faces: Vec<FaceLook>,
    /// Why pictures could not be read.
    pub missing: Vec<Problem>,
}

impl Looks {
    pub(super) fn of(
        palette: &Palette,
        colors: &[String],
        sides: &[Faces],
        lineup: &Lineup,
        library: &mut Recorder<'_>,
    ) -> Fallible<Self> {
        let of_mods: Vec<_> =
            lineup.scripts.iter().map(|script| art_of_mod(script)).collect::<Fallible<_>>()?;
        let mut finder = ArtFinder::new(library);
        let mut faces = Vec::new();
        for (face, scripts) in sides.iter().flat_map(Faces::present).zip(&lineup.by_face) {
            let index = index_of(face);
            // A 7 or a K is still that, whatever mod gives it an effect.
            let is_plain = index.as_ref().is_some_and(|index| is_number_or_letter(index));
            let lent = || {
                let all = scripts.iter().filter(|_| !is_plain).flat_map(|&script| &of_mods[script]);
                // Art for this very rank, or else for the mod as a whole, or else for another of its cards.
                let distance = |(rank, _): &&(Option<String>, _)| {
                    rank.as_ref().map_or(1, |rank| 2 * usize::from(*rank != face.rank))
                };
                all.min_by_key(distance).map(|(_, art)| art.clone())
            };
            let draft = face.traits.art.clone().or_else(lent).or_else(|| ArtDraft::bundled(&face.rank));
            faces.push(FaceLook { index, art: draft.and_then(|draft| finder.find(&draft)) });
        }
        Ok(Self { colors: palette.looks(colors), faces, missing: finder.missing() })
    }

    pub fn color(&self, color: Color) -> ColorLook {
        self.colors[usize::from(color.0)]
    }

    pub fn face(&self, face: Face) -> &FaceLook {
        &self.faces[usize::from(face.0)]
    }
}

pub fn read_index(given: &Given) -> Fallible<String> {
    let index = one_line(given.text()?);
    if fold(&index).chars().count() > MAX_INDEX {
        return Err(given.problem(format!("`index` has at most {MAX_INDEX} letters, to fit in a corner")));
    }
    Ok(index)
}

/// Each with the rank that it is for, unless it is for all the mod's cards.
fn art_of_mod(script: &Script) -> Fallible<Vec<(Option<String>, ArtDraft)>> {
    let mut all: Vec<_> = script.declared.art.iter().map(|art| (None, art)).collect();
    for card in &script.declared.cards {
        let key = |name: &str| card.keys.iter().find(|given| fold(&given.name) == name);
        let rank = key("rank").and_then(|rank| rank.text().ok()).map(fold).unwrap_or_default();
        all.extend(key("art").map(|art| (Some(rank), art)));
    }
    all.into_iter().map(|(rank, art)| Ok((rank, ArtDraft::read(art, &script.source)?))).collect()
}

/// A rank or an alias serves if it is short: `7`, `+2` or `k`.
fn index_of(face: &FaceDraft) -> Option<String> {
    if let Some(index) = &face.traits.index {
        return Some(index.clone()).filter(|index| !index.is_empty());
    }
    let is_short = |name: &&String| {
        let is_sign = name.chars().count() <= MAX_INDEX && !name.contains(char::is_alphabetic);
        is_sign || is_number_or_letter(name)
    };
    let mut names = std::iter::once(&face.rank).chain(face.traits.aliases.iter().flatten());
    names.find(is_short).map(|name| name.to_uppercase())
}

fn is_number_or_letter(name: &str) -> bool {
    as_number(name).is_some() || name.parse().is_ok_and(char::is_alphabetic)
}
