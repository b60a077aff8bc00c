//! The parts of a room's state. Each keeps its own fields, and `controller` keeps them in step.

mod archive;
mod log;
mod names;
mod notices;
mod pacing;
mod races;
mod roster;
mod stored;

pub use self::archive::Archive;
pub use self::log::{Log, LogItem, LoggedMove};
pub use self::notices::Notices;
pub use self::pacing::Pacing;
pub use self::roster::Roster;
pub use self::stored::{StoredRoom, damaged};
use crate::engine::Phase;
use crate::session::Session;

pub fn is_playing(session: &Session) -> bool {
    session.game().is_some_and(|game| game.phase() == Phase::Playing)
}
