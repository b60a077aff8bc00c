//! A game and its events by name, as saved games hold them.
//!
//! Inside the engine a card, a zone or a function is a number that holds for one loaded deck. Names
//! outlast an edit of the deck and an upgrade of the engine. Every word here is part of the format.

mod agenda;
mod events;
mod game;
mod names;
mod plan;
mod storable;

pub use events::{has_stored_events, restore_events, store_events};
pub use game::{Fit, StoredGame};
pub use names::Names;
pub use plan::{restore_plan, store_plan};
pub(super) use storable::{Fields, Json, Storable, storable_struct};
