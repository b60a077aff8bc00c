//! What a deck and its mods say about how the cards look. The rules never read it.

use std::collections::BTreeMap;

use super::art::{Art, ArtFinder};
use super::faces::{FaceDraft, Faces};
use crate::deck::limits::MAX_INDEX;
use crate::deck::parse::art::ArtDraft;
use crate::deck::parse::cards::fits_a_corner;
use crate::deck::parse::draft::Draft;
use crate::deck::parse::keys::{CARD_KEYS, key_of};
use crate::deck::parse::palette::ColorLook;
use crate::deck::parse::values::as_number;
use crate::deck::stored::recorder::Recorder;
use crate::engine::{Color, Face};
use crate::script::{ModList, Script};
use crate::text::{Given, Problem, Result, normalize};

pub struct FaceLook {
    /// The text of its corners, if it has one.
    pub index: Option<String>,
    pub art: Option<Art>,
}

pub struct Looks {
    colors: Vec<ColorLook>,
    faces: Vec<FaceLook>,
    pub back: Option<Art>,
    /// Asks for the inks that the colours' names do not tell.
    pub guessed: Option<Problem>,
    /// Why pictures could not be read.
    pub missing: Vec<Problem>,
}

impl Looks {
    pub(super) fn of(
        draft: &Draft,
        colors: &[String],
        sides: &[Faces],
        mod_list: &ModList,
        library: &mut Recorder<'_>,
    ) -> Result<Self> {
        let of_mods: Vec<_> =
            mod_list.scripts.iter().map(|script| ModArt::of(script)).collect::<Result<_>>()?;
        let mut finder = ArtFinder::new(library);
        let mut faces = Vec::new();
        for (face, scripts) in sides.iter().flat_map(Faces::present).zip(&mod_list.by_face) {
            let index = index_of(face);
            let mods = || scripts.iter().map(|&script| &of_mods[script]);
            let for_its_rank = mods().find_map(|art| art.by_rank.get(&face.rank));
            // A number or letter card keeps its plain look, whatever mod gives it an effect.
            let is_plain = index.as_ref().is_some_and(|index| is_number_or_letter(index));
            let lent = mods().find_map(|art| art.for_others.as_ref()).filter(|_| !is_plain);
            let given = face.fields.art.as_ref().or(for_its_rank).or(lent);
            let art = given.cloned().or_else(|| ArtDraft::bundled(&face.rank));
            faces.push(FaceLook { index, art: art.and_then(|art| finder.find(&art)) });
        }
        let back = draft.card_back.as_ref().and_then(|art| finder.find(art));
        let guessed =
            draft.palette.question(colors, &draft.language).map(|problem| problem.at(draft.start.clone()));
        Ok(Self {
            colors: draft.palette.looks(colors, &draft.language),
            faces,
            back,
            guessed,
            missing: finder.missing(),
        })
    }

    pub fn color(&self, color: Color) -> ColorLook {
        self.colors[color.index()]
    }

    pub fn face(&self, face: Face) -> &FaceLook {
        &self.faces[usize::from(face.0)]
    }

    /// Sets the index once its template is filled. One that is too long is dropped, so that no option's
    /// value can stop a game.
    pub(super) fn set_index(&mut self, face: Face, index: String) -> Result<()> {
        let fits = fits_a_corner(&index);
        self.faces[usize::from(face.0)].index = (fits && !index.is_empty()).then_some(index);
        if fits {
            return Ok(());
        }
        Err(Problem::load(format!("this `index` comes to more than {MAX_INDEX} letters, so it is left out")))
    }
}

struct ModArt {
    /// For the cards that the mod declares.
    by_rank: BTreeMap<String, ArtDraft>,
    for_others: Option<ArtDraft>,
}

impl ModArt {
    fn of(script: &Script) -> Result<Self> {
        let read = |given: Option<&Given>| given.map(|art| ArtDraft::read(art, &script.source)).transpose();
        let for_all = read(script.declared.art.as_ref())?;
        let mut by_rank = BTreeMap::new();
        for card in &script.declared.cards {
            let key =
                |name: &str| card.keys.iter().find(|given| key_of(given, CARD_KEYS, "a card") == Ok(name));
            if let (Some(ranks), Some(art)) = (key("ranks"), read(key("art"))?.or(for_all.clone())) {
                by_rank.extend(ranks.list().into_iter().map(|rank| (normalize(rank), art.clone())));
            }
        }
        Ok(Self { for_others: for_all.or_else(|| by_rank.values().next().cloned()), by_rank })
    }
}

/// A rank or an alias serves if it is short: `7`, `+2` or `k`.
fn index_of(face: &FaceDraft) -> Option<String> {
    if let Some(index) = &face.fields.words.index {
        return Some(index.text.to_string()).filter(|index| !index.is_empty());
    }
    let is_short = |name: &&String| {
        let is_sign = name.chars().count() <= MAX_INDEX && !name.contains(char::is_alphabetic);
        is_sign || is_number_or_letter(name)
    };
    let mut names = std::iter::once(&face.rank).chain(face.fields.aliases.iter().flatten());
    let name = names.find(is_short)?;
    let as_typed = face.fields.spaced_ranks.iter().find(|typed| normalize(typed) == *name);
    Some(as_typed.unwrap_or(name).to_uppercase())
}

fn is_number_or_letter(name: &str) -> bool {
    as_number(name).is_some() || name.parse().is_ok_and(char::is_alphabetic)
}
