//! The parts of a room's state. Each keeps its own fields, and `controller` keeps them in step.

mod archive;
mod claims;
mod covers;
mod log;
mod names;
mod notices;
mod pacing;
mod races;
mod roster;
mod stored;

use std::rc::Rc;

pub use self::archive::Archive;
pub use self::claims::Claims;
pub use self::covers::open_race;
pub use self::log::{Log, LogItem, LoggedMove};
pub use self::notices::Notices;
pub use self::pacing::Pacing;
#[cfg(test)]
pub use self::roster::Chair;
pub use self::roster::Roster;
pub use self::stored::{FORMAT, StoredRoom, damaged};
use super::protocol::Refused;
use super::shell::Millis;
use crate::deck::Rulebook;
use crate::engine::{Game, Phase, Player};
use crate::language::msg;
use crate::session::{MomentId, Session};

/// A read-only view of the game and of all the parts.
#[derive(Clone, Copy)]
pub struct RoomState<'a> {
    pub session: &'a Session,
    pub rules: &'a Rc<Rulebook>,
    pub roster: &'a Roster,
    pub log: &'a Log,
    pub pacing: &'a Pacing,
    pub archive: &'a Archive,
    pub notices: &'a Notices,
    pub claims: &'a Claims,
    pub has_lights: bool,
    /// A saved game waits for the first deal.
    pub has_opening: bool,
}

impl RoomState<'_> {
    pub fn check_seats(self, count: usize) -> Result<(), Refused> {
        if self.has_opening && count != self.roster.chairs().len() {
            return Err(Refused::illegal(msg!("The saved game has its own number of seats.")));
        }
        self.rules.catalog().check_table(count).map_err(|problem| Refused::by_the_rules(&problem))
    }

    /// When a bot moves for whoever is awaited.
    pub fn deadline(self) -> Option<Millis> {
        self.pacing.deadline(self.session, self.roster).filter(|_| !self.roster.covers().is_awaited())
    }

    pub fn next_wake(self) -> Option<Millis> {
        // A person who must still answer for their own move, as with a wild's colour, has not finished it.
        let is_mid_move = |game: &Game| {
            let asked = game.blocking_question().filter(|it| it.poll.is_none()).map(|it| it.player);
            asked.is_some_and(|player| player == game.last_mover() && !self.roster.is_bot(player))
        };
        if self.roster.covers().is_awaited() || self.session.game().is_some_and(is_mid_move) {
            return self.deadline();
        }
        self.pacing.next_wake(self.session, self.roster, self.rules.catalog())
    }

    pub fn rating_of(self, seat: Player) -> Option<u8> {
        self.archive.rating_by(self.roster.chairs()[seat.index()].voter(), self.session)
    }

    /// The last move of this round that a person made.
    pub fn move_to_undo(self) -> Option<MomentId> {
        let mut this_round = self.session.nodes().take_while(|&node| !self.session.moment(node).is_deal());
        this_round.find(|&node| self.session.moment(node).is_by_person())
    }
}

pub fn is_playing(session: &Session) -> bool {
    session.game().is_some_and(|game| game.phase() == Phase::Playing)
}
