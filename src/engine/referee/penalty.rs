//! A penalty's way: it is started and added to, reaches its victim, and is passed on, cancelled or drawn.

use super::draw::draw;
use super::question::NO_OPTIONS;
use super::{IS_OUT, Referee, flow, turn};
use crate::engine::catalog::payload::{Payment, PenaltySize};
use crate::engine::catalog::{Call, Hook};
use crate::engine::judge::within_draw_limit;
use crate::engine::model::{Card, Cause, EventKind, Player, Question, Reason};
use crate::engine::state::{Layer, Penalty, Stage, StepKind};
use crate::text::Result;

const NO_PENALTY: &str = "there is no penalty";

pub fn add_layer(referee: &mut Referee<'_>, card: Option<Card>, count: u32, cause: Cause) -> Result<()> {
    let (before, from) = (referee.game.penalty().map_or(0, Penalty::total), referee.game.turn());
    let count = within_draw_limit(referee.catalog, "penalty", i64::from(before + count))? - before;
    let penalty = referee.game.agenda.penalty_or(|| Penalty::sent_by(from));
    penalty.redirected &= card.is_none();
    if count > 0 {
        penalty.layers.push(Layer { card, count, cause });
    }
    Ok(())
}

/// Adds plain cards to the penalty, or starts one in the name of the top card.
pub fn add_penalty(referee: &mut Referee<'_>, count: u32) -> Result<()> {
    if count == 0 {
        referee.note_futile("add_penalty", "the count is 0");
        return Ok(());
    }
    let card = if referee.game.penalty().is_none() { referee.game.top() } else { None };
    add_layer(referee, card, count, referee.game.cause())?;
    if let Some(count) = referee.game.faced_penalty().map(Penalty::total) {
        referee.game.emit(EventKind::PenaltyRaised { count });
    }
    Ok(())
}

/// Picks the victim. A penalty that has already arrived moves on at once.
pub fn send_penalty(referee: &mut Referee<'_>, victim: Player) {
    if referee.game.is_out(victim) {
        referee.note_futile("send_penalty", IS_OUT);
    }
    let sender = referee.game.turn();
    let Some(penalty) = referee.game.agenda.penalty_mut() else {
        return referee.note_futile("send_penalty", NO_PENALTY);
    };
    let had_arrived = penalty.delivered;
    penalty.leave_victim(sender);
    penalty.victim = Some(victim);
    if had_arrived {
        referee.game.queue(StepKind::DeliverPenalty);
    }
}

/// Asks the victim, without holding up their other responses. The first option is the plain one.
pub fn ask_victim(referee: &mut Referee<'_>, question: Question) {
    match referee.game.agenda.penalty_mut() {
        None => referee.note_futile("ask_victim", NO_PENALTY),
        Some(penalty) if !penalty.delivered => {
            referee.note_futile("ask_victim", "the penalty has not reached its victim");
        }
        Some(penalty) if question.options.is_empty() => {
            penalty.question = None;
            referee.note_futile("ask_victim", NO_OPTIONS);
        }
        Some(penalty) => penalty.question = Some(Box::new(question)),
    }
}

/// Gives a pending penalty, and the turn, to its victim.
pub fn deliver_penalty(referee: &mut Referee<'_>) -> Result<()> {
    let game = &mut *referee.game;
    let aimed = game.penalty().and_then(|penalty| penalty.victim).unwrap_or_else(|| game.after(game.turn()));
    let victim = if game.is_out(aimed) { game.after(aimed) } else { aimed };
    let Some(penalty) = game.agenda.penalty_mut() else { return Ok(()) };
    (penalty.victim, penalty.delivered) = (Some(victim), true);
    let (arrival, cause) = (penalty.arrival(victim), penalty.cause());
    game.set_cause(cause);
    // The victim's lost turn takes the place of any skip, so a Skip can pass a penalty on.
    game.order.limit_skips(0);
    game.hand_turn_to(victim, Stage::Start);
    game.counters.set_turn_counted(true);
    let cause = game.emit(EventKind::Penalized { player: victim, count: arrival.count });
    referee.queue_hook(Call::OnPenalty(arrival), cause);
    if flow::defer(referee.game, StepKind::AwaitVictim, cause) { Ok(()) } else { await_victim(referee) }
}

