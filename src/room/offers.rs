//! A player's legal moves, in a form that a page can offer without knowing the game.

use std::collections::BTreeSet;

use serde::Serialize;

use super::intent::Intent;
use crate::engine::{Choice, MoveKind, Role};
use crate::text::capitalized;
use crate::view::{LegalMove, Perspective, TableView, TurnStage};

/// Longer plays are left for the page to propose.
const MAX_PLAYS: usize = 300;

#[derive(Default)]
pub struct Offers<'a> {
    pub listed: Vec<Offer<'a>>,
    pub has_more: bool,
}

#[derive(Serialize)]
pub struct Offer<'a> {
    #[serde(rename = "move")]
    intent: Intent,
    tag: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    argument: Option<Label>,
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'static str>,
}

#[derive(Serialize)]
pub struct Label {
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    face: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seat: Option<u8>,
}

impl Label {
    pub fn of(Perspective { game, catalog, .. }: Perspective<'_>, choice: &Choice) -> Self {
        let text = game.choice_name(catalog, choice);
        Self {
            face: if let Choice::Card(card) = choice { Some(game.face(*card).0) } else { None },
            color: matches!(choice, Choice::Color(_)).then(|| text.clone()),
            seat: if let Choice::Player(player) = choice { Some(player.0) } else { None },
            text,
        }
    }
}

impl<'a> Offers<'a> {
    pub fn of(perspective: Perspective<'a>, view: &TableView) -> Self {
        // Copies with different backs are one move, since their holder cannot tell them apart.
        let mut known = BTreeSet::new();
        let offers = view.moves.iter().filter_map(|legal| Offer::of(perspective, view, legal));
        let mut listed: Vec<Offer<'_>> = offers.filter(|offer| known.insert(offer.intent.clone())).collect();
        let mut longer_plays = 0;
        listed.retain(|offer| {
            let is_longer = matches!(&offer.intent, Intent::Play { cards, .. } if cards.len() > 1);
            longer_plays += usize::from(is_longer);
            !is_longer || longer_plays <= MAX_PLAYS
        });
        Self { listed, has_more: longer_plays > MAX_PLAYS || view.has_unlisted_plays }
    }
}

impl<'a> Offer<'a> {
    fn of(perspective: Perspective<'a>, view: &TableView, legal: &LegalMove) -> Option<Self> {
        let intent = Intent::of(perspective, &legal.chosen)?;
        let plain =
            Self { intent, tag: legal.tag.name(), label: None, help: None, argument: None, role: None };
        let label = match &legal.chosen.kind {
            MoveKind::Draw if view.penalty.is_some() => "Take the penalty",
            MoveKind::Draw => "Draw",
            MoveKind::Pass if view.stage == TurnStage::FacingSkip => "Lose the turn",
            MoveKind::Pass => "Pass",
            MoveKind::Act(action, argument) => {
                let action = perspective.catalog.action(*action);
                return Some(Self {
                    label: Some(capitalized(&action.name.replace('-', " "))),
                    help: Some(&action.help),
                    argument: argument.as_ref().map(|argument| Label::of(perspective, argument)),
                    role: action.role.map(|role| match role {
                        Role::Play => "play",
                        Role::Draw => "draw",
                        Role::Pass => "pass",
                    }),
                    ..plain
                });
            }
            _ => return Some(plain),
        };
        Some(Self { label: Some(label.to_owned()), ..plain })
    }
}
