//! A penalty: cards that someone will have to draw, unless a mod adds to it, passes it on or cancels it.

use smallvec::SmallVec;

use super::Game;
use super::futile::{IS_OUT, NO_OPTIONS, NO_PENALTY};
use super::limits::MAX_DRAW;
use super::payload::{Arrival, Held, Payment, PenaltySize};
use super::step::StepKind;
use super::{
    Answer, Call, Card, Cause, EventKind, FunctionId, Hook, ModId, Player, Question, Reason, Referee,
};
use crate::text::{Problem, Result};

/// What one card, or one effect, adds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layer {
    pub card: Option<Card>,
    pub count: u32,
    pub cause: Cause,
}

pub(super) type Layers = SmallVec<[Layer; 1]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Penalty {
    pub(super) layers: Layers,
    /// `None` until the turn ends, unless a mod picks one: then it is the next player.
    pub victim: Option<Player>,
    /// Who last sent it on its way.
    pub from: Player,
    /// It has reached its victim, who now has the turn.
    pub delivered: bool,
    /// It has changed hands since a card was last added.
    pub redirected: bool,
    /// A question for the victim that does not block their other responses.
    pub question: Option<Box<Question>>,
}

impl Penalty {
    pub fn total(&self) -> u32 {
        self.layers.iter().map(|layer| layer.count).sum()
    }

    /// The last card that added to it.
    pub fn card(&self) -> Option<Card> {
        self.layers.iter().rev().find_map(|layer| layer.card)
    }

    /// What mods are told of it, with this player as its victim.
    pub fn arrival(&self, player: Player) -> Arrival {
        Arrival {
            player,
            card: self.card(),
            from: self.from,
            count: self.total(),
            redirected: self.redirected,
        }
    }

    pub(super) fn cause(&self) -> Cause {
        let layer = self.layers.iter().rev().find(|layer| layer.card.is_some()).or(self.layers.last());
        layer.map(|layer| layer.cause).unwrap_or_default()
    }

    /// The last layer makes up what is missing, and the last layers give up what is too much.
    fn resize(&mut self, total: u32) {
        let mut left = total;
        for layer in &mut self.layers {
            layer.count = layer.count.min(left);
            left -= layer.count;
        }
        if let Some(last) = self.layers.last_mut() {
            last.count += left;
        }
        self.layers.retain(|layer| layer.count > 0);
    }

    /// The victim has responded, so the penalty is on its way again.
    pub(super) fn leave_victim(&mut self, victim: Player) {
        if self.delivered {
            *self = Self {
                layers: std::mem::take(&mut self.layers),
                victim: None,
                from: victim,
                delivered: false,
                redirected: true,
                question: None,
            };
        }
    }
}

impl Game {
    /// Picks the victim. A penalty that has already arrived moves on at once.
    pub fn send_penalty(&mut self, victim: Player) {
        if self.out.contains(victim) {
            self.in_vain("send_penalty", IS_OUT);
        }
        let Some(penalty) = &mut self.penalty else { return self.in_vain("send_penalty", NO_PENALTY) };
        let had_arrived = penalty.delivered;
        penalty.leave_victim(self.turn);
        penalty.victim = Some(victim);
        if had_arrived {
            self.queue(StepKind::DeliverPenalty, self.cause);
        }
    }

    /// Asks the victim, without holding up their other responses. The first option is the plain one.
    pub fn ask_victim(&mut self, question: Question) {
        match &mut self.penalty {
            None => self.in_vain("ask_victim", NO_PENALTY),
            Some(penalty) if !penalty.delivered => {
                self.in_vain("ask_victim", "the penalty has not reached its victim");
            }
            Some(penalty) if question.options.is_empty() => {
                penalty.question = None;
                self.in_vain("ask_victim", NO_OPTIONS);
            }
            Some(penalty) => penalty.question = Some(Box::new(question)),
        }
    }
}

