//! Following the host's edits to the deck and its mods.

use std::rc::Rc;

use super::deck::Deck;
use super::view::NoticeKind;
use super::{Guest, Millis, Output, Room};
use crate::engine::Player;
use crate::view::{ONLOOKER, Reply, Shown};

impl Room {
    /// Reloads the rules if a file has changed. Otherwise it gives nothing.
    pub fn reload(&mut self, now: Millis) -> Output {
        self.now = now;
        self.follow_files();
        if self.output.notices.is_empty() { Output::default() } else { self.publish() }
    }

    pub(super) fn follow_files(&mut self) {
        let viewer = self.state.roster.viewer(Guest::HOST);
        // The session tells how the game differs to a player or to all, and an onlooker is neither.
        let is_brief = viewer == Some(ONLOOKER);
        let viewer = if is_brief { Some(Player(0)) } else { viewer };
        let finished = self.finished_rounds();
        match self.session.reload_for(viewer, self.is_behind_files) {
            None => {}
            Some(Err(problem)) => self.tell_failure(NoticeKind::Broken, &problem),
            Some(Ok(reply)) => {
                self.tell_of_reload(&reply, is_brief);
                if self.follow_rules() {
                    self.keep_earlier_rounds_apart(finished);
                    self.start_afresh("The rules have changed.".to_owned());
                }
            }
        }
    }

    fn tell_of_reload(&mut self, reply: &Reply, is_brief: bool) {
        let was_behind = std::mem::take(&mut self.is_behind_files);
        self.last_failure.clear();
        if let Shown::Message(told) = &reply.shown
            && (reply.changed || !was_behind)
        {
            let told = told.text();
            let first_line = told.lines().next().unwrap_or_default().trim_end_matches(':').to_owned();
            self.tell_host(NoticeKind::Reloaded, if is_brief { first_line } else { told }, None);
        }
    }

    /// Whether the session's rules were other than those that the pages have.
    pub(super) fn follow_rules(&mut self) -> bool {
        let Some(rules) = self.session.rules().ok().filter(|rules| !Rc::ptr_eq(rules, self.deck.rules()))
        else {
            return false;
        };
        self.deck = Deck::of(rules);
        // Its entries name cards by their numbers in the old deck.
        self.feed.clear();
        true
    }
}
