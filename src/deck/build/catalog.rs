//! Builds the engine's `Catalog` from a deck's faces and its mods.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::faces::{FaceDraft, Faces};
use super::matching::match_by;
use super::pairs::pairs;
use super::properties::PropertyTable;
use crate::deck::parse::draft::Draft;
use crate::deck::parse::values::as_number;
use crate::engine::limits::MAX_CARDS;
use crate::engine::{Catalog, Choice, Color, FaceInfo, GoingOut, MatchKey, PlayOnto, Rank, Side, Stakes};
use crate::script::Script;
use crate::text::{Problem, Result, normalize};

const USUAL_TARGET: i64 = 500;
/// A deck whose colours are all among these calls them suits.
const SUITS: [&str; 9] =
    ["clubs", "diamonds", "hearts", "spades", "circle", "triangle", "cross", "square", "star"];

pub fn catalog(draft: &Draft, sides: &[Faces], scripts: &[Rc<Script>]) -> Result<Catalog> {
    let card_count = count_cards(draft, sides)?;
    let round_settings = draft.round_settings.clone().with_mods(scripts, &draft.set_by_command)?;
    let properties = PropertyTable::of(sides)?;
    let mut catalog = Catalog {
        language: Rc::clone(&draft.language),
        card_count,
        color_prompt: "Which colour?".into(),
        hand_size: round_settings.hand_size,
        format: round_settings.format,
        properties: properties.names.clone(),
        target: target(draft, scripts, round_settings.format.outcome),
        rounds: draft.rounds,
        max_turns: draft.max_turns,
        old_results: draft.old_results,
        ..Catalog::default()
    };
    let mut ranks = BTreeMap::new();
    for (faces, side) in sides.iter().zip([Side::Front, Side::Back]) {
        let mut color = |name: &String| {
            catalog.color_named(name).unwrap_or_else(|| {
                catalog.colors.push(name.clone());
                Color::new(catalog.colors.len() - 1)
            })
        };
        let choices = faces.colors.iter().map(|name| Choice::Color(color(name))).collect();
        catalog.color_choices[side as usize] = choices;
        let mut names = BTreeSet::new();
        for face in faces.present() {
            if !names.insert(face.name()) {
                return Err(Problem::load(format!("two different cards would be named `{}`", face.name()))
                    .at((face.locate)()));
            }
            let rank = *ranks.entry(&face.rank).or_insert_with(|| {
                catalog.ranks.push(face.rank.clone());
                Rank(catalog.ranks.len() as u16 - 1)
            });
            catalog.faces.push(FaceInfo {
                name: face.name(),
                side,
                color: face.color.as_ref().and_then(|name| catalog.color_named(name)),
                rank,
                match_key: MatchKey(rank.0),
                number: as_number(&face.rank),
                wild: face.is_wild(),
                is_face_up: face.fields.face_up.unwrap_or(false),
                plain: !face.is_wild() && face.mods().is_empty(),
                points: faces.points_of(face),
                copies: face.copies(),
                aliases: face.fields.aliases.clone().unwrap_or_default(),
                properties: properties.of_face(face, faces),
            });
        }
    }
    if let Some(property) = &draft.match_by {
        match_by(property, &mut catalog)?;
    }
    let are_suits =
        !catalog.colors.is_empty() && catalog.colors.iter().all(|it| SUITS.contains(&it.as_str()));
    catalog.color_word = if are_suits { "suit" } else { "colour" };
    catalog.zones = draft.zones.clone().with_mods(scripts, &catalog.faces)?;
    catalog.pairs = pairs(&draft.pairs, &catalog)?;
    check_zones(&catalog).map_err(|problem| problem.at(draft.start.clone()))?;
    Ok(catalog)
}

/// A target that was inherited from a game for winners is no number of rounds to lose or to win together.
fn target(draft: &Draft, scripts: &[Rc<Script>], outcome: Stakes) -> i64 {
    let sets_outcome =
        |script: &&Rc<Script>| script.declared.settings.iter().any(|it| normalize(&it.name) == "outcome");
    let listings = scripts
        .iter()
        .filter(sets_outcome)
        .flat_map(|script| draft.mods.iter().filter(|it| it.name() == script.name));
    let outcome_file = listings.map(|listed| listed.file).fold(draft.outcome_file, usize::max);
    match (outcome, draft.target) {
        (Stakes::Winner, given) => given.map_or(USUAL_TARGET, |(target, _)| target),
        (_, Some((target, file))) if file >= outcome_file => target,
        _ => 1,
    }
}

fn check_zones(catalog: &Catalog) -> Result<()> {
    let (format, zones) = (catalog.format, &catalog.zones);
    if !format.plays_on_discards && zones.iter().all(|zone| zone.play_onto == PlayOnto::Never) {
        return Err(Problem::load("with `play_on_discards: false`, no card could be played anywhere")
            .help("give a zone `play_onto: top`"));
    }
    if format.going_out == GoingOut::Zones && !zones.iter().any(|zone| zone.must_be_emptied) {
        return Err(Problem::load("with `going_out: zones`, everyone would be out at once")
            .help("give a player's zone `must_empty: true`"));
    }
    Ok(())
}

fn count_cards(draft: &Draft, sides: &[Faces]) -> Result<usize> {
    let counts: Vec<usize> = sides.iter().map(|side| side.present().map(FaceDraft::copies).sum()).collect();
    let problem = match counts[..] {
        [0, ..] => Problem::load("the deck has no cards")
            .help("list them under `cards`, or start from another deck with `extends: classic`"),
        [front, ..] if front > MAX_CARDS => {
            Problem::load(format!("the deck has {front} cards, and the limit is {MAX_CARDS}"))
        }
        [front, back] if front != back => {
            Problem::load(format!("the deck has {front} fronts but {back} backs"))
                .help("`cards` and `back.cards` must come to the same number; change a count on each side")
        }
        _ => return Ok(counts[0]),
    };
    Err(problem.at(draft.start.clone()))
}
