//! The moves that mods add: when they are open, and taking one.

use std::borrow::Cow;

use super::futile::IS_OUT;
use super::legal::{Verdict, Way, refuse_if};
use super::limits::MAX_ACTIONS_IN_TURN;
use super::payload::Acted;
use super::refusal::Refusal;
use super::step::Offer;
use super::{
    ActionId, Answer, Argument, Call, Choice, EventKind, FunctionId, Move, MoveKind, Player, Players,
    Referee, Role, Timing, Zone,
};
use crate::text::Result;

impl Referee<'_> {
    #[inline(always)]
    pub(super) fn is_offered(&self, player: Player, action: ActionId, argument: &Option<Choice>) -> bool {
        self.game.offers.iter().any(|offer| offer.is_for(player, action, argument))
    }

    /// Whether an action is open, without an offer, to the player on turn or to any other.
    pub(super) fn is_timely(&self, on_turn: bool, timing: Timing) -> bool {
        let has_the_turn = || on_turn && self.game.blocking_question().is_none();
        match timing {
            Timing::Anytime => true,
            Timing::Offered => false,
            Timing::AnyPenalty => {
                self.game.blocking_question().is_none() && self.game.faced_penalty().is_some()
            }
            Timing::Turn => has_the_turn() && self.game.faced_penalty().is_none() && !self.game.faces_skip,
            Timing::Penalty => has_the_turn() && self.game.faced_penalty().is_some(),
        }
    }

    /// Whether any action at all is open without an offer.
    #[inline(always)]
    pub(super) fn is_any_timely(&self, on_turn: bool) -> bool {
        let actions = &self.catalog.actions;
        !actions.are_all_offered()
            && [Timing::Turn, Timing::Anytime, Timing::Penalty, Timing::AnyPenalty]
                .into_iter()
                .any(|timing| actions.any_has(timing) && self.is_timely(on_turn, timing))
    }

    /// Everything that could follow an action's name.
    fn arguments(&self, player: Player, takes: &Argument) -> Vec<Option<Choice>> {
        let players = self.game.active().map(Choice::Player);
        let choices: Cow<'_, [Choice]> = match takes {
            Argument::Nothing => return vec![None],
            Argument::Player => players.collect(),
            Argument::Opponent => players.filter(|other| *other != Choice::Player(player)).collect(),
            Argument::Color => Cow::Borrowed(&self.catalog.color_choices[self.game.side as usize]),
            Argument::Card => {
                self.cards_in_sight(Zone::Hand(player)).iter().copied().map(Choice::Card).collect()
            }
            Argument::OneOf(options) => Cow::Borrowed(options),
        };
        choices.iter().cloned().map(Some).collect()
    }

    pub(super) fn judge_action(
        &mut self,
        player: Player,
        id: ActionId,
        argument: &Option<Choice>,
    ) -> Verdict {
        let action = self.catalog.action(id);
        let offered = self.is_offered(player, id, argument);
        if !offered {
            refuse_if!(!self.is_timely(player == self.game.turn, action.timing), Refusal::NotNow(id));
            refuse_if!(!self.arguments(player, &action.takes).contains(argument), Refusal::WrongArgument(id));
        }
        refuse_if!(self.game.moves_in_turn >= MAX_ACTIONS_IN_TURN, Refusal::TooManyActions);
        let Some(guard) = action.guard else { return Ok(Ok(Way::Normal)) };
        let call = Call::ForbidAction(Acted { player, choice: argument.clone(), offered });
        Ok(match self.call(guard, &call)? {
            Answer::Nothing | Answer::Bool(false) => Ok(Way::Normal),
            reply => Err(Refusal::by(guard, reply)),
        })
    }

    pub(super) fn list_actions(&mut self, player: Player, moves: &mut Vec<Move>) -> Result<()> {
        let start = moves.len();
        for index in 0..self.game.offers.len() {
            let offer = &self.game.offers[index];
            if offer.to == player {
                self.list_action(player, offer.action, offer.argument.clone(), moves, start)?;
            }
        }
        if !self.is_any_timely(player == self.game.turn) {
            return Ok(());
        }
        for (id, action) in self.catalog.all_actions() {
            if self.is_timely(player == self.game.turn, action.timing) {
                for argument in self.arguments(player, &action.takes) {
                    self.list_action(player, id, argument, moves, start)?;
                }
            }
        }
        Ok(())
    }

    fn list_action(
        &mut self,
        player: Player,
        id: ActionId,
        argument: Option<Choice>,
        moves: &mut Vec<Move>,
        start: usize,
    ) -> Result<()> {
        let is_listed = |listed: &Move| match (&listed.kind, &argument) {
            (MoveKind::Act(action, Some(one)), Some(other)) => {
                *action == id && self.game.same_choice(one, other)
            }
            (kind, _) => *kind == MoveKind::Act(id, None),
        };
        if !moves[start..].iter().any(is_listed) && self.judge_action(player, id, &argument)?.is_ok() {
            moves.push(Move { player, kind: MoveKind::Act(id, argument) });
        }
        Ok(())
    }

    /// Opens an action to a player. Whom it is about is its argument, if that is a player.
    #[inline]
    pub fn offer(&mut self, to: Player, action: ActionId, argument: Option<Choice>) {
        let about = if let Some(Choice::Player(player)) = argument { player } else { to };
        if self.game.out.contains(to) {
            self.game.in_vain("offer", IS_OUT);
        }
        if !self.is_offered(to, action, &argument) {
            self.game.offers.push(Offer { to, action, argument, about });
        }
    }

    pub(super) fn take_action(
        &mut self,
        player: Player,
        id: ActionId,
        argument: &Option<Choice>,
    ) -> Result<()> {
        let (catalog, handler) = (self.catalog, self.catalog.action(id).handler);
        let taken =
            self.game.offers.iter().find(|offer| offer.is_for(player, id, argument)).map(|offer| offer.about);
        // First come, first served: the mod's other offers about that player close too.
        let owner = |action: ActionId| catalog.function(catalog.action(action).handler).owner;
        let own_mod = owner(id);
        self.game.offers.retain(|offer| Some(offer.about) != taken || owner(offer.action) != own_mod);

        let action = catalog.action(id);
        let seen_by = if action.is_secret {
            Players::only(player)
        } else {
            Choice::audience(argument.as_ref(), player)
        };
        let acted = EventKind::Acted { player, action: id, argument: argument.clone() };
        self.game.cause = self.game.emit_to(acted, seen_by);
        let call = Call::TakeAction(Acted { player, choice: argument.clone(), offered: taken.is_some() });
        match action.role {
            Some(role) if self.judge_free_turn(player).is_ok() && self.judge_no_question().is_ok() => {
                self.take_turn_by_acting(role, handler, &call)
            }
            _ => self.call(handler, &call).map(|_| ()),
        }
    }

    fn take_turn_by_acting(&mut self, role: Role, handler: FunctionId, call: &Call) -> Result<()> {
        let player = self.game.turn;
        if !self.game.has_drawn {
            self.count_turn_once();
        }
        self.game.offers.clear();
        let (held, rng) = (self.game.hand(player).len(), self.game.rng.clone());
        self.call(handler, call)?;
        match role {
            Role::Draw => self.note_draw(self.game.hand(player).len() > held, self.game.rng != rng),
            Role::Play => self.game.idle_draws = 0,
            Role::Pass => {}
        }
        self.game.queue_end_of_turn();
        Ok(())
    }
}
