//! A table for several people: who sits where, what each is shown, and when the bots move.
//!
//! A [`Room`] is a state machine with no I/O. A shell tells it what guests say and what time it is,
//! and gets back what to store and what to send. Each part uses only those before it:
//!
//! - `shell` and `protocol`: the types that it exchanges with its shell, and with the pages;
//! - `moves`: between the protocol's moves and the engine's;
//! - `state`: the roster with its covers and claims, the log, the pacing, the archive and the host's notices;
//! - `controller`: all that changes the game or the state;
//! - `journal`: restoring a room;
//! - `view`: what each guest is sent. `view/guest.rs` makes a guest's view.

mod controller;
mod journal;
mod moves;
pub mod protocol;
mod shell;
mod state;
#[cfg(test)]
mod tests;
mod view;

use std::path::Path;
use std::rc::Rc;

use self::controller::{Controller, RoomKind};
use self::protocol::{FromRoom, NoticeKind, ToRoom, encode};
pub use self::shell::{File, Guest, MessageKind, Millis, OutboundMessage, RoomOutput, Settings, USUAL_PACE};
use self::state::StoredRoom;
use self::view::Publisher;
use crate::deck::{DeckSpec, Rulebook};
use crate::session::{Reply, SaveWriter, Session};
use crate::text::{Problem, ProblemKind, Result, Source};

pub struct Room {
    controller: Controller,
    publisher: Publisher,
    journal: SaveWriter,
}

impl Room {
    /// A lobby for the session's deck and bots, with a seat for each of its players. If the session has
    /// a game, the first deal goes on with that.
    pub fn open(mut session: Session, settings: Settings) -> Result<Self> {
        let stored =
            StoredRoom { game: 0, has_opening: session.is_dealt(), ..StoredRoom::new(&session, &settings)? };
        session.viewpoint.serve();
        let journal = SaveWriter::new(&settings.folder);
        Ok(Self::new(Controller::new(RoomKind::Served, session, settings, stored)?, journal))
    }

    /// The room that wrote this journal, with nobody connected. The session gives the bots and the files.
    pub fn restore(session: Session, settings: Settings, journal: &Source) -> Result<Self> {
        let writer = SaveWriter::new(&settings.folder);
        let mut controller = journal::restore(session, settings, journal).map_err(|problem| {
            problem.within(format!("cannot go on from {}", journal.name)).into_kind(ProblemKind::Load)
        })?;
        controller.reload(None);
        Ok(Self::new(controller, writer))
    }

    /// The playground's room. The host has the first seat and may also type commands, and bots have
    /// the others. Its journal is a saved game for the deck's folder.
    ///
    /// With the `sharing` of an earlier room that had these players, its people share this one too.
    pub fn solo(session: Session, settings: Settings, sharing: Option<&serde_json::Value>) -> Result<Self> {
        let mut stored = StoredRoom::new(&session, &settings)?;
        let earlier = sharing.and_then(|it| StoredRoom::read(it).and_then(|it| it.checked(&session)).ok());
        let is_one_device = |it: &StoredRoom| {
            !it.has_opening
                && it.roster.people() > 1
                && it.roster.seats_of(Guest::HOST).count() == it.roster.people()
        };
        match earlier.filter(is_one_device) {
            Some(earlier) => stored.roster = earlier.roster,
            None => stored.roster.seat_only_host(session.names()),
        }
        let mut controller = Controller::new(RoomKind::Solo, session, settings, stored)?;
        controller.resume_game(None);
        Ok(Self::new(controller, SaveWriter::new(Path::new("")).without_pictures()))
    }

    fn new(controller: Controller, journal: SaveWriter) -> Self {
        Self { publisher: Publisher::new(controller.state().rules), controller, journal }
    }

    pub fn session(&self) -> &Session {
        self.controller.state().session
    }

    pub fn rules(&self) -> &Rc<Rulebook> {
        self.controller.state().rules
    }

    /// Who shares a solo room, if several do. Its journal holds this too.
    pub fn sharing(&self) -> Option<serde_json::Value> {
        self.controller.stored_if_shared()
    }

    /// For a new room: seats the people of an earlier one, and with `keeps_count` takes its size.
    pub fn seat_as_before(&mut self, earlier: &Self, keeps_count: bool) {
        self.controller.seat_as_before(earlier.controller.state(), keeps_count);
    }