pub fn await_victim(referee: &mut Referee<'_>) -> Result<()> {
    let (game, catalog) = (&mut *referee.game, referee.catalog);
    let Some(penalty) = game.faced_penalty() else { return Ok(()) };
    let may_respond = penalty.question.is_some() || catalog.penalties_can_be_answered();
    // The turn cap is looked at only once the penalty is taken.
    let is_overdue = game.turns() > catalog.max_turns && !catalog.old_results.some_turns_go_uncounted;
    if !may_respond || is_overdue || game.is_decided() {
        return take_penalty(referee);
    }
    if let Some(question) = &penalty.question {
        let asked = EventKind::Asked { player: question.player, prompt: question.prompt.clone() };
        game.set_cause(question.cause);
        game.emit(asked);
    }
    Ok(())
}

/// The victim has answered, and takes the penalty if it is still theirs and no new question is open.
pub fn after_response(referee: &mut Referee<'_>) -> Result<()> {
    let is_due = referee.game.faced_penalty().is_some_and(|penalty| penalty.question.is_none());
    if is_due { take_penalty(referee) } else { Ok(()) }
}

/// The victim draws it all and loses the turn.
pub fn take_penalty(referee: &mut Referee<'_>) -> Result<()> {
    let (victim, cause) = (referee.game.turn(), referee.game.penalty().map(Penalty::cause));
    draw_penalty(referee, victim)?;
    let game = &mut *referee.game;
    game.set_cause(cause.unwrap_or_default());
    if !game.is_decided() {
        game.emit(EventKind::Skipped { player: victim });
    }
    if flow::defer(game, StepKind::Advance, Cause::default()) { Ok(()) } else { turn::advance(referee) }
}

/// Makes any player draw the penalty now. Its victim, if it has arrived, gets a normal turn.
pub fn charge_penalty(referee: &mut Referee<'_>, player: Player) -> Result<()> {
    if referee.game.penalty().is_none() {
        referee.note_futile("charge_penalty", NO_PENALTY);
    } else if referee.game.is_out(player) {
        referee.note_futile("charge_penalty", IS_OUT);
    }
    let (had_arrived, cause) = (referee.game.faced_penalty().is_some(), referee.game.cause());
    draw_penalty(referee, player)?;
    referee.game.set_cause(cause);
    if had_arrived {
        resume_after_penalty(referee);
    }
    Ok(())
}

pub fn cancel_penalty(referee: &mut Referee<'_>) {
    let Some(penalty) = referee.game.agenda.take_penalty() else {
        return referee.note_futile("cancel_penalty", NO_PENALTY);
    };
    referee.game.emit(EventKind::PenaltyCancelled);
    if penalty.delivered {
        resume_after_penalty(referee);
    }
}

/// The victim takes a normal turn, unless the next one has been given to somebody.
fn resume_after_penalty(referee: &mut Referee<'_>) {
    let player = referee.game.order.take_next().unwrap_or(referee.game.turn());
    turn::start_turn(referee, player);
}

/// Where a penalty's cards are drawn, layer by layer.
fn draw_penalty(referee: &mut Referee<'_>, player: Player) -> Result<()> {
    let Some(mut penalty) = referee.game.agenda.take_penalty() else { return Ok(()) };
    let (card, from) = (penalty.card(), penalty.from);
    let call = |count| Call::ChangePenalty(PenaltySize { player, card, from, count });
    let changed = referee.roll(penalty.total().into(), call)?;
    if changed != i64::from(penalty.total()) {
        penalty.resize(within_draw_limit(referee.catalog, "penalty", changed)?);
    }
    for &Layer { card, count, cause } in &penalty.layers {
        referee.game.set_cause(cause);
        match card.filter(|&card| referee.judge().listens(Hook::PayPenalty, card)) {
            Some(card) => referee.run_hook(&Call::PayPenalty(Payment { player, card, from, count }))?,
            None => _ = draw(referee, player, count, &Reason::Penalty)?,
        }
    }
    Ok(())
}
