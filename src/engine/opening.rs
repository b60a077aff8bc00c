//! Finding a card that may open the round.

use super::payload::Held;
use super::{Call, Card, Cause, EventKind, FunctionId, Referee, Zone};
use crate::text::Result;

/// After this many, luck has had its chance and the deck is searched.
const MAX_TRIES: usize = 200;

impl Referee<'_> {
    /// Turns up cards until one may open: the arranged ones, and then, if `at_random`, the pile's.
    pub(super) fn turn_up(&mut self, arranged: &[Card], at_random: bool) -> Result<Option<Card>> {
        let mut arranged = arranged.iter().copied();
        for tries in 1.. {
            let next = arranged.next().or_else(|| if at_random { self.game.pile.pop() } else { None });
            let Some(card) = next else { break };
            match self.veto_on_opening(card)? {
                Some(function) if tries < MAX_TRIES => self.put_back(card, function),
                veto => {
                    arranged.for_each(|unused| self.slip_into_pile(unused));
                    return match veto {
                        Some(_) => self.or_one_that_may_open(card, at_random).map(Some),
                        None => Ok(Some(card)),
                    };
                }
            }
        }
        Ok(None)
    }

    /// The card, or else the first that may open, whose place it then takes.
    pub(super) fn or_one_that_may_open(&mut self, card: Card, from_hands_too: bool) -> Result<Card> {
        if self.catalog.old_results.forbidden_card_may_open {
            return Ok(card);
        }
        let Some(function) = self.veto_on_opening(card)? else { return Ok(card) };
        let mut others = self.game.pile.clone();
        if from_hands_too {
            others.extend(self.game.hands.all_cards());
        }
        for other in others {
            if self.veto_on_opening(other)?.is_none() {
                let zone = self.game.zone_of(other);
                self.game.lift(other);
                match zone {
                    Zone::Hand(player) => self.game.hands.add(player, card),
                    _ => self.slip_into_pile(card),
                }
                return Ok(other);
            }
        }
        let problem = self.rules.blame(function.into(), "every card is forbidden to open the round");
        Err(problem.help("`forbid_open` must let some card through"))
    }

    pub(super) fn slip_into_pile(&mut self, card: Card) {
        let game = &mut *self.game;
        let place = game.rng.below(game.pile.len() + 1);
        game.pile.insert(place, card);
    }

    fn veto_on_opening(&mut self, card: Card) -> Result<Option<FunctionId>> {
        let call = Call::ForbidOpen(Held { player: self.game.dealer, card });
        Ok(self.decide(call)?.map(|(function, _)| function))
    }

    fn put_back(&mut self, card: Card, forbidden_by: FunctionId) {
        let game = &mut *self.game;
        game.cause = forbidden_by.into();
        game.emit(EventKind::PutBack { face: game.face(card) });
        game.cause = Cause::default();
        game.pile.push(card);
        game.rng.shuffle(&mut game.pile);
    }
}
