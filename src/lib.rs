//! A workshop for UNO-like card games: write a house rule, play it, test it, measure it.
//!
//! The library is the command language. A [`Session`] takes the same lines as the REPL and gives
//! back events and the state of the table.
#![doc = include_str!("../book/src/reference/library.md")]
#![warn(missing_docs)]
// Only the command line calls the tuner, `check` and more, and none of that is public. They are
// built without it all the same, to keep them fit for other shells.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod bots;
mod cancel;
#[cfg(feature = "cli")]
mod cli;
mod deck;
mod engine;
mod files;
mod lab;
mod language;
mod picture;
mod print;
#[cfg(test)]
mod properties;
mod room;
mod script;
mod session;
mod sheet;
mod text;
mod view;
mod workshop;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;
pub use session::{Reply, Session};
pub use text::{Problem, ProblemKind};
#[doc(hidden)]
pub use workshop::Workshop;
