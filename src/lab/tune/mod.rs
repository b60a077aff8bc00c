//! Searches a deck's settings for those that meet some targets.
//!
//! `search` knows only numbers: a `grid` of settings, and `beliefs` about them from a `model` of each
//! figure. `space` says which deck a setting is, `games` has it played, and `tuning` confirms the best.

mod beliefs;
mod games;
mod grid;
mod model;
mod search;
mod space;
#[cfg(test)]
mod tests;
mod tuning;

pub use games::{Batch, Flaw, Shell};
pub use space::Space;
pub use tuning::{Finalist, Plan, Tuning};
