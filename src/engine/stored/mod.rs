//! A game and its events as saved games hold them, and the checks that make a game of that.

mod agenda;
mod events;
mod game;
mod names;
mod plan;

pub use events::{has_stored_events, restore_events, store_events};
pub use game::{Fit, StoredGame};
pub use plan::{restore_plan, store_plan};
