//! Dealing, people's moves, and taking them back.

use super::feed::LENGTH;
use super::intent::Intent;
use super::races::{Races, continues_a_poll};
use super::request::{Refused, Why};
use super::{Guest, Millis, Room};
use crate::engine::{Move, MoveKind, Phase, Tag};
use crate::session::{AtTable, MomentId};
use crate::text::{Problem, ProblemKind, Result};

/// A longer wait for a move is a break, and counts as this much of the round's time.
const MAX_WAIT: Millis = 120_000;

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
                if seen <= self.state.at
                    && tag != Tag::Mistake
                    && self.races.is_still_legal(&chosen, seen) =>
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

    pub(super) fn make(&mut self, chosen: Move, is_by_person: bool) -> Result<()> {
        self.session.at_seat(chosen.player, |seat| seat.make(chosen))?;
        self.follow_change(is_by_person);
        Ok(())
    }

    /// After a move or a deal.
    pub(super) fn follow_change(&mut self, is_by_person: bool) {
        let moment = self.session.last_moment();
        let waited = if moment.made().is_some() { self.pacing.waited(self.now).min(MAX_WAIT) } else { 0 };
        let keeps_the_clock = match moment.made().map(|made| &made.kind) {
            Some(MoveKind::Act(action, _)) if self.rules().catalog().action(*action).role.is_none() => {
                self.session.game().and_then(|game| game.awaited()) == self.pacing.awaited
            }
            _ => self.session.game().is_some_and(|game| continues_a_poll(&moment.events, game)),
        };
        self.pacing.note_change(self.now, self.session.game(), keeps_the_clock);
        self.state.at += 1;
        self.session.note_at_table(AtTable {
            by_person: is_by_person,
            milliseconds: waited as u32,
            at: self.state.at,
        });
        self.note_moment();
        if !self.is_playing() {
            self.keep_game();
        }
    }

    fn note_moment(&mut self) {
        let (Some(game), moment) = (self.session.game(), self.session.last_moment()) else { return };
        let at = self.state.at;
        self.has_unstored = true;
        self.kept.moments.insert(at, self.session.present());
        self.feed.add_move(at, moment, game);
        match moment.made() {
            Some(made) => self.races.note_move(at, made, &moment.events, game, self.deck.rules().catalog()),
            None => {
                self.races = Races::from(at, Some(game));
                self.state.roster.begin_round();
            }
        }
    }

    /// For a game that was played before the room opened: its last moves go into the log, and a flag
    /// that was raised before then still finds its moment.
    pub(super) fn take_up_game(&mut self) {
        self.state.at = self.state.at.max(self.session.last_moment().number as u64);
        let mut later = self.state.at + 1;
        for node in self.session.nodes() {
            if let Some(at) =
                self.session.moment(node).at_table.as_ref().map(|it| it.at).filter(|&at| at < later)
            {
                self.kept.moments.insert(at, node);
                later = at;
            }
        }
        let last =
            self.session.nodes().filter_map(|node| Some((node, self.session.moment(node).scene.as_ref()?)));
        for (back, (node, scene)) in last.take(LENGTH).enumerate().collect::<Vec<_>>().into_iter().rev() {
            let game = self.session.game_at(node).unwrap_or_else(|| scene.perspective(None).game.clone());
            self.feed.add_move(self.state.at - back as u64, self.session.moment(node), &game);
        }
        self.note_jump();
    }

    /// After the game has changed by anything but a move or a deal.
    pub(super) fn note_jump(&mut self) {
        if self.session.is_dealt() {
            self.kept.moments.insert(self.state.at, self.session.present());
        }
        self.feed.rewind(self.session.last_moment().number);
        self.races = Races::from(self.state.at, self.session.game());
        self.pacing.note_change(self.now, self.session.game(), false);
    }

    pub(super) fn start_afresh(&mut self, news: String) {
        self.announce(news);
        self.note_jump();
        self.ready.clear();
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

    fn deal(&mut self) -> Result<()> {
        if let Some(saved) = self.opening.take() {
            self.go_on_with(saved);
            return Ok(());
        }
        if self.session.game().is_some_and(|game| game.phase() == Phase::RoundOver) {
            self.session.deal_round()?;
        } else {
            let mut roster = self.state.roster.clone();
            roster.name_the_bots();
            let last = self.session.start_match(roster.names().into(), (self.settings.seeds)())?;
            self.session.train_bots();
            self.state.roster = roster;
            self.put_away(last);
            self.begin_keeping();
        }
        // An edit may have been waiting for this deal.
        self.follow_rules();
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
        let last = self.session.take_game();
        self.put_away(last);
        self.state.roster.name_the_bots();
        self.start_afresh("The host has ended the match.".to_owned());
        self.follow_rules();
    }

    /// The last move of this round that a person made.
    pub(super) fn last_by_a_person(&self) -> Option<MomentId> {
        let mut this_round = self.session.nodes().take_while(|&node| !self.session.moment(node).is_deal());
        this_round.find(|&node| self.session.moment(node).is_by_person())
    }

    pub(super) fn undo(&mut self, seen: u64) -> Result<(), Refused> {
        let node =
            self.last_by_a_person().ok_or_else(|| Refused::illegal("No person has moved in this round."))?;
        let moment = self.session.moment(node);
        let mover = moment.mover().unwrap_or_default();
        let is_unseen = |last_seen: MomentId| self.session.moment(last_seen).number < moment.number;
        if self.races.began_after(seen) || self.kept.moment_at(seen).is_some_and(is_unseen) {
            return Err(Refused::late("The table had just changed."));
        }
        let was_over = !self.is_playing();
        self.session.go_back_before(node).map_err(|problem| self.refusal(&problem))?;
        // Those who have sat down since then keep their seats, and an edit stays made.
        self.session.rename(&self.state.roster.names());
        self.state.roster.adopt(self.session.names());
        let name = &self.state.roster.chairs[mover.index()].name;
        self.start_afresh(format!("The host has taken back {name}'s last move."));
        self.keep_latest_rules();
        if was_over {
            self.keep_game();
        }
        Ok(())
    }
}
