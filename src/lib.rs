//! A workshop for UNO-like card games: write a house rule, play it, test it, measure it.
//!
//! The library is the command language. A [`Session`] takes the same lines as the REPL and gives
//! back events and the state of the table.
#![doc = include_str!("../book/src/reference/library.md")]
#![warn(missing_docs)]

mod bots;
mod cli;
mod deck;
mod engine;
mod lab;
mod script;
mod session;
mod sheet;
mod text;
mod view;

#[doc(hidden)]
pub use cli::main;
pub use session::{Reply, Session};
pub use text::{Problem, ProblemKind};
