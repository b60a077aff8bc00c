//! The events that have not been collected yet.

use crate::engine::model::{Cause, Event, EventKind, Players};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EventLog {
    events: Vec<Event>,
    /// Of the whole game, with those that have been collected.
    count: u32,
    /// What is making the present change.
    cause: Cause,
}

impl EventLog {
    /// Empty, after this many events.
    pub fn after(count: u32) -> Self {
        Self { count, ..Self::default() }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn cause(&self) -> Cause {
        self.cause
    }

    pub fn set_cause(&mut self, cause: Cause) {
        self.cause = cause;
    }

    /// Returns the cause of whatever the event sets off.
    #[inline]
    pub fn add(&mut self, kind: EventKind, seen_by: Players) -> Cause {
        self.count = self.count.wrapping_add(1);
        self.events.push(Event { number: self.count, kind, seen_by, cause: self.cause });
        Cause::after(self.count)
    }

    pub fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn clear(&mut self) {
        self.events.clear();
    }

    pub fn restart(&mut self) {
        self.count = 0;
    }
}
