//! Carries out requests, the bots' moves and edits, and keeps the parts of the state in step with the game.

use std::rc::Rc;

use super::protocol::{MoveJson, NoticeKind, Refused, SeatId, ToRoom, VerdictJson};
use super::shell::{Guest, Millis, RoomOutput, Settings};
use super::state::{
    Archive, Claims, FORMAT, Log, Notices, Pacing, RoomState, Roster, StoredRoom, is_playing,
};
use crate::deck::{DeckSpec, Rulebook};
use crate::engine::limits::{MAX_PLAYERS, MIN_PLAYERS};
use crate::engine::{Arrangement, Catalog, Move, MoveKind, Phase, Player, Tag};
use crate::language::{Message, msg, tr};
use crate::session::against_bots::bots_move;
use crate::session::playtest::Playtest;
use crate::session::{AgainstBots, AtTable, Change, Extras, MomentId, Session, default_names, hot_reload};
use crate::sheet::rule_changes;
use crate::text::{Problem, Result, one_line};
use crate::view::{Reply, Shown};

/// The log has room for this many changes of rules. The rules sheet has them all.
const MAX_ANNOUNCED_CHANGES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoomKind {
    Served,
    /// The playground's, where the host plays alone and an edit replays the game.
    Solo,
}

pub struct Controller {
    kind: RoomKind,
    settings: Settings,
    session: Session,
    /// A saved game that waits for the first deal.
    opening: Option<Session>,
    /// As last announced.
    rules: Rc<Rulebook>,
    roster: Roster,
    log: Log,
    pacing: Pacing,
    archive: Archive,
    notices: Notices,
    claims: Claims,
    has_lights: bool,
    /// Something has changed that the journal does not have.
    is_dirty: bool,
}

impl Controller {
    pub fn new(kind: RoomKind, mut session: Session, settings: Settings, stored: StoredRoom) -> Result<Self> {
        let StoredRoom { name, deck, at, game, roster, turn_seconds, has_opening, is_unlit, .. } = stored;
        Ok(Self {
            opening: has_opening.then(|| session.take_game()),
            rules: Rc::clone(session.rules()?),
            log: Log::new(at, session.game()),
            pacing: Pacing::new(settings.pace, turn_seconds),
            archive: Archive::new(&settings.folder, name, deck, game, kind == RoomKind::Served),
            notices: Notices::default(),
            claims: Claims::default(),
            has_lights: !is_unlit,
            is_dirty: true,
            kind,
            settings,
            session,
            roster,
        })
    }

    /// For a game that was played before the room opened.
    pub fn resume_game(&mut self, playtest: Option<Playtest>) {
        self.log.add_history(&self.session);
        self.archive.resume_match(&self.session, playtest, self.log.at());
        self.after_jump();
    }

