//! Who is connected, and by which connections.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::net::{CloseReason, Connection, MAX_PEOPLE, MAX_TABS};
use crate::room::{Guest, MessageKind, OutboundMessage};

/// The oldest connection first.
#[derive(Default)]
pub struct People(Vec<(Guest, Arc<Connection>)>);

impl People {
    fn tabs_of(&self, guest: Guest) -> impl Iterator<Item = &Arc<Connection>> {
        self.0.iter().filter(move |(own, _)| *own == guest).map(|(_, connection)| connection)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn guest_at(&self, connection: &Arc<Connection>) -> Option<Guest> {
        self.0.iter().find(|(_, own)| Arc::ptr_eq(own, connection)).map(|(guest, _)| *guest)
    }

    pub fn has_room_for(&self, guest: Guest) -> bool {
        let mut others: BTreeSet<u64> = self.0.iter().map(|(other, _)| other.0).collect();
        others.retain(|&other| other != guest.0 && other != Guest::HOST.0);
        others.len() < MAX_PEOPLE
    }

    /// A phone that changes networks leaves a dead connection behind, so the newest are kept.
    pub fn add(&mut self, guest: Guest, connection: Arc<Connection>) {
        let tabs: Vec<Arc<Connection>> = self.tabs_of(guest).cloned().collect();
        if tabs.len() >= MAX_TABS {
            tabs[0].close(CloseReason::OtherTab);
            self.remove(&tabs[0]);
        }
        connection.let_in();
        self.0.push((guest, connection));
    }

    /// The guest, if that was their last connection.
    pub fn remove(&mut self, connection: &Arc<Connection>) -> Option<Guest> {
        let guest = self.guest_at(connection)?;
        self.0.retain(|(_, own)| !Arc::ptr_eq(own, connection));
        self.tabs_of(guest).next().is_none().then_some(guest)
    }

    /// An answer goes to the tab that asked, and all else to every tab.
    pub fn deliver(&self, message: OutboundMessage, asker: Option<&Arc<Connection>>) {
        let asker = asker
            .filter(|asker| message.kind == MessageKind::Answer && self.guest_at(asker) == Some(message.to));
        for tab in self.tabs_of(message.to).filter(|tab| asker.is_none_or(|asker| Arc::ptr_eq(asker, tab))) {
            tab.post(message.kind, message.text.clone());
        }
    }

    pub fn close_all(&self) {
        for (_, connection) in &self.0 {
            connection.close(CloseReason::Stopped);
        }
    }
}
