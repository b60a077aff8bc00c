//! A move as a page names it: by what its player sees, and never by the number of a card.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::places::{ZoneRef, zone_called};
use crate::engine::{Card, Choice, Move, MoveKind, Player, Target, Zone};
use crate::text::{Problem, Result};
use crate::view::Perspective;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Intent {
    Play {
        from: String,
        cards: Vec<u16>,
        #[serde(skip_serializing_if = "Option::is_none")]
        onto: Option<String>,
        #[serde(skip_serializing_if = "Option::is_none")]
        on: Option<u16>,
    },
    Try {
        from: String,
        index: usize,
    },
    Draw,
    Pass,
    Answer {
        options: Vec<usize>,
    },
    Act {
        action: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        argument: Option<String>,
    },
}

/// The options that an answer counts. Copies are one, unless several may be picked.
pub fn options_of(Perspective { game, catalog, .. }: Perspective<'_>, player: Player) -> Vec<Choice> {
    let Some(question) = game.question() else { return Vec::new() };
    let mut options = question.options_for(player).map(|options| options.to_vec()).unwrap_or_default();
    let mut names = BTreeSet::new();
    options.retain(|option| question.picks.is_some() || names.insert(game.choice_name(catalog, option)));
    options
}

impl Intent {
    /// `None` for an answer, which the page puts together from the question.
    pub fn of(perspective: Perspective<'_>, legal: &Move) -> Option<Self> {
        let Perspective { game, catalog, .. } = perspective;
        let name = |zone: Zone| ZoneRef(zone).to_string();
        Some(match &legal.kind {
            MoveKind::Choose(_) => return None,
            MoveKind::Draw => Self::Draw,
            MoveKind::Pass => Self::Pass,
            MoveKind::Try(zone, place) => Self::Try {
                from: name(*zone),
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
                    Some(Target::Card(card)) => (Some(game.zone_of(card)), Some(game.face(card).0)),
                };
                Self::Play {
                    from: name(game.zone_of(*play.cards().first()?)),
                    cards: play.cards().iter().map(|&card| game.face(card).0).collect(),
                    onto: onto.map(name),
                    on,
                }
            }
        })
    }

    /// The move that is meant, legal or not. A refusal here follows from what the player sees.
    pub fn meaning(
        &self,
        perspective: Perspective<'_>,
        player: Player,
        legal_moves: impl FnOnce() -> Result<Vec<Move>>,
    ) -> Result<Move> {
        let zone = |name: &str| {
            zone_called(perspective.game, name).ok_or_else(|| Problem::illegal("there is no such place"))
        };
        let kind = match self {
            Self::Draw => MoveKind::Draw,
            Self::Pass => MoveKind::Pass,
            Self::Play { from, cards, onto, on } => {
                let target = match (onto.as_deref().map(zone).transpose()?, on) {
                    (None | Some(Zone::Discard), _) => None,
                    (Some(onto), None) => Some(Target::Zone(onto)),
                    (Some(onto), &Some(on)) => {
                        Some(Target::Card(cards_at(perspective, player, onto, &[on])?[0]))
                    }
                };
                MoveKind::play(&cards_at(perspective, player, zone(from)?, cards)?, target)
            }
            Self::Try { from, index } => {
                let from = zone(from)?;
                let place = perspective.places_as_shown(from).get(*index).copied();
                MoveKind::Try(from, place.ok_or_else(no_such_card)?)
            }
            Self::Answer { options } => MoveKind::Choose(answer(perspective, player, options)?),
            Self::Act { .. } => {
                let is_meant = |legal: &Move| Self::of(perspective, legal).as_ref() == Some(self);
                let found = legal_moves()?.into_iter().find(is_meant);
                return found.ok_or_else(|| Problem::illegal("that cannot be done now"));
            }
        };
        Ok(Move { player, kind })
    }
}

fn no_such_card() -> Problem {
    Problem::illegal("you see no such card there")
}

/// Of copies, one that has just been drawn is taken, since after a draw no other may be played.
fn cards_at(perspective: Perspective<'_>, player: Player, zone: Zone, faces: &[u16]) -> Result<Vec<Card>> {
    if faces.is_empty() {
        return Err(Problem::illegal("pick a card first"));
    }
    let game = perspective.game;
    let mut seen = perspective.in_sight(player, zone);
    seen.sort_by_key(|card| game.drawn().last() != Some(card));
    let take = |face: &u16| {
        let place = seen.iter().position(|&card| game.face(card).0 == *face).ok_or_else(no_such_card)?;
        Ok(seen.remove(place))
    };
    faces.iter().map(take).collect()
}

fn answer(perspective: Perspective<'_>, player: Player, picked: &[usize]) -> Result<Choice> {
    let question = perspective.game.question().filter(|question| question.options_for(player).is_some());
    let question = question.ok_or_else(|| Problem::illegal("you are not being asked anything"))?;
    let options = options_of(perspective, player);
    let picked: Option<Vec<Choice>> = picked.iter().map(|&index| options.get(index).cloned()).collect();
    match (picked.as_deref(), &question.picks) {
        (Some(several), Some(_)) => Ok(Choice::Several(several.into())),
        (Some([one]), None) => Ok(one.clone()),
        _ => Err(Problem::illegal("that is not one of the options")),
    }
}