    /// In the lobby, takes another deck and keeps the people. With a `name`, its files are a new series.
    pub fn change_deck(&mut self, rules: &Rulebook, name: Option<String>, now: Millis) -> Result<RoomOutput> {
        self.controller.at_time(now).change_deck(rules, name)?;
        Ok(self.publish(now))
    }

    /// The SVG for a key of the deck's message.
    pub fn picture(&self, key: &str) -> Option<String> {
        self.publisher.deck().picture(key)
    }

    /// All the pictures that the deck's message names, by key.
    pub fn pictures(&self) -> impl Iterator<Item = (String, String)> {
        self.publisher.deck().pictures()
    }

    /// The failure that the host is being shown, and whether it is of an edit that was not taken.
    pub fn trouble(&self) -> Option<(&Problem, bool)> {
        let (notice, cause) = self.controller.state().notices.on_page()?;
        Some((cause.as_ref()?, notice.kind == NoticeKind::Broken))
    }

    /// For each new connection, even of a guest who has another.
    pub fn connect(&mut self, guest: Guest, now: Millis) -> RoomOutput {
        self.controller.at_time(now).connect(guest);
        self.publisher.forget(guest);
        self.publish(now)
    }

    /// For a guest whose last connection has gone.
    pub fn disconnect(&mut self, guest: Guest, now: Millis) -> RoomOutput {
        self.controller.at_time(now).disconnect(guest);
        self.publisher.forget(guest);
        self.publish(now)
    }

    pub fn receive(&mut self, guest: Guest, text: &str, now: Millis) -> RoomOutput {
        let answer = match ToRoom::parse(text).and_then(|it| self.controller.at_time(now).handle(guest, it)) {
            Ok(None) => return self.publish(now),
            Ok(Some(verdict)) => FromRoom::Verdict(verdict),
            Err(refused) => FromRoom::Refused(refused.for_guest(guest, self.rules().language())),
        };
        // Only a mod's failure gives anyone else something new to see.
        let mut output = self.publish_if_noticed(now);
        output.messages.push(OutboundMessage { to: guest, kind: MessageKind::Answer, text: encode(&answer) });
        output
    }

    /// When [`Self::tick`] next has anything to do.
    pub fn next_wake(&self) -> Option<Millis> {
        self.controller.state().next_wake()
    }

    /// Lets one bot move, if its time has come, and any others make their calls.
    pub fn tick(&mut self, now: Millis) -> RoomOutput {
        let is_due = self.next_wake().is_some_and(|wake| wake <= now);
        if is_due && self.controller.at_time(now).move_bot() {
            self.publish(now)
        } else {
            RoomOutput::default()
        }
    }

    /// Reloads the rules if a file has changed.
    pub fn reload(&mut self, now: Millis) -> RoomOutput {
        self.controller.at_time(now).reload_if_changed();
        self.publish_if_noticed(now)
    }

    /// Replays the game under the present files. With `in_place`, it keeps its position and takes that deck.
    pub fn force_reload(&mut self, in_place: Option<&DeckSpec>, now: Millis) -> RoomOutput {
        self.controller.at_time(now).reload(in_place);
        self.publish(now)
    }

    /// Runs a line of the command language, in a solo room.
    pub fn run_line(&mut self, line: &str, now: Millis) -> (Result<Reply>, RoomOutput) {
        (self.controller.at_time(now).run_line(line), self.publish(now))
    }

    /// Gives the saved game so far. The room can still be restored.
    pub fn close(&mut self, now: Millis) -> RoomOutput {
        self.controller.at_time(now).save_game();
        self.publish(now)
    }

    fn publish_if_noticed(&mut self, now: Millis) -> RoomOutput {
        if self.controller.notices().has_unprinted() { self.publish(now) } else { RoomOutput::default() }
    }

    fn publish(&mut self, now: Millis) -> RoomOutput {
        self.controller.at_time(now).settle();
        let unstored = self.controller.take_unstored();
        let journal = unstored.map(|(game, extras)| game.update_save(&mut self.journal, &extras)).transpose();
        let journal = journal.unwrap_or_else(|problem| {
            self.controller.notices().report(NoticeKind::Fault, &problem.within("the game cannot be stored"));
            None
        });
        let mut output = RoomOutput { journal, ..self.controller.take_output() };
        self.publisher.publish(self.controller.state(), now, &mut output);
        output
    }
}
