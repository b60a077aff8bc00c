//! When the bots move, and the turn timer. Pauses depend only on what everyone sees, so their lengths
//! give no card away.

use super::is_playing;
use super::races::continues_a_poll;
use super::roster::Roster;
use crate::engine::{Catalog, Event, EventKind, Game, Move, MoveKind, Player, Rng, Timing};
use crate::language::{Message, msg};
use crate::room::protocol::Refused;
use crate::room::shell::Millis;
use crate::session::Session;
use crate::session::against_bots::bots_move;
use crate::text::Result;

const TURN_SECONDS: std::ops::RangeInclusive<u32> = 3..=3_600;
/// A longer wait for a move is a break, and counts as this much of the round's time.
const MAX_WAIT: Millis = 120_000;

#[derive(Default)]
pub struct Pacing {
    pace: Millis,
    turn_seconds: Option<u32>,
    now: Millis,
    changed_at: Millis,
    paused_at: Millis,
    /// Whose timer is running, and since when.
    awaited: Option<Player>,
    awaited_since: Millis,
    /// When the open race began.
    raced_since: Millis,
    /// No bot wants to move in this position.
    is_idle: bool,
    is_halted: bool,
    /// The bots' moves at which a mod has failed in this position.
    failed: Vec<Move>,
}

impl Pacing {
    pub fn new(pace: Millis, turn_seconds: Option<u32>) -> Self {
        Self { pace, turn_seconds, ..Self::default() }
    }

    pub fn set_time(&mut self, now: Millis) {
        self.now = now;
    }

    pub fn turn_seconds(&self) -> Option<u32> {
        self.turn_seconds
    }

    /// Gives the line to announce.
    pub fn set_timer(&mut self, seconds: Option<u32>) -> Result<Message, Refused> {
        if seconds.is_some_and(|seconds| !TURN_SECONDS.contains(&seconds)) {
            let (least, most) = TURN_SECONDS.into_inner();
            return Err(Refused::illegal(msg!("A turn can have {least} to {most} seconds.", least, most)));
        }
        (self.turn_seconds, self.awaited_since) = (seconds, self.now);
        Ok(match seconds {
            Some(seconds) => msg!("Each move now has {seconds} {seconds: second | seconds}.", seconds),
            None => msg!("Moves are no longer timed."),
        })
    }

    /// Since the last change of position.
    pub fn waited(&self, now: Millis) -> Millis {
        now.saturating_sub(self.changed_at)
    }

    /// For a new position.
    pub fn reset(&mut self, game: Option<&Game>) {
        let (now, awaited) = (self.now, game.and_then(Game::awaited));
        *self = Self { now, awaited, ..Self::new(self.pace, self.turn_seconds) };
        self.restart_clocks();
    }

    /// After the session's last move or deal. Gives the time that it took.
    pub fn note_moment(&mut self, session: &Session, catalog: &Catalog) -> Millis {
        let (moment, game, since) = (session.last_moment(), session.game(), self.awaited_since);
        let waited = moment.made().map_or(0, |_| self.waited(self.now).min(MAX_WAIT));
        let keeps_timer = match moment.made().map(|made| &made.kind) {
            Some(MoveKind::Act(action, _)) if catalog.action(*action).role.is_none() => {
                game.and_then(Game::awaited) == self.awaited
            }
            _ => game.is_some_and(|game| continues_a_poll(&moment.events, game)),
        };
        let (raced_since, is_asked) =
            (self.raced_since, |it: &Event| matches!(it.kind, EventKind::Asked { .. }));
        self.reset(game);
        if !moment.events.iter().any(is_asked) {
            self.raced_since = raced_since;
        }
        if keeps_timer {
            self.awaited_since = since;
        }
        waited
    }

    /// So that the time in an empty or halted room does not count.
    pub fn restart_clocks(&mut self) {
        (self.changed_at, self.awaited_since, self.raced_since) = (self.now, self.now, self.now);
        self.restart_pause();
    }

    pub fn restart_pause(&mut self) {
        (self.paused_at, self.is_idle) = (self.now, false);
    }

    pub fn is_halted(&self) -> bool {
        self.is_halted
    }

    /// Stops the bots after a mod has failed. They will not try that move again here.
    pub fn halt(&mut self, failed: Option<Move>) {
        self.is_halted = true;
        self.failed.extend(failed);
    }

