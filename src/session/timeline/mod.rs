//! Positions, the changes between them, and the tree of all that has happened. Nothing here reads a command.

mod moment;
mod position;
mod replay;
mod rounds;
mod setup;
mod spellings;
mod stored;
mod transaction;
mod tree;

pub use self::moment::{AtTable, Moment};
pub use self::position::{Change, Position, nothing_dealt};
pub use self::replay::Replay;
pub use self::rounds::PlayedRound;
pub use self::setup::{DeckLoader, Setup, default_names};
pub use self::spellings::Spellings;
pub use self::stored::StoredPosition;
pub use self::transaction::{RULES_CHANGE, ReplayFn, Transaction};
pub use self::tree::{MomentId, Timeline};
