//! Dealing, people's moves, and taking them back.

use super::intent::Intent;
use super::keeping::Findings;
use super::races::{Races, continues_a_poll};
use super::request::{Refused, Why};
use super::{Guest, Millis, Room};
use crate::engine::{Move, MoveKind, Phase, Tag};
use crate::text::{Fallible, Problem, ProblemKind};

/// A longer wait for a move is a break, and counts as this much of the round's time.
const LONGEST_WAIT: Millis = 120_000;

impl Room {
    pub(super) fn is_playing(&self) -> bool {
        self.session.game().is_some_and(|game| game.phase() == Phase::Playing)
    }

    fn refusal(&mut self, problem: &Problem) -> Refused {
        if problem.kind() == ProblemKind::Script {
            self.fault(problem)
        } else {
            Refused::by_the_rules(problem)
        }
    }

    /// The legal move that a guest means now, with its tag.
    pub(super) fn judge(&mut self, guest: Guest, intent: &Intent) -> Result<(Move, Tag), Refused> {
        let player = self.seat_of(guest)?;
        if self.state.roster.is_bot(player) {
            return Err(Refused::illegal("A bot is playing for you."));
        }
        let judged = self.session.at_seat(player, |seat| {
            let legal_moves = || Ok(seat.moves()?.into_iter().map(|legal| legal.chosen).collect());
            let chosen = intent.meaning(seat.perspective()?, player, legal_moves)?;
            seat.tag_if_legal(&chosen).map(|tag| (chosen, tag))
        });
        judged.map_err(|problem| self.refusal(&problem))
    }

    pub(super) fn take_move(&mut self, guest: Guest, seen: u64, intent: &Intent) -> Result<(), Refused> {
        let player = self.seat_of(guest)?;
        let is_behind = seen > self.state.at || self.races.has_moved_since(seen);
        let chosen = match self.judge(guest, intent) {
            Ok((chosen, _)) if !is_behind => chosen,
            // A catch that comes just after the call must not be taken for a false one.
            Ok((chosen, tag))
                if seen <= self.state.at && tag != Tag::Mistake && self.races.still_stands(&chosen, seen) =>
            {
                chosen
            }
            Err(refused) if !is_behind || refused.why == Why::Fault => return Err(refused),
            _ => {
                let first = self.races.first_since(seen).filter(|&first| first != player);
                return Err(Refused::late(match first {
                    Some(first) => format!("{} got in first.", self.state.roster.chairs[first.index()].name),
                    None => "The table had just changed.".to_owned(),
                }));
            }
        };
        self.make(chosen, true).map_err(|problem| self.refusal(&problem))?;
        self.let_bots_call();
        Ok(())
    }

    pub(super) fn make(&mut self, chosen: Move, is_by_person: bool) -> Fallible<()> {
        self.session.at_seat(chosen.player, |seat| seat.make(chosen))?;
        self.follow_change(is_by_person);
        Ok(())
    }

    /// After a move or a deal.
    pub(super) fn follow_change(&mut self, is_by_person: bool) {
        let moment = self.session.last_moment();
        let waited = if moment.made().is_some() { self.pacing.waited(self.now).min(LONGEST_WAIT) } else { 0 };
        self.unstored.add_move(&moment.command, is_by_person, waited);
        let keeps_the_clock = match moment.made().map(|made| &made.kind) {
            Some(MoveKind::Act(action, _)) if self.rules().catalog().action(*action).role.is_none() => {
                self.session.game().and_then(|game| game.awaited()) == self.pacing.awaited
            }
            _ => self.session.game().is_some_and(|game| continues_a_poll(&moment.events, game)),
        };
        self.pacing.note_change(self.now, self.session.game(), keeps_the_clock);
        self.note_moment(is_by_person, waited);
        if !self.is_playing() {
            self.keep_game();
        }
    }

