//! A room for one person, who is its host, has the first seat, and may also type commands.

use std::path::Path;
use std::rc::Rc;

use super::deck::Deck;
use super::roster::Roster;
use super::view::NoticeKind;
use super::{Guest, Millis, Output, Room, Settings, State};
use crate::deck::DeckSpec;
use crate::session::{Reply, SaveWriter, Session};
use crate::text::{Problem, Result, one_line};

impl Room {
    /// Bots have all the other seats, and everyone keeps the name that the session has for them. Its
    /// journal is a saved game for the folder that the deck is in.
    pub fn for_one(session: Session, settings: Settings) -> Result<Self> {
        let state = State::around(&session, &settings)?;
        let journal = SaveWriter::new(Path::new("")).without_pictures();
        let mut room = Self { is_alone: true, journal, ..Self::new(session, settings, state)? };
        room.seat_the_host();
        room.take_up_game();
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

    /// Runs a line of the command language, and shows the table as that leaves it.
    pub fn run_line(&mut self, line: &str, now: Millis) -> (Result<Reply>, Output) {
        self.now = now;
        let number = self.session.last_moment().number;
        let reply = self.session.run(line);
        if reply.as_ref().is_ok_and(|reply| reply.changed) {
            self.follow_line(line, number);
        }
        // Even a line that changes no position may have changed the bots.
        self.has_unstored = true;
        (reply, self.publish())
    }

    fn follow_line(&mut self, line: &str, number_before: usize) {
        if self.session.names() != self.state.roster.names() {
            self.seat_the_host();
        }
        let moment = self.session.last_moment();
        let has_same_rules = self.session.rules().is_ok_and(|rules| Rc::ptr_eq(rules, self.rules()));
        let is_next = has_same_rules && moment.number == number_before + 1;
        if is_next && moment.made().is_some() {
            return self.follow_change(true);
        }
        // After a jump, the last moves may be those of another branch.
        if !is_next {
            self.feed.clear();
        }
        if let Ok(rules) = self.session.rules().map(Clone::clone)
            && !has_same_rules
        {
            self.deck = Deck::of(&rules);
        }
        self.start_afresh(format!("At the prompt: {}", one_line(line.trim())));
    }

    /// Loads the deck again, and replays the game under it. With `in_place`, the game stays where it is
    /// instead, and takes up that deck.
    pub fn reload_anew(&mut self, in_place: Option<&DeckSpec>, now: Millis) -> Output {
        self.now = now;
        if !self.pacing.is_halted {
            self.notice = None;
        }
        self.last_failure.clear();
        let reloaded = match in_place {
            Some(deck) => self.session.reload_in_place(deck),
            None => self.session.reload(),
        };
        self.follow_reload(reloaded, false);
        self.publish()
    }

    /// The failure that the host is being shown, and whether it is of an edit that was not taken.
    pub fn trouble(&self) -> Option<(&Problem, bool)> {
        let notice = self.notice.as_ref()?;
        Some((notice.cause.as_ref()?, matches!(notice.kind, NoticeKind::Broken)))
    }
}
