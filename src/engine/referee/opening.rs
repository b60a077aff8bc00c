//! Finding a card that may open the round.

use super::Referee;
use crate::engine::catalog::Call;
use crate::engine::catalog::payload::Held;
use crate::engine::model::{Card, Cause, EventKind, FunctionId, Zone};
use crate::engine::state::Game;
use crate::text::Result;

/// After this many cards have been put back, the deck is searched.
const MAX_TRIES: usize = 200;

/// Turns up cards until one may open: the arranged ones, and then, if `at_random`, the pile's.
pub fn turn_up(referee: &mut Referee<'_>, arranged: &[Card], at_random: bool) -> Result<Option<Card>> {
    let mut arranged = arranged.iter().copied();
    for tries in 1.. {
        let from_pile = || if at_random { referee.game.cards.change(Zone::Pile, Vec::pop) } else { None };
        let Some(card) = arranged.next().or_else(from_pile) else { break };
        match veto_on_opening(referee, card)? {
            Some(function) if tries < MAX_TRIES => put_back(referee.game, card, function),
            veto => {
                arranged.for_each(|unused| slip_into_pile(referee.game, unused));
                return match veto {
                    Some(_) => or_one_that_may_open(referee, card, at_random).map(Some),
                    None => Ok(Some(card)),
                };
            }
        }
    }
    Ok(None)
}

/// The card, or else the first that may open, whose place it then takes.
pub fn or_one_that_may_open(referee: &mut Referee<'_>, card: Card, from_hands_too: bool) -> Result<Card> {
    if referee.catalog.old_results.forbidden_card_may_open {
        return Ok(card);
    }
    let Some(function) = veto_on_opening(referee, card)? else { return Ok(card) };
    let mut others = referee.game.pile().to_vec();
    if from_hands_too {
        others.extend(referee.game.cards.in_hands());
    }
    for other in others {
        if veto_on_opening(referee, other)?.is_none() {
            let zone = referee.game.zone_of(other);
            referee.game.cards.take_from(zone, other);
            match zone {
                Zone::Hand(_) => referee.game.cards.lay(card, zone),
                _ => slip_into_pile(referee.game, card),
            }
            return Ok(other);
        }
    }
    let problem = referee.rules.blame(function.into(), "every card is forbidden to open the round");
    Err(problem.help("`forbid_open` must let some card through"))
}

pub fn slip_into_pile(game: &mut Game, card: Card) {
    game.cards.change(Zone::Pile, |pile| pile.insert(game.rng.below(pile.len() + 1), card));
}

fn veto_on_opening(referee: &Referee<'_>, card: Card) -> Result<Option<FunctionId>> {
    let call = Call::ForbidOpen(Held { player: referee.game.dealer(), card });
    Ok(referee.judge().decide(&call)?.map(|(function, _)| function))
}

fn put_back(game: &mut Game, card: Card, forbidden_by: FunctionId) {
    game.set_cause(forbidden_by.into());
    game.emit(EventKind::PutBack { face: game.face(card) });
    game.set_cause(Cause::default());
    game.cards.lay(card, Zone::Pile);
    game.cards.change(Zone::Pile, |pile| game.rng.shuffle(pile));
}
