//! A turn: counting it, drawing and passing in it, letting it go on, and handing it to the next player.

use super::Game;
use super::payload::Who;
use super::step::StepKind;
use super::{Call, Cause, Ending, EventKind, Hook, Player, Reason, Referee, Zone};
use crate::text::Result;

impl Game {
    #[inline]
    pub(super) fn hand_turn_to(&mut self, player: Player) {
        self.turn = player;
        self.has_drawn = false;
        self.drawn.clear();
        self.played.clear();
        self.played_several = false;
        self.turn_is_counted = false;
        self.keeps_turn = false;
        self.goes_on = false;
        self.faces_skip = false;
    }

    #[inline]
    pub(super) fn close_offers(&mut self) {
        // Clearing is a call even when there are none.
        if !self.offers.is_empty() {
            self.offers.clear();
        }
    }

    /// The player on turn moves again when this move is done, and it stays one turn.
    pub fn keep_turn(&mut self) {
        self.keeps_turn = true;
    }

    /// Ends a turn that would otherwise go on. A victim who faces a penalty takes it.
    pub fn end_turn(&mut self) {
        self.keeps_turn = false;
        self.queue_end_of_turn();
    }

    pub(super) fn queue_end_of_turn(&mut self) {
        let ends_anyway = |kind: &StepKind| kind.ends_turn() && *kind != StepKind::AfterDraw;
        if let Some(penalty) = self.penalty.as_mut().filter(|penalty| penalty.delivered) {
            penalty.question = None;
            self.queue(StepKind::AfterResponse, self.cause);
        } else if self.faces_skip {
            self.queue(StepKind::AcceptSkip, self.cause);
        } else if !self.steps.iter().chain(&self.queued).any(|step| ends_anyway(&step.kind)) {
            self.queue(StepKind::EndTurn, self.cause);
        }
    }

    #[cold]
    fn forget_ends_of_turn(&mut self) {
        self.steps.retain(|step| !step.kind.ends_turn());
    }

    /// Returns whether the turn goes on.
    #[inline]
    fn go_on_if_kept(&mut self) -> bool {
        if !self.keeps_turn {
            return false;
        }
        self.keeps_turn = false;
        if self.out.contains(self.turn) || self.out_of_cards().is_some() {
            return false;
        }
        self.goes_on = true;
        self.has_drawn = false;
        self.drawn.clear();
        true
    }

    #[inline]
    fn is_to_be_skipped(&self, player: Player) -> bool {
        self.skips > 0 || self.lost_turns[player.index()] > 0
    }

    pub(super) fn use_up_skip(&mut self, player: Player) {
        match self.skips {
            0 => self.lost_turns[player.index()] = self.lost_turns[player.index()].saturating_sub(1),
            _ => self.skips -= 1,
        }
    }

    fn lose_turn(&mut self, player: Player) {
        self.use_up_skip(player);
        self.emit_for_the_skip(EventKind::Skipped { player });
    }

    fn emit_for_the_skip(&mut self, kind: EventKind) {
        let cause = std::mem::replace(&mut self.cause, self.skip_cause);
        self.emit(kind);
        self.cause = cause;
    }

    /// Whether a draw could bring a card, perhaps after a reshuffle.
    pub fn has_cards_to_draw(&self, reshuffles: bool) -> bool {
        !self.pile.is_empty() || reshuffles && self.discard.len() > 1
    }
}

