//! What is still to come in a game, as data.

use super::payload::Play;
use super::{ActionId, Call, Cause, Choice, FunctionId, Player, Question};

/// An action that is open until the next play, draw or response to a penalty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    pub to: Player,
    pub action: ActionId,
    pub argument: Option<Choice>,
    /// The offer lapses when this player's hand changes.
    pub about: Player,
}

impl Offer {
    #[inline]
    pub(super) fn is_for(&self, player: Player, action: ActionId, argument: &Option<Choice>) -> bool {
        self.to == player && self.action == action && self.has(argument)
    }

    /// Seldom reached, and too long to stand in the way of the tests before it.
    #[inline(never)]
    fn has(&self, argument: &Option<Choice>) -> bool {
        self.argument == *argument
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub kind: StepKind,
    pub cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq)]
// With a whole word for its tag, a step is copied in aligned pieces, which is measurably faster.
#[repr(u64)]
pub enum StepKind {
    /// Boxed like the rest, since a step is copied several times on its way.
    Hook(Box<Call>),
    /// The two commonest hooks, which so need no box.
    OnPlay(Play),
    OnOneCard(Player),
    /// A hook for some of the mods that have it, or a function in its place.
    Functions(Box<(Vec<FunctionId>, Call)>),
    /// Not yet announced.
    Ask(Box<Question>),
    /// Announced; everything behind it waits for the answer.
    Wait(Box<Question>),
    NameColor(Player),
    AfterDraw,
    EndTurn,
    DeliverPenalty,
    AwaitVictim,
    /// The victim answered a question about the penalty, and takes it if it is still theirs.
    AfterResponse,
    Advance,
    AcceptSkip,
    CheckLastLeft,
    EndRound(Option<Player>),
    FinishRound,
}

impl StepKind {
    /// Whether this step will bring the present turn to its end, or may.
    pub fn ends_turn(&self) -> bool {
        matches!(self, Self::AfterDraw | Self::EndTurn | Self::DeliverPenalty | Self::Advance)
    }
}