    /// What follows from the session's last moment, whether it is new or read from the journal.
    pub(super) fn note_moment(&mut self, is_by_person: bool, waited: Millis) {
        let (Some(game), moment) = (self.session.game(), self.session.last_moment()) else { return };
        self.state.at += 1;
        let at = self.state.at;
        self.by_people.split_off(&moment.number);
        self.by_people.extend(is_by_person.then_some(moment.number));
        self.state.findings.add_time(game.round(), waited);
        self.feed.add_move(at, moment, game);
        match moment.made() {
            Some(made) => self.races.note_move(at, made, &moment.events, game, self.deck.rules().catalog()),
            None => {
                self.races = Races::from(at, Some(game));
                self.state.roster.begin_round();
            }
        }
    }

    /// After the game has changed by anything but a move or a deal.
    pub(super) fn start_afresh(&mut self, news: String) {
        self.announce(news);
        self.feed.rewind(self.state.at, self.session.last_moment().number);
        self.races = Races::from(self.state.at, self.session.game());
        self.pacing.note_change(self.now, self.session.game(), false);
        self.ready.clear();
        self.unstored.has_game = true;
    }

    pub(super) fn get_ready(&mut self, guest: Guest) -> Result<(), Refused> {
        self.seat_of(guest)?;
        if self.is_playing() || !self.session.is_dealt() {
            return Err(Refused::late("There is no deal to wait for."));
        }
        self.ready.insert(guest);
        self.deal_if_ready();
        Ok(())
    }

    pub(super) fn deal_if_ready(&mut self) {
        let people = self.state.roster.chairs.iter().filter_map(|chair| chair.person());
        let mut awaited =
            people.filter(|guest| self.present.contains_key(guest) && !self.ready.contains(guest));
        if awaited.next().is_none()
            && self.ready.iter().any(|guest| self.present.contains_key(guest))
            && let Err(problem) = self.deal()
        {
            self.fault(&problem);
        }
    }

    pub(super) fn deal_for_host(&mut self, seen: u64) -> Result<(), Refused> {
        if self.is_playing() || self.races.has_moved_since(seen) {
            return Err(Refused::late("The cards have been dealt already."));
        }
        self.deal().map_err(|problem| self.refusal(&problem))
    }

    fn deal(&mut self) -> Fallible<()> {
        if let Some(saved) = self.opening.clone() {
            return self.go_on_with(&saved);
        }
        if self.session.game().is_some_and(|game| game.phase() == Phase::RoundOver) {
            self.session.deal_round()?;
        } else {
            let mut roster = self.state.roster.clone();
            roster.name_the_bots();
            self.session.start_match(roster.names().into(), (self.settings.seeds)())?;
            self.session.train_bots();
            self.state.roster = roster;
            self.state.game += 1;
            self.state.findings = Findings::default();
            self.feed.clear();
            self.unstored.has_game = true;
        }
        self.ready.clear();
        self.follow_change(false);
        self.let_bots_call();
        Ok(())
    }

    pub(super) fn leave_match(&mut self) {
        if !self.session.is_dealt() {
            return;
        }
        self.keep_game();
        self.session.clear_table();
        self.state.roster.name_the_bots();
        self.state.findings = Findings::default();
        self.feed.clear();
        self.start_afresh("The host has ended the match.".to_owned());
    }

    /// The number of the last move of this round that a person made.
    pub(super) fn last_by_a_person(&self) -> Option<usize> {
        let this_round = self.session.moments().take_while(|moment| moment.made().is_some());
        this_round.map(|moment| moment.number).find(|number| self.by_people.contains(number))
    }

    pub(super) fn undo(&mut self, seen: u64) -> Result<(), Refused> {
        let number = self.last_by_a_person();
        let number = number.ok_or_else(|| Refused::illegal("No person has moved in this round."))?;
        let made =
            self.session.moments().find(|moment| moment.number == number).and_then(|moment| moment.made());
        let mover = made.map(|made| made.player).unwrap_or_default();
        if self.races.began_after(seen)
            || self.feed.number_at(seen).is_some_and(|last_seen| last_seen < number)
        {
            return Err(Refused::late("The table had just changed."));
        }
        let was_over = !self.is_playing();
        self.session.go_back_to(number - 1).map_err(|problem| self.refusal(&problem))?;
        let name = &self.state.roster.chairs[mover.index()].name;
        self.start_afresh(format!("The host has taken back {name}'s last move."));
        if was_over {
            self.keep_game();
        }
        Ok(())
    }
}