impl Referee<'_> {
    #[inline]
    pub(super) fn count_turn(&mut self) {
        self.game.turns += 1;
        self.game.turn_is_counted = true;
        self.game.moves_in_turn = 0;
    }

    #[inline]
    pub(super) fn count_turn_once(&mut self) {
        if !(self.game.goes_on && self.game.turn_is_counted) {
            self.count_turn();
        }
    }

    /// Counts a turn that is ending with no play or draw in it, as when an action ends it.
    #[inline]
    pub(super) fn count_turn_at_its_end(&mut self) {
        if !self.game.turn_is_counted && !self.catalog.old_results.some_turns_go_uncounted {
            self.count_turn();
        }
    }

    pub(super) fn draw_on_turn(&mut self, player: Player) -> Result<()> {
        self.count_turn_once();
        let game = &mut *self.game;
        game.close_offers();
        game.has_drawn = true;
        let rng = game.rng.clone();
        let brought = self.draw_cards(player, 1, &Reason::Turn)?;
        self.note_draw(brought > 0, self.game.rng != rng);
        if self.defers(StepKind::AfterDraw, Cause::default()) { Ok(()) } else { self.after_draw() }
    }

    #[inline(always)]
    pub(super) fn after_draw(&mut self) -> Result<()> {
        if self.may_play_after_draw()? {
            return Ok(());
        }
        self.game.cause = Cause::default();
        self.end_turn()
    }

    /// Counts towards a stall a draw that brought nothing, unless that was only luck.
    #[inline]
    pub(super) fn note_draw(&mut self, brought_cards: bool, was_left_to_chance: bool) {
        let was_lucky = was_left_to_chance && self.game.has_cards_to_draw(self.catalog.format.reshuffles);
        self.game.idle_draws = if brought_cards || was_lucky { 0 } else { self.game.idle_draws + 1 };
    }

    /// Whether a turn goes on after its draw.
    #[inline(always)]
    fn may_play_after_draw(&mut self) -> Result<bool> {
        let player = self.game.turn;
        if self.catalog.has_whole_plays() {
            let mut plays = Vec::new();
            if self.judge_presence(player).is_ok() {
                self.list_whole_plays(player, &mut plays)?;
            }
            return Ok(!plays.is_empty());
        }
        match self.game.drawn.last() {
            // A card that was just drawn is the last in the hand.
            Some(card) if self.cards_in_sight(Zone::Hand(player)).iter().rev().any(|held| held == card) => {
                self.can_play(player, *card)
            }
            _ => Ok(false),
        }
    }

    pub(super) fn pass(&mut self, player: Player) {
        if self.game.faces_skip {
            self.game.offers.clear();
            return self.game.queue(StepKind::AcceptSkip, Cause::default());
        }
        if !self.game.has_drawn && !self.game.goes_on {
            self.game.offers.clear();
            self.count_turn();
        }
        let cause = self.game.emit(EventKind::Passed { player });
        self.queue_hook(Call::OnPass(Who { player }), cause);
        self.game.queue(StepKind::EndTurn, cause);
    }

    pub(super) fn accept_skip(&mut self) -> Result<()> {
        if !std::mem::take(&mut self.game.faces_skip) {
            return Ok(());
        }
        let player = self.game.turn;
        self.game.lose_turn(player);
        self.advance()
    }

    #[inline(always)]
    pub(super) fn end_turn(&mut self) -> Result<()> {
        let cause = self.game.cause;
        self.count_turn_at_its_end();
        // `game.end_turn()` may have been called in a turn that was ending anyway.
        if !self.game.steps.is_empty() {
            self.game.forget_ends_of_turn();
        }
        if self.game.go_on_if_kept() {
            return Ok(());
        }
        if !self.catalog.uses(Hook::OnTurnEnd) {
            return self.deliver_or_advance();
        }
        self.queue_hook(Call::OnTurnEnd(Who { player: self.game.turn }), cause);
        self.game.queue(StepKind::DeliverPenalty, cause);
        Ok(())
    }

    #[inline(always)]
    pub(super) fn deliver_or_advance(&mut self) -> Result<()> {
        if self.game.go_on_if_kept() {
            return Ok(());
        }
        if self.game.penalty.is_some() { self.deliver_penalty() } else { self.advance() }
    }

    /// Checks for a winner, then moves the turn on, using up skips.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Result<()> {
        if self.check_for_winner()? {
            return Ok(());
        }
        if self.game.idle_draws >= self.game.active_count() {
            return self.end_round(None, Ending::Stalled);
        }
        if self.game.turns >= self.catalog.max_turns {
            return self.end_round(None, Ending::TurnCap);
        }
        let game = &mut *self.game;
        if game.played_several && !self.catalog.old_results.skips_reach_their_player {
            game.skips = game.skips.min(game.active_count().saturating_sub(1) as u32);
        }
        let named = game.next_turn.take().filter(|&player| !game.out.contains(player));
        let next = named.unwrap_or_else(|| game.after(game.turn));
        if game.is_to_be_skipped(next) {
            self.skip_from(next);
        } else {
            self.start_turn(next);
        }
        Ok(())
    }

    #[inline(never)]
    fn skip_from(&mut self, mut next: Player) {
        let game = &mut *self.game;
        while game.is_to_be_skipped(next) {
            // Hands play no part in whether the game waits, so waiting tells nothing.
            if self.catalog.uses(Hook::AllowSkipResponse) {
                game.hand_turn_to(next);
                game.faces_skip = true;
                game.emit_for_the_skip(EventKind::SkipFaced { player: next });
                return;
            }
            game.lose_turn(next);
            next = game.after(next);
        }
        self.start_turn(next);
    }

    #[inline(always)]
    pub(super) fn start_turn(&mut self, player: Player) {
        self.game.hand_turn_to(player);
        self.queue_hook(Call::OnTurnStart(Who { player }), Cause::default());
    }
}
