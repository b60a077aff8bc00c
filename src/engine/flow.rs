//! The flow of a turn: a move queues steps, and the steps run until a player is needed.

use super::limits::{MAX_EVENTS, MAX_STEPS, MAX_TURNS_IN_MOVE};
use super::payload::Who;
use super::step::StepKind;
use super::{Call, Cause, Choice, Ending, Move, MoveKind, Phase, PlainMove, Player, Referee};
use crate::text::{Problem, Result};

/// What one move has set off too many of.
enum Excess {
    Steps,
    Turns,
}

impl Referee<'_> {
    /// The direct effect of a legal move.
    pub(super) fn begin(&mut self, chosen: &Move) -> Result<()> {
        let player = chosen.player;
        match &chosen.kind {
            MoveKind::Play(card) => self.begin_plain(player, PlainMove::Play(*card)),
            MoveKind::Draw => self.begin_plain(player, PlainMove::Draw),
            MoveKind::Pass => self.begin_plain(player, PlainMove::Pass),
            MoveKind::PlaySeveral(cards) => self.play(player, cards, None),
            MoveKind::PlayOnto(cards, target) => self.play(player, cards, Some(*target)),
            MoveKind::Try(source, place) => self.try_card(player, *source, *place),
            MoveKind::Choose(choice) => self.answer(player, Some(choice)),
            MoveKind::Act(action, argument) => self.take_action(player, *action, argument),
        }
    }

    #[inline(always)]
    pub(super) fn begin_plain(&mut self, player: Player, chosen: PlainMove) -> Result<()> {
        match chosen {
            PlainMove::Play(card) => self.play_one(player, card),
            PlainMove::Draw if self.game.faced_penalty().is_some() => {
                self.game.offers.clear();
                self.take_penalty()
            }
            PlainMove::Draw => self.draw_on_turn(player),
            PlainMove::Pass if self.game.blocking_question().is_some() => self.answer(player, None),
            PlainMove::Pass => {
                self.pass(player);
                Ok(())
            }
            PlainMove::Name(color) => self.answer(player, Some(&Choice::Color(color))),
        }
    }

    /// Queues the last step of a move or of a step, if it has others to wait for. If not, it would run
    /// next, and the caller does its work at once.
    #[inline(always)]
    pub(super) fn defers(&mut self, step: StepKind, cause: Cause) -> bool {
        let has_to_wait = !self.game.queued.is_empty();
        if has_to_wait {
            self.game.queue(step, cause);
        } else {
            self.game.cause = cause;
        }
        has_to_wait
    }

    /// Runs what a step queued, in order, and then the older steps.
    #[inline(always)]
    pub(super) fn run_steps(&mut self) -> Result<()> {
        if self.game.backlog() > 0 || self.settle()? { self.run_backlog() } else { Ok(()) }
    }

    #[inline(never)]
    fn run_backlog(&mut self) -> Result<()> {
        let first_event = self.game.events.len();
        let first_turn = self.game.turns;
        let mut culprit = Cause::default();
        for _ in 0..MAX_STEPS {
            self.line_up_steps();
            let waits = self.game.blocking_question().is_some_and(|question| self.may_ask(question));
            let Some(step) = self.game.steps.pop_if(|_| !waits) else {
                if self.game.steps.is_empty() && self.settle()? {
                    continue;
                }
                return Ok(());
            };
            if step.cause.function().is_some() {
                culprit = step.cause;
            }
            self.game.cause = step.cause;
            self.run(step.kind)?;
            if self.game.events.len() - first_event > MAX_EVENTS {
                break;
            }
            // Hooks that end every turn would else run into the turn cap, which blames nobody.
            if self.game.turns - first_turn > MAX_TURNS_IN_MOVE {
                return Err(self.runaway(Excess::Turns, culprit));
            }
        }
        Err(self.runaway(Excess::Steps, culprit))
    }

    #[cold]
    fn runaway(&self, excess: Excess, culprit: Cause) -> Problem {
        let by_a_mod =
            self.game.events.iter().rev().map(|event| event.cause).find(|cause| cause.function().is_some());
        let excess = match excess {
            Excess::Turns => format!("{MAX_TURNS_IN_MOVE} turns"),
            Excess::Steps => format!("{MAX_STEPS} steps or events"),
        };
        let message = format!("one move set off more than {excess}; hooks may be setting each other off");
        self.rules.blame(by_a_mod.unwrap_or(culprit), &message)
    }

    #[inline(always)]
    fn line_up_steps(&mut self) {
        let game = &mut *self.game;
        while let Some(step) = game.queued.pop() {
            game.steps.push(step);
        }
    }

    #[inline(always)]
    fn run(&mut self, kind: StepKind) -> Result<()> {
        match kind {
            StepKind::Hook(call) => self.call_all(self.listeners(&call), &call)?,
            StepKind::OnPlay(play) => self.act(Call::OnPlay(play))?,
            // The hand may have grown again while this waited.
            StepKind::OnOneCard(player) if self.game.hand(player).len() != 1 => {}
            StepKind::OnOneCard(player) => self.act(Call::OnOneCard(Who { player }))?,
            StepKind::Functions(work) => self.call_all(&work.0, &work.1)?,
            StepKind::Ask(question) => self.put_question(question, true)?,
            // It is run only if it can no longer be asked as it was.
            StepKind::Wait(question) => self.put_question(question, false)?,
            StepKind::NameColor(_) if self.game.color.is_some() => {}
            StepKind::NameColor(player) => self.ask_for_color(player)?,
            StepKind::AfterDraw => self.after_draw()?,
            StepKind::EndTurn => self.end_turn()?,
            StepKind::DeliverPenalty => self.deliver_or_advance()?,
            StepKind::AwaitVictim => self.await_victim()?,
            StepKind::AfterResponse => {
                if self.game.faced_penalty().is_some_and(|penalty| penalty.question.is_none()) {
                    self.take_penalty()?;
                }
            }
            StepKind::Advance => self.advance()?,
            StepKind::AcceptSkip => self.accept_skip()?,
            StepKind::EndRound(winner) => self.end_round(winner, Ending::Declared)?,
            StepKind::CheckLastLeft => {
                if self.last_team_left() {
                    self.check_for_winner()?;
                }
            }
            StepKind::FinishRound => self.finish_round()?,
        }
        Ok(())
    }

    /// With no steps left, looks for what a move outside the flow of the turn has brought about.
    /// Returns whether there is more to run.
    #[inline(always)]
    fn settle(&mut self) -> Result<bool> {
        if self.game.phase != Phase::Playing {
            return Ok(false);
        }
        if self.check_for_winner()? {
            if self.game.last_mover == self.game.turn {
                self.count_turn_at_its_end();
            }
            return Ok(true);
        }
        let game = &mut *self.game;
        if game.out.contains(game.turn) {
            game.penalty.take_if(|penalty| penalty.delivered);
            game.faces_skip = false;
            game.queue(StepKind::EndTurn, Cause::default());
        } else if self.game.color.is_none() && self.card_without_color(self.game.turn)?.is_some() {
            self.game.queue(StepKind::NameColor(self.game.turn), Cause::default());
        }
        Ok(!self.game.queued.is_empty())
    }
}