impl Referee<'_> {
    pub(super) fn add_layer(&mut self, card: Option<Card>, count: u32, cause: Cause) -> Result<()> {
        let before = self.game.penalty.as_ref().map_or(0, Penalty::total);
        let count = self.within_draw_limit("penalty", i64::from(before + count))? - before;
        let from = self.game.turn;
        let penalty = self.game.penalty.get_or_insert_with(|| Penalty {
            layers: SmallVec::new(),
            victim: None,
            from,
            delivered: false,
            redirected: false,
            question: None,
        });
        penalty.redirected &= card.is_none();
        if count > 0 {
            penalty.layers.push(Layer { card, count, cause });
        }
        Ok(())
    }

    /// The size of a draw or a penalty, of which less than none is none.
    #[inline]
    pub(super) fn within_draw_limit(&self, what: &str, count: i64) -> Result<u32> {
        if count > MAX_DRAW.into() && !self.catalog.old_results.limits_clamp {
            return Err(Problem::script(format!("a {what} has at most {MAX_DRAW} cards, not {count}")));
        }
        Ok(count.clamp(0, MAX_DRAW.into()) as u32)
    }

    /// Adds plain cards to the penalty, or starts one in the name of the top card.
    pub fn add_penalty(&mut self, count: u32) -> Result<()> {
        if count == 0 {
            self.game.in_vain("add_penalty", "the count is 0");
            return Ok(());
        }
        let card = if self.game.penalty.is_none() { self.game.top() } else { None };
        self.add_layer(card, count, self.game.cause)?;
        if let Some(count) = self.game.faced_penalty().map(Penalty::total) {
            self.game.emit(EventKind::PenaltyRaised { count });
        }
        Ok(())
    }

    /// What a card will add to the penalty, and the function that says so.
    pub fn declared_penalty(&mut self, player: Player, card: Card) -> Result<Option<(FunctionId, u32)>> {
        self.penalty_unless_cancelled(player, card, &[])
    }

    #[inline(always)]
    pub(super) fn penalty_unless_cancelled(
        &mut self,
        player: Player,
        card: Card,
        cancelled: &[ModId],
    ) -> Result<Option<(FunctionId, u32)>> {
        for &function in self.bound(Hook::PenaltyOf, Some(card)) {
            if cancelled.contains(&self.catalog.function(function).owner) {
                continue;
            }
            match self.call(function, &Call::PenaltyOf(Held { player, card }))? {
                Answer::Number(count @ 1..) => {
                    let blame = |problem: Problem| self.rules.blame(function.into(), problem.message());
                    return Ok(Some((function, self.within_draw_limit("penalty", count).map_err(blame)?)));
                }
                Answer::Nothing => {}
                _ => break,
            }
        }
        Ok(None)
    }

    /// Gives a pending penalty, and the turn, to its victim.
    #[inline(never)]
    pub(super) fn deliver_penalty(&mut self) -> Result<()> {
        let game = &mut *self.game;
        let aimed =
            game.penalty.as_ref().and_then(|penalty| penalty.victim).unwrap_or_else(|| game.after(game.turn));
        let victim = if game.out.contains(aimed) { game.after(aimed) } else { aimed };
        let Some(penalty) = &mut game.penalty else { return Ok(()) };
        (penalty.victim, penalty.delivered) = (Some(victim), true);
        let arrival = penalty.arrival(victim);
        game.cause = penalty.cause();
        // The victim's lost turn takes the place of any skip, so a Skip can pass a penalty on.
        game.skips = 0;
        game.hand_turn_to(victim);
        game.turn_is_counted = true;
        let cause = game.emit(EventKind::Penalized { player: victim, count: arrival.count });
        self.queue_hook(Call::OnPenalty(arrival), cause);
        if self.defers(StepKind::AwaitVictim, cause) { Ok(()) } else { self.await_victim() }
    }

    pub(super) fn await_victim(&mut self) -> Result<()> {
        let Some(penalty) = self.game.faced_penalty() else { return Ok(()) };
        let may_respond = penalty.question.is_some() || self.catalog.penalties_can_be_answered();
        // The turn cap is looked at only once the penalty is taken.
        let is_overdue =
            self.game.turns > self.catalog.max_turns && !self.catalog.old_results.some_turns_go_uncounted;
        if !may_respond || is_overdue || self.game.is_decided() {
            return self.take_penalty();
        }
        if let Some(question) = &penalty.question {
            let asked = EventKind::Asked { player: question.player, prompt: question.prompt.clone() };
            self.game.cause = question.cause;
            self.game.emit(asked);
        }
        Ok(())
    }

    /// The victim draws it all and loses the turn.
    pub(super) fn take_penalty(&mut self) -> Result<()> {
        let (victim, cause) = (self.game.turn, self.game.penalty.as_ref().map(Penalty::cause));
        self.pay_penalty(victim)?;
        self.game.cause = cause.unwrap_or_default();
        if !self.game.is_decided() {
            self.game.emit(EventKind::Skipped { player: victim });
        }
        if self.defers(StepKind::Advance, Cause::default()) { Ok(()) } else { self.advance() }
    }

    /// Makes any player draw the penalty now. Its victim, if it has arrived, gets a normal turn.
    pub fn charge_penalty(&mut self, player: Player) -> Result<()> {
        if self.game.penalty.is_none() {
            self.game.in_vain("charge_penalty", NO_PENALTY);
        } else if self.game.out.contains(player) {
            self.game.in_vain("charge_penalty", IS_OUT);
        }
        let (had_arrived, cause) = (self.game.faced_penalty().is_some(), self.game.cause);
        self.pay_penalty(player)?;
        self.game.cause = cause;
        if had_arrived {
            self.resume_after_penalty();
        }
        Ok(())
    }

    /// The victim takes a normal turn, unless the next one has been given to somebody.
    fn resume_after_penalty(&mut self) {
        let player = self.game.next_turn.take().unwrap_or(self.game.turn);
        self.start_turn(player);
    }

    pub fn cancel_penalty(&mut self) {
        let Some(penalty) = self.game.penalty.take() else {
            return self.game.in_vain("cancel_penalty", NO_PENALTY);
        };
        self.game.emit(EventKind::PenaltyCancelled);
        if penalty.delivered {
            self.resume_after_penalty();
        }
    }

    fn pay_penalty(&mut self, player: Player) -> Result<()> {
        let Some(mut penalty) = self.game.penalty.take() else { return Ok(()) };
        let (card, from) = (penalty.card(), penalty.from);
        let call = |count| Call::ChangePenalty(PenaltySize { player, card, from, count });
        let changed = self.change(penalty.total().into(), call)?;
        if changed != i64::from(penalty.total()) {
            penalty.resize(self.within_draw_limit("penalty", changed)?);
        }
        for &Layer { card, count, cause } in &penalty.layers {
            self.game.cause = cause;
            if let Some(card) = card
                && self.listens(Hook::PayPenalty, card)
            {
                self.act(Call::PayPenalty(Payment { player, card, from: penalty.from, count }))?;
            } else {
                self.draw(player, count, &Reason::Penalty)?;
            }
        }
        Ok(())
    }
}
