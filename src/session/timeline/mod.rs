//! Positions, the changes between them, and the tree of all that has happened. Nothing here reads a command.

pub mod position;
pub mod replay;
pub mod setup;
pub mod spellings;
pub mod stored;
pub mod transaction;
pub mod tree;