    pub fn state(&self) -> RoomState<'_> {
        let Self { session, rules, roster, log, pacing, archive, notices, claims, .. } = self;
        let (has_opening, has_lights) = (self.opening.is_some(), self.has_lights);
        RoomState { session, rules, roster, log, pacing, archive, notices, claims, has_opening, has_lights }
    }

    pub fn notices(&mut self) -> &mut Notices {
        &mut self.notices
    }

    /// Sets the time for the call that follows.
    pub fn at_time(&mut self, now: Millis) -> &mut Self {
        self.pacing.set_time(now);
        self
    }

    /// The game for the journal and what goes with it, if anything has changed since the last call.
    pub fn take_unstored(&mut self) -> Option<(&Session, Extras)> {
        if !std::mem::take(&mut self.is_dirty) {
            return None;
        }
        let extras = if self.kind == RoomKind::Solo {
            let (seat, bots) = (self.session.names()[0].clone(), self.session.bot_names());
            let against_bots = Some(AgainstBots { seat, bots, forget: self.settings.forgetfulness });
            Extras {
                against_bots,
                cut_off: self.session.edits.cut_off_commands(self.session.timeline()),
                table: self.stored_if_shared(),
                ..Extras::default()
            }
        } else {
            let playtest = Some(self.archive.playtest().clone());
            Extras { playtest, table: self.stored(), ..Extras::default() }
        };
        Some((self.opening.as_ref().unwrap_or(&self.session), extras))
    }

    fn stored(&self) -> Option<serde_json::Value> {
        let (name, deck, game) = self.archive.series();
        let stored = StoredRoom {
            format: FORMAT,
            name: name.to_owned(),
            deck: deck.to_owned(),
            at: self.log.at(),
            game,
            roster: self.roster.clone(),
            turn_seconds: self.pacing.turn_seconds(),
            has_opening: self.opening.is_some(),
            is_unlit: !self.has_lights,
        };
        serde_json::to_value(stored).ok()
    }

    /// A solo room has nothing to store unless several people share it.
    pub fn stored_if_shared(&self) -> Option<serde_json::Value> {
        (self.roster.people() > 1).then(|| self.stored()).flatten()
    }

    /// Brings the covers and the claims up to date, before anyone is shown anything.
    pub fn settle(&mut self) {
        let was_awaited = self.roster.covers().is_awaited();
        self.roster.update_covers(&self.session, self.rules.catalog(), self.log.at());
        if was_awaited && !self.roster.covers().is_awaited() {
            self.pacing.restart_clocks();
        }
        self.claims.update(&self.roster, &self.session);
    }

    /// The files and notices that have built up.
    pub fn take_output(&mut self) -> RoomOutput {
        let (files, notices) = (self.archive.take_files(), self.notices.take_unprinted());
        RoomOutput { files, notices, ..RoomOutput::default() }
    }

    pub fn connect(&mut self, guest: Guest) {
        if self.roster.connected().is_empty() {
            self.pacing.restart_clocks();
        }
        self.roster.connect(guest);
        // Another person may have picked the device up.
        self.roster.covers_mut().lower(guest, self.log.at());
    }

    pub fn disconnect(&mut self, guest: Guest) {
        self.roster.disconnect(guest);
        self.deal_if_ready();
    }

    pub fn save_game(&mut self) {
        self.archive.save(&self.session, &mut self.notices);
    }

    pub fn handle(&mut self, guest: Guest, request: ToRoom) -> Result<Option<VerdictJson>, Refused> {
        if request.is_for_host() && guest != Guest::HOST {
            return Err(Refused::illegal(msg!("Only the host can do that.")));
        }
        match request {
            ToRoom::Check { id, r#move } => {
                let judged = self.roster.require_seat(guest).and_then(|player| self.judge(player, &r#move));
                let reason = judged.err().map(|refused| self.rules.language().say(&refused.reason));
                return Ok(Some(VerdictJson { id, reason }));
            }
            ToRoom::Move { at, r#move, seat } => self.move_for(self.mover(guest, seat)?, at, &r#move)?,
            ToRoom::Sit { name, seat, beside } => self.sit(guest, &name, seat.map(|it| it.0), beside)?,
            ToRoom::Stand { seat } => self.free(self.roster.own_seat(guest, seat)?.into())?,
            ToRoom::Look { seat } => {
                let player = seat.map(|_| self.roster.own_seat(guest, seat)).transpose()?;
                let covers = self.roster.covers_mut();
                covers.lower(guest, self.log.at());
                player.into_iter().for_each(|player| covers.lift(guest, player, &self.session));
            }
            ToRoom::Gather => self.roster.covers_mut().gather(guest, self.log.at()),
            ToRoom::Claim { seat } => {
                self.claims.make(guest, seat.map(|it| it.0), &self.roster, &self.session)?
            }
            ToRoom::Grant { seat: SeatId(seat), agreed } => {
                let claimant = self.claims.take(guest, seat, &self.roster)?;
                if agreed {
                    self.roster.move_seat(claimant, seat, &self.session).map(|news| self.announce(news))?;
                }
            }
            ToRoom::Lights { on } => self.set_lights(on),
            ToRoom::Free { seat } => self.free(seat)?,
            ToRoom::Bot { seat, on } => {
                if let Some(news) = self.roster.hand_over(guest, seat.0, on)? {
                    self.announce(news);
                    self.pacing.restart_pause();
                }
            }
            ToRoom::Seats { count } => self.set_seats(count)?,
            ToRoom::Peek { on } => self.roster.peek(on)?,
            ToRoom::Ready => self.set_ready(guest)?,
            ToRoom::Deal { at } if is_playing(&self.session) || self.log.races().has_moved_since(at) => {
                return Err(Refused::late(msg!("The cards have been dealt already.")));
            }
            ToRoom::Deal { .. } => self.deal().map_err(|problem| self.notices.refusal(&problem))?,
            ToRoom::Lobby => self.leave_match(),
            ToRoom::Undo { at } => self.undo(at)?,
            ToRoom::Timer { seconds } => self.pacing.set_timer(seconds).map(|news| self.announce(news))?,
            ToRoom::Resume => {
                self.notices.dismiss();
                self.notices.forget_failure();
                self.pacing.resume();
            }
            ToRoom::Rate { rating, seat } => {
                let seat = self.roster.own_seat(guest, seat)?;
                self.archive.rate(seat, rating, &self.session, &self.roster, &mut self.notices)?;
            }
            ToRoom::Flag { note, at } => {
                let unseated = if guest == Guest::HOST { msg!("the host") } else { msg!("a watcher") };
                let unseated = self.rules.language().say(&unseated);
                let seat = self.roster.seat_of(guest).or(self.roster.seats_of(guest).next());
                let by = seat.map_or(&*unseated, |seat| self.roster.name(seat));
                let seen = at.unwrap_or(self.log.at());
                self.archive.flag(by, &note, seen, &self.session, &mut self.notices)?;
            }
        }
        self.is_dirty = true;
        Ok(None)
    }

    fn sit(&mut self, guest: Guest, name: &str, seat: Option<usize>, is_beside: bool) -> Result<(), Refused> {
        let sit = if is_beside { Roster::sit_beside } else { Roster::sit };
        if let Some(news) = sit(&mut self.roster, guest, name, seat, &mut self.session)? {
            self.announce(news);
        } else if self.kind == RoomKind::Solo {
            self.roster.forget_saved_names();
        }
        Ok(())
    }

    fn set_lights(&mut self, is_on: bool) {
        if std::mem::replace(&mut self.has_lights, is_on) != is_on {
            self.announce(if is_on {
                msg!("The cards that fit are now lit.")
            } else {
                msg!("The cards that fit are no longer lit.")
            });
        }
    }

    /// Seats the people of an earlier table, with its timer and lights, and with `keeps_count` its size.
    pub fn seat_as_before(&mut self, before: RoomState<'_>, keeps_count: bool) {
        let chairs = before.roster.chairs();
        if keeps_count
            && self.opening.is_none()
            && let Some(count) = nearest_table(self.rules.catalog(), before.roster)
        {
            self.roster.resize(count);
        }
        for (seat, chair) in chairs.iter().enumerate() {
            // In a saved game people find their seats by name. Those for whom there is no seat watch.
            let wanted = self.opening.is_none().then_some(seat);
            let sit = |guest| self.roster.sit_beside(guest, &chair.name, wanted, &mut self.session).ok();
            chair.guest.and_then(sit);
        }
        self.pacing = Pacing::new(self.settings.pace, before.pacing.turn_seconds());
        self.has_lights = before.has_lights;
    }

    /// In the lobby. `name` starts the names of the files, for a deck that is not a variant of the last.
    pub fn change_deck(&mut self, rules: &Rulebook, name: Option<String>) -> Result<()> {
        if self.session.is_dealt() {
            return Err(Problem::illegal(tr!(self.rules.language(), "the game is changed between matches")));
        }
        let too_many = || {
            Problem::illegal(tr!(
                self.rules.language(),
                "{deck} cannot seat so many people",
                deck = rules.title()
            ))
        };
        let count = nearest_table(rules.catalog(), &self.roster).ok_or_else(too_many)?;
        self.session.open(Some(rules.spec.clone()), Some(default_names(count)), self.session.seed())?;
        self.session.edits.set_latest(None);
        self.opening = None;
        self.roster.resize(count);
        self.roster.forget_saved_names();
        self.roster.fit_names(&self.session);
        self.notices.dismiss();
        self.sync_rules();
        if name.is_some() {
            self.log.clear();
            self.announce(msg!("The host has picked {deck}.", deck = rules.title()));
        }
        self.archive.change_deck(rules.spec.to_string(), name);
        self.is_dirty = true;
        Ok(())
    }

    fn free(&mut self, SeatId(seat): SeatId) -> Result<(), Refused> {
        if let Some(news) = self.roster.free(seat, &self.session)? {
            self.announce(news);
            self.pacing.restart_pause();
            self.deal_if_ready();
        }
        Ok(())
    }

    fn set_seats(&mut self, count: usize) -> Result<(), Refused> {
        if self.session.is_dealt() {
            return Err(Refused::illegal(msg!("The number of seats is set between matches.")));
        }
        self.state().check_seats(count)?;
        if !self.roster.resize(count) {
            return Err(Refused::illegal(msg!("More people than that are seated.")));
        }
        Ok(())
    }

    /// Only in a race can a shared device move for someone who has not lifted its cover.
    fn mover(&self, guest: Guest, named: Option<SeatId>) -> Result<Player, Refused> {
        if named.is_some() && self.roster.covers().has_gathered(guest) != Some(true) {
            return Err(Refused::late(msg!("The race is over.")));
        }
        self.roster.own_seat(guest, named)
    }

    /// The legal move that a player means now, with its tag.
    fn judge(&mut self, player: Player, named: &MoveJson) -> Result<(Move, Tag), Refused> {
        if self.roster.covers().holds_a_race() && matches!(named, MoveJson::Answer { .. }) {
            return Err(Refused::illegal(msg!("The race begins when everyone is ready.")));
        }
        if self.roster.is_bot(player) {
            return Err(Refused::illegal(msg!("A bot is playing for you.")));
        }
        let judged = self.session.at_seat(player, |seat| {
            let legal_moves = || Ok(seat.moves()?.listed.into_iter().map(|legal| legal.chosen).collect());
            let chosen = named.resolve(seat.perspective()?, player, legal_moves)?;
            seat.tag_if_legal(&chosen).map(|tag| (chosen, tag))
        });
        judged.map_err(|problem| self.notices.refusal(&problem))
    }

    fn move_for(&mut self, player: Player, seen: u64, named: &MoveJson) -> Result<(), Refused> {
        let judged = self.judge(player, named);
        let chosen = self.log.races().settle(judged, player, (seen, self.log.at()), &self.roster)?;
        self.make(chosen, true).map_err(|problem| self.notices.refusal(&problem))?;
        self.make_calls(&[]);
        Ok(())
    }

    fn make(&mut self, chosen: Move, by_person: bool) -> Result<()> {
        self.session.at_seat(chosen.player, |seat| seat.make(chosen))?;
        self.after_moment(by_person);
        Ok(())
    }

    /// Makes the bot's move that is due. False if nothing has changed.
    pub fn move_bot(&mut self) -> bool {
        let overdue = self.pacing.overdue(&self.session, &self.roster);
        match self.pacing.due_move(&self.session, &self.roster, self.settings.forgetfulness) {
            Ok(Some(chosen)) => {
                if overdue.contains(&chosen.player) {
                    let name = self.roster.name(chosen.player);
                    self.announce(msg!("Time is up, so a bot moves for {name}.", name));
                }
                self.make_or_halt(chosen);
                self.make_calls(&overdue);
            }
            Ok(None) => return !overdue.is_empty(),
            Err(problem) => self.halt(None, &problem),
        }
        true
    }

    /// A bot that remembers its call makes it at once, or any person could catch it in the pause.
    fn make_calls(&mut self, overdue: &[Player]) {
        let Some(offers) = self.session.game().map(|game| game.offers()) else { return };
        let calls: Vec<Move> = (offers.iter())
            .filter(|offer| offer.argument.is_none() && self.rules.catalog().action(offer.action).at_once)
            .filter(|offer| self.roster.is_bot(offer.to) || overdue.contains(&offer.to))
            // An offer to several is a race, in which people must have their chance.
            .filter(|offer| offers.iter().all(|other| other.to == offer.to || other.action != offer.action))
            .map(|offer| Move { player: offer.to, kind: MoveKind::Act(offer.action, None) })
            .collect();
        for call in calls {
            let chosen =
                bots_move(&self.session, |player| player == call.player, self.settings.forgetfulness, &[]);
            if !self.pacing.is_halted() && chosen.is_ok_and(|chosen| chosen.as_ref() == Some(&call)) {
                self.make_or_halt(call);
            }
        }
    }

    fn make_or_halt(&mut self, chosen: Move) {
        if let Err(problem) = self.make(chosen.clone(), false) {
            self.halt(Some(chosen), &problem);
        }
    }

    fn halt(&mut self, failed: Option<Move>, problem: &Problem) {
        self.pacing.halt(failed);
        let advice = "the bots wait: mend the mod, or let them go on with another move";
        self.notices.show(NoticeKind::Fault, problem.clone().help(advice).to_string(), Some(problem));
    }

    fn set_ready(&mut self, guest: Guest) -> Result<(), Refused> {
        if !self.roster.has_seat(guest) {
            return Err(Refused::illegal(msg!("You have no seat.")));
        }
        if is_playing(&self.session) || !self.session.is_dealt() {
            return Err(Refused::late(msg!("There is no deal to wait for.")));
        }
        self.roster.set_ready(guest);
        self.deal_if_ready();
        Ok(())
    }

    fn deal_if_ready(&mut self) {
        if self.roster.are_all_ready()
            && let Err(problem) = self.deal()
        {
            self.notices.report(NoticeKind::Fault, &problem);
        }
    }

    fn deal(&mut self) -> Result<()> {
        if let Some(saved) = self.opening.take() {
            self.continue_saved(saved);
            return Ok(());
        }
        if self.session.game().is_some_and(|game| game.phase() == Phase::RoundOver) {
            self.session.deal_round()?;
        } else {
            let mut roster = self.roster.clone();
            roster.name_the_bots();
            roster.fit_names(&self.session);
            let ended = self.session.start_match(roster.names().into(), (self.settings.seeds)())?;
            self.session.train_bots();
            self.roster = roster;
            self.archive.end_match(ended);
            self.archive.begin_match(&self.session, 0);
            self.log.clear();
        }
        // An edit may have been waiting for this deal.
        self.sync_rules();
        self.roster.clear_ready();
        self.after_moment(false);
        self.make_calls(&[]);
        Ok(())
    }

    fn continue_saved(&mut self, mut saved: Session) {
        self.session.swap_games(&mut saved);
        self.roster.share_names(&mut self.session);
        self.roster.begin_round();
        let finished =
            self.session.game().map_or(0, |game| game.round() - u32::from(is_playing(&self.session)));
        self.archive.begin_match(&self.session, finished);
        self.announce_jump(msg!("The saved game goes on."));
        self.keep_latest_rules();
        self.session.train_bots();
    }

    fn leave_match(&mut self) {
        if !self.session.is_dealt() {
            return;
        }
        self.save_game();
        self.archive.end_match(self.session.take_game());
        self.log.clear();
        self.roster.name_the_bots();
        self.announce_jump(msg!("The host has ended the match."));
        self.sync_rules();
    }

    fn undo(&mut self, seen: u64) -> Result<(), Refused> {
        let node = self.state().move_to_undo();
        let node = node.ok_or_else(|| Refused::illegal(msg!("No person has moved in this round.")))?;
        let moment = self.session.moment(node);
        let mover = moment.mover().unwrap_or_default();
        let is_unseen = |last_seen: MomentId| self.session.moment(last_seen).number < moment.number;
        if self.log.races().began_after(seen) || self.archive.moment_at(seen).is_some_and(is_unseen) {
            return Err(Refused::late(msg!("The table had just changed.")));
        }
        let was_over = !is_playing(&self.session);
        self.session.go_back_before(node).map_err(|problem| self.notices.refusal(&problem))?;
        // Those who have sat down since then keep their seats, and an edit stays made.
        self.roster.share_names(&mut self.session);
        self.announce_jump(msg!(
            "The host has taken back {name}'s last move.",
            name = self.roster.name(mover)
        ));
        self.keep_latest_rules();
        if was_over {
            self.save_game();
        }
        Ok(())
    }

    /// Runs a line of the command language, in a solo room.
    pub fn run_line(&mut self, line: &str) -> Result<Reply> {
        // Even a line that changes no position may change the bots.
        self.is_dirty = true;
        let number_before = self.session.last_moment().number;
        let reply = self.session.run(line)?;
        if !reply.changed {
            return Ok(reply);
        }
        if self.session.names() != self.roster.names() {
            self.roster.seat_only_host(self.session.names());
        }
        let (moment, rules) = (self.session.last_moment(), self.session.rules().ok());
        let is_next =
            rules.is_some_and(|rules| Rc::ptr_eq(rules, &self.rules)) && moment.number == number_before + 1;
        if is_next && moment.made().is_some() {
            self.after_moment(true);
            return Ok(reply);
        }
        // After a jump, the logged moves may be those of another branch.
        if !is_next {
            self.log.clear();
        }
        self.rules = Rc::clone(rules.unwrap_or(&self.rules));
        self.announce_jump(match &moment.change {
            Change::Arrange(arranged) if is_next && let Arrangement::Give(player, cards) = &**arranged => {
                let cards =
                    self.rules.language().and(cards.iter().map(|card| self.rules.card_name(card.face)));
                msg!("{name} is given {cards}.", name = self.roster.name(*player), cards)
            }
            _ => msg!("At the prompt: {command}", command = one_line(line.trim())),
        });
        Ok(reply)
    }

    pub fn reload_if_changed(&mut self) {
        if let Some(reloaded) = hot_reload::reload_if_changed(&mut self.session) {
            self.after_reload(reloaded, true);
        }
    }

    pub fn reload(&mut self, in_place: Option<&DeckSpec>) {
        if !self.pacing.is_halted() {
            self.notices.dismiss();
        }
        self.notices.forget_failure();
        let reloaded = match in_place {
            Some(deck) => hot_reload::reload_in_place(&mut self.session, deck),
            None => hot_reload::reload_now(&mut self.session),
        };
        self.after_reload(reloaded, false);
    }

    /// After the game has gone back to before an edit.
    fn keep_latest_rules(&mut self) {
        match hot_reload::keep_latest_rules(&mut self.session) {
            Some(Ok(reply)) if reply.changed => self.sync_rules(),
            Some(reloaded) => self.after_reload(reloaded, true),
            None => self.sync_rules(),
        }
    }

    fn after_reload(&mut self, reloaded: Result<Reply>, reports_no_change: bool) {
        match reloaded {
            Err(problem) => self.notices.report(NoticeKind::Broken, &problem),
            Ok(reply) => {
                self.notices.forget_failure();
                if let Shown::Message(told) = &reply.shown
                    && (reports_no_change || reply.changed || self.session.edits.is_waiting())
                {
                    self.notices.show(NoticeKind::Reloaded, told.text(), None);
                }
            }
        }
        self.sync_rules();
    }

    /// If the session has new rules, announces how they differ.
    fn sync_rules(&mut self) {
        let Some(new) = self.session.rules().ok().filter(|rules| !Rc::ptr_eq(rules, &self.rules)) else {
            return;
        };
        let old = std::mem::replace(&mut self.rules, Rc::clone(new));
        self.is_dirty = true;
        if self.kind == RoomKind::Solo {
            // The replay has replaced the logged moves.
            self.log.clear();
            self.log.add_history(&self.session);
        }
        if old.version() != new.version() || old.spec != new.spec {
            let mut changes = rule_changes(&old, new);
            if changes.len() > MAX_ANNOUNCED_CHANGES {
                changes.truncate(MAX_ANNOUNCED_CHANGES - 1);
                changes.push(tr!(self.rules.language(), "The rules sheet has the rest."));
            }
            changes.insert(0, tr!(self.rules.language(), "The rules have changed."));
            self.announce(Message::verbatim(changes.join(" ")));
        }
        self.after_jump();
    }

    fn announce(&mut self, text: Message) {
        self.log.announce(self.rules.language().say(&text));
        self.is_dirty = true;
    }

    fn announce_jump(&mut self, text: Message) {
        self.announce(text);
        self.after_jump();
        self.roster.clear_ready();
    }

    /// After a move or a deal.
    fn after_moment(&mut self, by_person: bool) {
        let milliseconds = self.pacing.note_moment(&self.session, self.rules.catalog()) as u32;
        self.log.add_last_moment(&self.session, self.rules.catalog());
        self.session.note_at_table(AtTable { by_person, milliseconds, at: self.log.at() });
        self.archive.note_position(self.log.at(), &self.session);
        self.is_dirty = true;
        if self.session.last_moment().made().is_none() {
            self.roster.begin_round();
        }
        if !is_playing(&self.session) {
            self.save_game();
        }
    }

    /// After any other change of the game: an undo, an edit or a command.
    fn after_jump(&mut self) {
        self.archive.note_position(self.log.at(), &self.session);
        self.log.rewind(&self.session);
        self.pacing.reset(self.session.game());
    }
}

/// The size of table that a deck allows which is nearest to the roster's, and holds all its people.
fn nearest_table(catalog: &Catalog, roster: &Roster) -> Option<usize> {
    let sizes =
        (MIN_PLAYERS.max(roster.people())..=MAX_PLAYERS).filter(|&it| catalog.check_table(it).is_ok());
    sizes.min_by_key(|size| size.abs_diff(roster.chairs().len()))
}

#[cfg(test)]
impl Controller {
    pub fn session_and_settings(&mut self) -> (&mut Session, &mut Settings) {
        (&mut self.session, &mut self.settings)
    }

    /// Takes up a deal that a test has arranged by commands.
    pub fn begin_arranged_match(&mut self) {
        self.roster.adopt_names(&self.session);
        self.archive.begin_match(&self.session, 0);
        self.after_moment(false);
    }
}
