//! Converts between the engine's moves and the protocol's.

use std::collections::BTreeSet;

use super::protocol::{FaceJson, MoveJson, ZoneRef};
use crate::engine::{Card, Choice, Move, MoveKind, Player, Target, Zone};
use crate::language::tr;
use crate::text::{Problem, Result};
use crate::view::Perspective;

/// The options that an answer indexes. Copies are one, unless several may be picked.
pub fn options_of(Perspective { game, catalog, .. }: Perspective<'_>, player: Player) -> Vec<Choice> {
    let Some(question) = game.question() else { return Vec::new() };
    let mut options = question.options_for(player).map(|options| options.to_vec()).unwrap_or_default();
    let mut names = BTreeSet::new();
    options.retain(|option| question.picks.is_some() || names.insert(game.choice_name(catalog, option)));
    options
}

impl MoveJson {
    /// `None` for an answer, which the page puts together from the question.
    pub fn of(perspective: Perspective<'_>, legal: &Move) -> Option<Self> {
        let Perspective { game, catalog, .. } = perspective;
        Some(match &legal.kind {
            MoveKind::Choose(_) => return None,
            MoveKind::Draw | MoveKind::DrawAndWait => Self::Draw,
            MoveKind::Pass => Self::Pass,
            MoveKind::Try(zone, place) => Self::Try {
                from: (*zone).into(),
                index: perspective.places_as_shown(*zone).iter().position(|shown| shown == place)?,
            },
            MoveKind::Act(action, argument) => Self::Act {
                action: catalog.action(*action).name.clone(),
                argument: argument.as_ref().map(|argument| game.choice_name(catalog, argument)),
            },
            play => {
                let (onto, on) = match play.target() {
                    None => (None, None),
                    Some(Target::Zone(zone)) => (Some(zone), None),
                    Some(Target::Card(card)) => {
                        // Its own index could give away that its back differs from a like card's.
                        let (zone, like) = (game.zone_of(card), perspective.first_like_target(card));
                        (Some(zone), game.cards_in(zone).iter().rev().position(|&other| other == like))
                    }
                };
                Self::Play {
                    from: game.zone_of(*play.cards().first()?).into(),
                    cards: play.cards().iter().map(|&card| game.face(card).into()).collect(),
                    onto: onto.map(ZoneRef::from),
                    on,
                }
            }
        })
    }

    /// The engine's move, legal or not. An error depends only on what the player sees.
    pub fn resolve(
        &self,
        perspective: Perspective<'_>,
        player: Player,
        legal_moves: impl FnOnce() -> Result<Vec<Move>>,
    ) -> Result<Move> {
        let game = perspective.game;
        let zone = |name: &ZoneRef| {
            let mut zones =
                game.players().map(Zone::Hand).chain(game.declared_zones()).chain([Zone::Discard]);
            zones
                .find(|&zone| *name == zone.into())
                .ok_or_else(|| Problem::illegal(tr!(perspective.language(), "there is no such place")))
        };
        let kind = match self {
            Self::Draw => MoveKind::Draw,
            Self::Pass => MoveKind::Pass,
            Self::Play { from, cards, onto, on } => {
                let target = match (onto.as_ref().map(zone).transpose()?, on) {
                    (None | Some(Zone::Discard), _) => None,
                    (Some(onto), None) => Some(Target::Zone(onto)),
                    (Some(onto), &Some(on)) => {
                        let seen = Perspective { viewer: Some(player), ..perspective }.seen_in(onto);
                        let card =
                            seen.get(on).copied().flatten().filter(|_| perspective.rows().contains(&onto));
                        Some(Target::Card(
                            perspective.first_like_target(card.ok_or_else(|| no_such_card(perspective))?),
                        ))
                    }
                };
                MoveKind::play(&cards_at(perspective, player, zone(from)?, cards)?, target)
            }
            Self::Try { from, index } => {
                let from = zone(from)?;
                let place = perspective.places_as_shown(from).get(*index).copied();
                MoveKind::Try(from, place.ok_or_else(|| no_such_card(perspective))?)
            }
            Self::Answer { options } => MoveKind::Choose(answer(perspective, player, options)?),
            Self::Act { .. } => {
                let is_meant = |legal: &Move| Self::of(perspective, legal).as_ref() == Some(self);
                let found = legal_moves()?.into_iter().find(is_meant);
                return found
                    .ok_or_else(|| Problem::illegal(tr!(perspective.language(), "that cannot be done now")));
            }
        };
        Ok(Move { player, kind })
    }
}

fn no_such_card(perspective: Perspective<'_>) -> Problem {
    Problem::illegal(tr!(perspective.language(), "you see no such card there"))
}

/// Of copies, one that has just been drawn is taken, since after a draw no other may be played. One that
/// is covered is taken last.
fn cards_at(
    perspective: Perspective<'_>,
    player: Player,
    zone: Zone,
    faces: &[FaceJson],
) -> Result<Vec<Card>> {
    if faces.is_empty() {
        return Err(Problem::illegal(tr!(perspective.language(), "pick a card first")));
    }
    let game = perspective.game;
    let mut seen = perspective.in_sight(player, zone);
    let is_free = |card: &Card| {
        let place = game.cards_in(zone).iter().position(|other| other == card);
        place.is_some_and(|place| game.is_within_reach(zone, place))
    };
    seen.sort_by_key(|card| (!is_free(card), game.drawn().last() != Some(card)));
    let take = |face: &FaceJson| {
        let place = seen
            .iter()
            .position(|&card| *face == game.face(card).into())
            .ok_or_else(|| no_such_card(perspective))?;
        Ok(seen.remove(place))
    };
    faces.iter().map(take).collect()
}

fn answer(perspective: Perspective<'_>, player: Player, picked: &[usize]) -> Result<Choice> {
    let question = perspective.game.question().filter(|question| question.options_for(player).is_some());
    let question = question
        .ok_or_else(|| Problem::illegal(tr!(perspective.language(), "you are not being asked anything")))?;
    let options = options_of(perspective, player);
    let picked: Option<Vec<Choice>> = picked.iter().map(|&index| options.get(index).cloned()).collect();
    match (picked.as_deref(), &question.picks) {
        (Some(several), Some(_)) => Ok(Choice::Several(several.into())),
        (Some([one]), None) => Ok(one.clone()),
        _ => Err(Problem::illegal(tr!(perspective.language(), "that is not one of the options"))),
    }
}
