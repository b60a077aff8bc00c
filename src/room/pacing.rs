//! When the bots move. A pause follows from what all can see, so its length tells of no hand.

use super::request::Refused;
use super::view::NoticeKind;
use super::{Millis, Output, Room};
use crate::engine::{Game, Hook, Move, MoveKind, Player, Timing};
use crate::text::{Problem, count};

const TURN_SECONDS: std::ops::RangeInclusive<u32> = 3..=3_600;

#[derive(Default)]
pub struct Pacing {
    changed_at: Millis,
    /// When the pause began.
    looked_at: Millis,
    /// Whose time is running, and since when.
    pub awaited: Option<Player>,
    awaited_since: Millis,
    /// No bot wants to move in this position.
    is_idle: bool,
    pub is_halted: bool,
    /// The bots' moves at which a mod has failed in this position.
    failed: Vec<Move>,
}

impl Pacing {
    pub fn note_change(&mut self, now: Millis, game: Option<&Game>, keeps_the_clock: bool) {
        *self = Self {
            changed_at: now,
            looked_at: now,
            awaited: game.and_then(Game::awaited),
            awaited_since: if keeps_the_clock { self.awaited_since } else { now },
            ..Self::default()
        };
    }

    /// Time stands still in an empty room.
    pub fn wake_up(&mut self, now: Millis) {
        (self.changed_at, self.awaited_since) = (now, now);
        self.look_again(now);
    }

    pub fn look_again(&mut self, now: Millis) {
        (self.looked_at, self.is_idle) = (now, false);
    }

    pub fn waited(&self, now: Millis) -> Millis {
        now.saturating_sub(self.changed_at)
    }
}

impl Room {
    /// When [`Self::tick`] next has anything to do.
    pub fn next_wake(&self) -> Option<Millis> {
        let game = self.session.game().filter(|_| self.is_running())?;
        let for_bots = (!self.pacing.is_idle).then(|| self.pacing.looked_at.saturating_add(self.pause(game)));
        for_bots.into_iter().chain(self.deadline()).min()
    }

    /// Lets one bot move, if its time has come, and any others make their calls.
    pub fn tick(&mut self, now: Millis) -> Output {
        self.now = now;
        if self.next_wake().is_none_or(|wake| wake > now) {
            return Output::default();
        }
        let is_overdue = self.deadline().is_some_and(|deadline| deadline <= now);
        let overdue = if is_overdue { self.awaited_people() } else { Vec::new() };
        // People answer a window first, or a bot would always take it from them.
        let is_window =
            self.session.game().and_then(Game::question).is_some_and(|question| question.is_window());
        let bots_wait = is_window && !self.awaited_people().is_empty();
        let moves =
            |player: Player| overdue.contains(&player) || !bots_wait && self.state.roster.is_bot(player);
        match self.session.bots_move(moves, self.settings.forgetfulness, &self.pacing.failed) {
            Ok(Some(chosen)) => {
                if overdue.contains(&chosen.player) {
                    let name = &self.state.roster.chairs[chosen.player.index()].name;
                    self.announce(format!("Time is up, so a bot moves for {name}."));
                }
                self.make_for_bot(chosen);
                self.let_call(&overdue);
            }
            Ok(None) => {
                self.pacing.is_idle = true;
                if !is_overdue {
                    return Output::default();
                }
                self.pacing.awaited_since = now;
            }
            Err(problem) => self.halt(&problem),
        }
        self.publish()
    }

    pub(super) fn let_bots_call(&mut self) {
        self.let_call(&[]);
    }

