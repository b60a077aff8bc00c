//! What a player can do.

use super::{ActionId, Card, Choice, Player};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub player: Player,
    pub kind: MoveKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
// With a whole word for its tag, a move is copied in aligned pieces, which is measurably faster.
#[repr(u64)]
pub enum MoveKind {
    Play(Card),
    /// Two or more cards, in the order in which they land.
    PlaySeveral(Box<[Card]>),
    Draw,
    Pass,
    Choose(Choice),
    Act(ActionId, Option<Choice>),
}

impl MoveKind {
    /// The cards that the move plays.
    pub fn cards(&self) -> &[Card] {
        match self {
            Self::Play(card) => std::slice::from_ref(card),
            Self::PlaySeveral(cards) => cards,
            _ => &[],
        }
    }
}

/// What a bot may know about a move without knowing the mod behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tag {
    Plain,
    /// A play that can be punished if it is found out.
    Bluff,
    /// A response to a penalty other than the plain one.
    Gamble,
    /// An offer to take at once.
    AtOnce,
    /// Legal, but it only costs the player.
    Mistake,
}

impl Tag {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Bluff => "bluff",
            Self::Gamble => "gamble",
            Self::AtOnce => "at-once",
            Self::Mistake => "mistake",
        }
    }
}
