//! A room for one person, who is its host, has the first seat, and may also type commands.

use super::roster::Roster;
use super::view::NoticeKind;
use super::{Guest, Millis, Output, Room, Settings};
use crate::session::{Reply, Session};
use crate::text::{Fallible, Problem, one_line};

impl Room {
    /// Bots have all the other seats, and everyone keeps the name that the session has for them.
    pub fn for_one(session: Session, settings: Settings) -> Fallible<Self> {
        let mut room = Self::open(session, settings)?;
        room.state.game = 1;
        room.seat_the_host();
        Ok(room)
    }

    fn seat_the_host(&mut self) {
        let names = self.session.names();
        self.state.roster = Roster::new(names.len(), names);
        self.state.roster.seat(Guest::HOST, 0, names[0].clone());
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The pictures that the last deck's message names, by their keys.
    pub fn pictures(&self) -> impl Iterator<Item = (String, String)> {
        self.deck.pictures()
    }

    /// Makes a deal, a move or an arrangement of a game that was kept. Nobody is told until they connect.
    pub fn make_again(&mut self, command: &str) -> Fallible<()> {
        self.session.make_again(command)?;
        let moment = self.session.last_moment();
        if !moment.events.is_empty() {
            self.note_moment(moment.made().is_some_and(|made| !self.state.roster.is_bot(made.player)), 0);
        }
        Ok(())
    }

    /// Runs a line of the command language, and shows the table as that leaves it.
    pub fn run_line(&mut self, line: &str, now: Millis) -> (Fallible<Reply>, Output) {
        self.now = now;
        let number = self.session.last_moment().number;
        let reply = self.session.run(line);
        if reply.as_ref().is_ok_and(|reply| reply.changed) {
            self.follow_line(line, number);
        }
        (reply, self.publish())
    }

    fn follow_line(&mut self, line: &str, number_before: usize) {
        let has_other_rules = self.follow_rules();
        if self.session.names() != self.state.roster.names() {
            self.seat_the_host();
        }
        let moment = self.session.last_moment();
        let is_next = !has_other_rules && moment.number == number_before + 1;
        if is_next && moment.made().is_some() {
            return self.follow_change(true);
        }
        // After a jump, the last moves may be those of another branch.
        if !is_next {
            self.feed.clear();
        }
        self.start_afresh(format!("At the prompt: {}", one_line(line.trim())));
    }

    /// Loads the deck again, even if only a new file has come to stand in for a bundled one.
    pub fn reload_anew(&mut self, now: Millis) -> Output {
        self.now = now;
        if !self.pacing.is_halted {
            self.notice = None;
        }
        self.last_failure.clear();
        self.is_behind_files = true;
        self.follow_files();
        self.publish()
    }

    /// The failure that the host is being shown, and whether it is of an edit that was not taken.
    pub fn trouble(&self) -> Option<(&Problem, bool)> {
        let notice = self.notice.as_ref()?;
        Some((notice.cause.as_ref()?, matches!(notice.kind, NoticeKind::Broken)))
    }
}