    pub fn resume(&mut self) {
        if std::mem::take(&mut self.is_halted) {
            self.restart_clocks();
        }
    }

    fn running_game<'a>(&self, session: &'a Session, roster: &Roster) -> Option<&'a Game> {
        session.game().filter(|_| is_playing(session) && !roster.connected().is_empty() && !self.is_halted)
    }

    pub fn deadline(&self, session: &Session, roster: &Roster) -> Option<Millis> {
        let (seconds, game) = self.turn_seconds.zip(self.running_game(session, roster))?;
        let deadline = self.awaited_since.saturating_add(1_000 * Millis::from(seconds));
        (!awaited_people(game, roster).is_empty()).then_some(deadline)
    }

    pub fn next_wake(&self, session: &Session, roster: &Roster, catalog: &Catalog) -> Option<Millis> {
        let game = self.running_game(session, roster)?;
        let after_pause = || self.paused_at.saturating_add(self.pause(game, session, roster, catalog));
        let for_bots = (!self.is_idle).then(|| self.next_reaction(game, roster).unwrap_or_else(after_pause));
        for_bots.into_iter().chain(self.deadline(session, roster)).min()
    }

    /// The people whose time is up.
    pub fn overdue(&self, session: &Session, roster: &Roster) -> Vec<Player> {
        let is_overdue = self.deadline(session, roster).is_some_and(|deadline| deadline <= self.now);
        session.game().filter(|_| is_overdue).map_or_else(Vec::new, |game| awaited_people(game, roster))
    }

    /// The next move of a bot, or one for a person whose time is up. With none, the bots go idle.
    pub fn due_move(
        &mut self,
        session: &Session,
        roster: &Roster,
        forgetfulness: u8,
    ) -> Result<Option<Move>> {
        let overdue = self.overdue(session, roster);
        // People answer a window first, or a bot would always take it from them.
        let bots_wait = session.game().is_some_and(|game| {
            game.question().is_some_and(|it| it.is_window()) && !awaited_people(game, roster).is_empty()
        });
        let may_move = |player: Player| overdue.contains(&player) || !bots_wait && roster.is_bot(player);
        let chosen = bots_move(session, may_move, forgetfulness, &self.failed)?;
        self.is_idle |= chosen.is_none();
        if chosen.is_none() && !overdue.is_empty() {
            self.awaited_since = self.now;
        }
        Ok(chosen)
    }

    /// When the next bot reacts in a race. Each takes from one pace to two and a half, by a chance that
    /// follows from the clock and not from the game's secret seed.
    fn next_reaction(&self, game: &Game, roster: &Roster) -> Option<Millis> {
        let race = game.blocking_question().filter(|question| question.is_race())?.poll.as_ref()?;
        let done = race.answers.iter().filter(|(player, _)| roster.is_bot(*player)).count();
        let left = race.waiting.iter().filter(|(player, _)| roster.is_bot(*player)).count();
        let mut rng = Rng::new(self.raced_since, 0);
        let mut percents: Vec<usize> = (0..done + left).map(|_| 100 + rng.below(151)).collect();
        percents.sort_unstable();
        Some(self.raced_since.saturating_add(self.pace.saturating_mul(*percents.get(done)? as Millis) / 100))
    }

    fn pause(&self, game: &Game, session: &Session, roster: &Roster, catalog: &Catalog) -> Millis {
        let pace = self.pace;
        let last = session.moments().find(|moment| moment.mover().is_some() || moment.is_deal());
        let last = last.and_then(|moment| moment.made());
        // An offer to only some may follow from their cards, and so must not show in the pause.
        let has_offer =
            |player: Player| game.offers().iter().any(|offer| game.are_partners(offer.to, player));
        let anyone_may_answer = catalog.actions.iter().any(|action| action.timing == Timing::AnyPenalty);
        let anyone_may_play =
            catalog.has_plays_out_of_turn() && last.is_some_and(|last| !last.kind.cards().is_empty());
        if game.question().is_some_and(|question| question.poll.is_some()) {
            pace / 3
        } else if game.active().all(|player| roster.is_bot(player)) {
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

fn awaited_people(game: &Game, roster: &Roster) -> Vec<Player> {
    let mut awaited = game.question().map_or_else(|| vec![game.turn()], |question| question.asked().to_vec());
    awaited.retain(|&player| !roster.is_bot(player));
    awaited
}
