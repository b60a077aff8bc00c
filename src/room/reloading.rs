//! Following the host's edits to the deck and its mods.

use std::rc::Rc;

use super::deck::Deck;
use super::view::NoticeKind;
use super::{Millis, Output, Room};
use crate::sheet::rule_changes;
use crate::text::Result;
use crate::view::{Reply, Shown};

/// The log has room for this many changes. The rules sheet has them all.
const TOLD_CHANGES: usize = 4;

impl Room {
    /// Reloads the rules if a file has changed. Otherwise it gives nothing.
    pub fn reload(&mut self, now: Millis) -> Output {
        self.now = now;
        if let Some(reloaded) = self.session.reload_if_changed() {
            self.follow_reload(reloaded, true);
        }
        if self.output.notices.is_empty() { Output::default() } else { self.publish() }
    }

    /// After the game has gone back to before an edit.
    pub(super) fn keep_latest_rules(&mut self) {
        match self.session.keep_latest_rules() {
            Some(Ok(reply)) if reply.changed => self.follow_rules(),
            Some(reloaded) => self.follow_reload(reloaded, true),
            None => self.follow_rules(),
        }
    }

    /// Unless `tells_all`, the host hears nothing of files that are as they were.
    pub(super) fn follow_reload(&mut self, reloaded: Result<Reply>, tells_all: bool) {
        match reloaded {
            Err(problem) => self.tell_failure(NoticeKind::Broken, &problem),
            Ok(reply) => {
                self.last_failure.clear();
                if let Shown::Message(told) = &reply.shown
                    && (tells_all || reply.changed || self.session.has_waiting_edit())
                {
                    self.tell_host(NoticeKind::Reloaded, told.text(), None);
                }
            }
        }
        self.follow_rules();
    }

    /// If the session's rules are other than those that the pages have, tells everyone how.
    pub(super) fn follow_rules(&mut self) {
        let Some(rules) = self.session.rules().ok().filter(|rules| !Rc::ptr_eq(rules, self.rules())) else {
            return;
        };
        let old = std::mem::replace(&mut self.deck, Deck::of(rules));
        self.feed.forget_wording();
        self.has_unstored = true;
        if self.is_alone {
            // A replay has put other moves in the place of those that it tells of.
            self.feed.clear();
        }
        if old.rules().version() == self.rules().version() && old.rules().spec == self.rules().spec {
            return self.note_jump();
        }
        let mut changes = rule_changes(old.rules(), self.rules());
        if changes.len() > TOLD_CHANGES {
            changes.truncate(TOLD_CHANGES - 1);
            changes.push("The rules sheet has the rest.".to_owned());
        }
        changes.insert(0, "The rules have changed.".to_owned());
        self.announce(changes.join(" "));
        self.note_jump();
    }
}
