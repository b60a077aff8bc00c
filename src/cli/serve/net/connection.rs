//! One connection, as the room's thread holds it. Posting to it never waits, and what waits to be
//! sent does not grow, however slowly its guest reads.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use tokio::sync::Notify;

use crate::language::{msg, split_key};
use crate::room::MessageKind;
use crate::room::protocol::CloseCode;

const MAX_UNSENT_ANSWERS: usize = 64;

/// Why a socket is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloseReason {
    Stopped,
    Unreadable,
    WrongKey,
    Full,
    OtherTab,
}

impl CloseReason {
    /// The page tells by the code whether to try again, and shows the sentence, which it translates.
    pub(super) fn code_and_reason(self) -> (CloseCode, String) {
        let (code, reason) = match self {
            Self::Stopped => (CloseCode::Stopped, msg!("[table] The host has stopped the table.")),
            Self::Unreadable => (
                CloseCode::Unreadable,
                msg!("[table] That message is too long, or is not one that a table takes."),
            ),
            Self::WrongKey => (
                CloseCode::WrongKey,
                msg!("[table] This link does not open the table. Ask the host for a new one."),
            ),
            Self::Full => (CloseCode::Full, msg!("[table] Too many people are at this table.")),
            Self::OtherTab => (CloseCode::Full, msg!("[table] The table is open in too many other tabs.")),
        };
        (code, split_key(&reason.key).1.to_owned())
    }
}

#[derive(Default)]
struct Outbox {
    is_at_table: bool,
    unsent: VecDeque<(MessageKind, String)>,
    close_reason: Option<CloseReason>,
}

#[derive(Default)]
pub struct Connection {
    state: Mutex<Outbox>,
    news: Notify,
    eviction: Notify,
}

impl Connection {
    fn state(&self) -> MutexGuard<'_, Outbox> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// From now until it is closed, it is never evicted.
    pub fn let_in(&self) {
        self.state().is_at_table = true;
    }

    pub(super) fn is_at_table(&self) -> bool {
        self.state().is_at_table
    }

    pub fn post(&self, kind: MessageKind, text: String) {
        let unsent = &mut self.state().unsent;
        match kind {
            // A view is of no use without the deck that came before it.
            MessageKind::Deck => unsent.retain(|(old, _)| *old == MessageKind::Answer),
            MessageKind::View => unsent.retain(|(old, _)| *old != MessageKind::View),
            MessageKind::Answer if unsent.len() >= MAX_UNSENT_ANSWERS => return,
            MessageKind::Answer => {}
        }
        unsent.push_back((kind, text));
        self.news.notify_one();
    }

    /// What has been posted is still sent.
    pub fn close(&self, close_reason: CloseReason) {
        let mut state = self.state();
        state.is_at_table = false;
        state.close_reason = Some(close_reason);
        self.news.notify_one();
    }

    pub(super) async fn next_to_send(&self) -> Result<String, CloseReason> {
        loop {
            if let Some(next) = self.take_next() {
                return next;
            }
            self.news.notified().await;
        }
    }

    fn take_next(&self) -> Option<Result<String, CloseReason>> {
        let mut state = self.state();
        state.unsent.pop_front().map(|(_, text)| Ok(text)).or(state.close_reason.map(Err))
    }

    pub(super) fn evict(&self) {
        self.eviction.notify_one();
    }

    pub(super) async fn unless_evicted(&self, work: impl Future) {
        tokio::select! {
            biased;
            // A request that has just opened a socket has two tasks, and both must end.
            () = self.eviction.notified() => self.evict(),
            _ = work => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sent(connection: &Connection) -> Vec<String> {
        std::iter::from_fn(|| connection.take_next()?.ok()).collect()
    }

    #[test]
    fn a_slow_guest_gets_the_latest_deck_and_then_the_latest_view() {
        let connection = Connection::default();
        connection.post(MessageKind::Answer, "welcome".into());
        for rules in ["old", "new"] {
            connection.post(MessageKind::Deck, format!("{rules} deck"));
            for number in 1..=1000 {
                connection.post(MessageKind::View, format!("{rules} view {number}"));
            }
        }
        assert_eq!(sent(&connection), ["welcome", "new deck", "new view 1000"]);
    }

    #[test]
    fn answers_do_not_pile_up_or_keep_a_view_out() {
        let connection = Connection::default();
        for _ in 0..1000 {
            connection.post(MessageKind::Answer, "no".into());
        }
        connection.post(MessageKind::View, "view".into());
        assert_eq!(sent(&connection), [vec!["no"; MAX_UNSENT_ANSWERS], vec!["view"]].concat());
    }
}
