//! What a row of the table holds.

use super::arranging::Arranger;
use crate::session::Session;
use crate::session::outcome::Outcome;
use crate::session::parse::tokens::Tokens;
use crate::session::timeline::transaction::Transaction;
use crate::text::Result;

/// Looks at the session, and says what is to be shown and done. It changes nothing itself.
pub type CommandFn = fn(&Session, &mut Tokens<'_>) -> Result<Outcome>;

/// Whether Tab may offer a line; `None` leaves it to a trial of the line.
pub type OfferFn = fn(&Session, &Tokens<'_>) -> Option<bool>;

pub struct Command {
    pub name: &'static str,
    /// Its heading in `help`, and nothing more.
    pub group: &'static str,
    pub usage: &'static str,
    pub summary: &'static str,
    pub examples: &'static [&'static str],
    pub kind: Kind,
    /// For a command whose trial would take long or reach a file.
    pub is_offered: Option<OfferFn>,
}

/// How a command runs, whether a saved game may hold it, and whether it could peek.
#[derive(Clone, Copy)]
pub enum Kind {
    /// Read by the [`MoveReader`], as the actions of mods are. It is replayed.
    Move,
    /// No part of a game, and it shows nothing that the viewer may not see.
    Safe(CommandFn),
    /// No part of a game. Against bots it must be typed twice, since it could show hidden cards.
    Peeks(CommandFn),
    /// Safe by itself, but it peeks when anything follows its name.
    PeeksWithValue(CommandFn),
    /// Part of a game. The second function makes it again, and has no session to reach a file by.
    Replayed(CommandFn, fn(&mut Transaction, &mut Tokens<'_>) -> Result<()>),
    /// The same, for one that shows or sets hidden cards.
    PeeksAndIsReplayed(CommandFn, fn(&mut Transaction, &mut Tokens<'_>) -> Result<()>),
    /// With a value it is replayed and peeks; without, it only shows.
    Arranges(&'static Arranger),
}

impl Command {
    pub fn is_move(&self) -> bool {
        matches!(self.kind, Kind::Move)
    }

    /// `tokens` start at the command's name.
    pub fn peeks(&self, tokens: &Tokens<'_>) -> bool {
        let mut values = tokens.clone();
        values.skip(1);
        match self.kind {
            Kind::Move | Kind::Safe(_) | Kind::Replayed(..) => false,
            Kind::Peeks(_) | Kind::PeeksAndIsReplayed(..) => true,
            Kind::PeeksWithValue(_) => !values.is_done(),
            Kind::Arranges(arranger) => !arranger.only_shows(&values),
        }
    }
}
