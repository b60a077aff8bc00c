//! The engine's values by name, as JSON.
//!
//! Inside the engine a card, a zone or a function is a number that holds for one loaded deck. Names
//! outlast an edit of the deck and an upgrade of the engine. Every word here is part of the saved format.

mod names;
mod storable;

pub use names::{NameTable, Names};
pub(in crate::engine) use storable::storable_struct;
pub use storable::{Fields, Json, Storable, check_status, expected, restore_all, store_all};