    /// A bot that remembers its call makes it at once, or any person could catch it in the pause.
    fn let_call(&mut self, overdue: &[Player]) {
        let Some(game) = self.session.game() else { return };
        let catalog = self.deck.rules().catalog();
        let calls: Vec<Move> = (game.offers().iter())
            .filter(|offer| offer.argument.is_none() && catalog.action(offer.action).at_once)
            .filter(|offer| self.state.roster.is_bot(offer.to) || overdue.contains(&offer.to))
            .map(|offer| Move { player: offer.to, kind: MoveKind::Act(offer.action, None) })
            .collect();
        // An offer to several is a race, in which people must have their chance.
        for call in calls.iter().filter(|call| self.is_only_for(call)).cloned().collect::<Vec<_>>() {
            let chosen =
                self.session.bots_move(|player| player == call.player, self.settings.forgetfulness, &[]);
            if !self.pacing.is_halted && chosen.is_ok_and(|chosen| chosen.as_ref() == Some(&call)) {
                self.make_for_bot(call);
            }
        }
    }

    fn is_only_for(&self, call: &Move) -> bool {
        let offers = self.session.game().map_or(&[][..], Game::offers);
        offers.iter().all(|offer| offer.to == call.player || call.kind != MoveKind::Act(offer.action, None))
    }

    fn make_for_bot(&mut self, chosen: Move) {
        if let Err(problem) = self.make(chosen.clone(), false) {
            self.pacing.failed.push(chosen);
            self.halt(&problem);
        }
    }

    fn halt(&mut self, problem: &Problem) {
        self.pacing.is_halted = true;
        let advice = "the bots wait: mend the mod, or let them go on with another move";
        self.tell_host(NoticeKind::Fault, problem.clone().help(advice).to_string(), Some(problem));
    }

    pub(super) fn resume(&mut self) {
        self.notice = None;
        self.last_failure.clear();
        if std::mem::take(&mut self.pacing.is_halted) {
            self.pacing.wake_up(self.now);
        }
    }

    pub(super) fn set_timer(&mut self, seconds: Option<u32>) -> Result<(), Refused> {
        if seconds.is_some_and(|seconds| !TURN_SECONDS.contains(&seconds)) {
            let (least, most) = TURN_SECONDS.into_inner();
            return Err(Refused::illegal(format!("A turn can have {least} to {most} seconds.")));
        }
        self.state.turn_seconds = seconds;
        self.pacing.awaited_since = self.now;
        self.announce(match seconds {
            Some(seconds) => format!("Each move now has {}.", count(seconds, "second")),
            None => "Moves are no longer timed.".to_owned(),
        });
        Ok(())
    }

    fn is_running(&self) -> bool {
        self.is_playing() && !self.present.is_empty() && !self.pacing.is_halted
    }

    pub(super) fn deadline(&self) -> Option<Millis> {
        let seconds =
            self.state.turn_seconds.filter(|_| self.is_running() && !self.awaited_people().is_empty())?;
        Some(self.pacing.awaited_since.saturating_add(1_000 * Millis::from(seconds)))
    }

    fn awaited_people(&self) -> Vec<Player> {
        let Some(game) = self.session.game() else { return Vec::new() };
        let mut awaited =
            game.question().map_or_else(|| vec![game.turn()], |question| question.asked().to_vec());
        awaited.retain(|&player| !self.state.roster.is_bot(player));
        awaited
    }

    fn pause(&self, game: &Game) -> Millis {
        let (pace, catalog) = (self.settings.pace, self.rules().catalog());
        let last = self.session.moments().find(|moment| moment.mover().is_some() || moment.is_deal());
        let last = last.and_then(|moment| moment.made());
        // An offer to only some may follow from their cards, and so must not show in the pause.
        let has_offer =
            |player: Player| game.offers().iter().any(|offer| game.are_partners(offer.to, player));
        let anyone_may_answer = catalog.actions.iter().any(|action| action.timing == Timing::AnyPenalty);
        let anyone_may_play =
            catalog.uses(Hook::AllowOutOfTurn) && last.is_some_and(|last| !last.kind.cards().is_empty());
        if game.question().is_some_and(|question| question.poll.is_some()) {
            pace / 3
        } else if game.active().all(|player| self.state.roster.is_bot(player)) {
            pace
        } else if game.active().all(has_offer) {
            pace.saturating_mul(3)
        } else if last.is_none() || anyone_may_play || anyone_may_answer && game.faced_penalty().is_some() {
            pace.saturating_mul(2)
        } else {
            pace
        }
    }
}
