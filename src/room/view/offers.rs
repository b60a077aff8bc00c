//! A player's legal moves, in a form that a page can offer without knowing the game.

use std::collections::BTreeSet;

use crate::engine::{Choice, MoveKind, Timing};
use crate::language::msg;
use crate::room::protocol::{Label, MoveJson, OfferJson, RoleJson};
use crate::view::{LegalMove, Perspective, TableView, TurnStage};

/// Longer plays are left for the page to propose.
const MAX_PLAYS: usize = 300;

/// Also gives whether any were left out.
pub fn offers(perspective: Perspective<'_>, view: &TableView) -> (Vec<OfferJson>, bool) {
    // Copies with different backs are one move, since their holder cannot tell them apart.
    let mut known = BTreeSet::new();
    let offers = view.moves.iter().filter_map(|legal| offer(perspective, view, legal));
    let mut listed: Vec<_> = offers.filter(|offer| known.insert(offer.r#move.clone())).collect();
    let mut longer_plays = 0;
    listed.retain(|offer| {
        let is_longer = matches!(&offer.r#move, MoveJson::Play { cards, .. } if cards.len() > 1);
        longer_plays += usize::from(is_longer);
        !is_longer || longer_plays <= MAX_PLAYS
    });
    (listed, longer_plays > MAX_PLAYS || view.has_unlisted_moves)
}

fn offer(perspective: Perspective<'_>, view: &TableView, legal: &LegalMove) -> Option<OfferJson> {
    let (r#move, tag) = (MoveJson::of(perspective, &legal.chosen)?, legal.tag.into());
    let plain = OfferJson {
        r#move,
        tag,
        label: None,
        help: None,
        argument: None,
        combination: None,
        role: None,
        aside: false,
    };
    let language = perspective.language();
    let words = match &legal.chosen.kind {
        MoveKind::Draw if view.penalty.is_some() => msg!("[a button] Take the penalty"),
        MoveKind::Draw | MoveKind::DrawAndWait => msg!("[a button] Draw"),
        MoveKind::Pass if view.stage == TurnStage::FacingSkip => msg!("[a button] Lose the turn"),
        MoveKind::Pass => msg!("[a button] Pass"),
        MoveKind::Act(action, argument) => {
            let action = perspective.catalog.action(*action);
            return Some(OfferJson {
                label: Some(language.action(&action.name)),
                help: Some(language.text(&action.help)),
                argument: argument.as_ref().map(|argument| label(perspective, argument)),
                role: action.role.map(RoleJson::from),
                aside: action.timing == Timing::Anytime && !action.at_once && action.role.is_none(),
                ..plain
            });
        }
        _ => {
            let combination =
                legal.combination.map(|tier| language.name(perspective.catalog.combination_name(tier)));
            return Some(OfferJson { combination, ..plain });
        }
    };
    Some(OfferJson { label: Some(language.say(&words)), ..plain })
}

pub fn label(Perspective { game, catalog, .. }: Perspective<'_>, choice: &Choice) -> Label {
    let text = game.spoken_choice(catalog, choice);
    Label {
        face: if let Choice::Card(card) = *choice { Some(game.face(card).into()) } else { None },
        color: matches!(choice, Choice::Color(_)).then(|| game.choice_name(catalog, choice)),
        seat: if let Choice::Player(player) = *choice { Some(player.into()) } else { None },
        text,
    }
}
