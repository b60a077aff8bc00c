//! The table in a view.

use serde::Serialize;

use super::ids::{FaceJson, SeatId, ZoneRef};
use super::request::MoveJson;
use crate::engine::{Direction, Phase, PollKind, Role, Stakes, Tag};
use crate::view::{StatusView, TurnStage};

/// Declares the wire's copy of an inner enum. The conversion stops compiling if the two differ.
macro_rules! wire_enums {
    ($($name:ident = $inner:ident { $($variant:ident),* })*) => {$(
        #[derive(Serialize)]
        #[cfg_attr(test, derive(ts_rs::TS))]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { $($variant),* }

        impl From<$inner> for $name {
            fn from(inner: $inner) -> Self {
                match inner { $($inner::$variant => Self::$variant),* }
            }
        }
    )*};
}

wire_enums! {
    PhaseJson = Phase { Dealing, Playing, RoundOver, MatchOver }
    DirectionJson = Direction { Left, Right }
    StageJson = TurnStage { Fresh, Drew, GoesOn, FacingSkip }
    PollJson = PollKind { All, Anyone, Race }
    TagJson = Tag { Plain, Bluff, Gamble, AtOnce, Mistake }
    RoleJson = Role { Play, Draw, Pass }
    StakesJson = Stakes { Winner, Loser, Shared }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TableJson<'a> {
    pub phase: PhaseJson,
    pub round: u32,
    /// The points that end the match.
    pub target: Option<i64>,
    /// `left` is the order of `players`.
    pub direction: DirectionJson,
    /// Whose turn it is, even while a question waits for someone else.
    pub turn: SeatId,
    pub stage: StageJson,
    /// Of the discards.
    pub top: Option<FaceJson>,
    pub color: Option<&'a str>,
    /// The cards that were played together with `top`, the lowest first.
    pub beneath: Vec<FaceJson>,
    /// What the game calls them all.
    pub combination: Option<String>,
    pub has_draw_pile: bool,
    pub has_discards: bool,
    pub pile: usize,
    /// In a deck with two sides.
    pub pile_back: Option<FaceJson>,
    pub discards: usize,
    /// Cards that mods have set aside.
    pub stored: usize,
    /// Those of no player.
    pub zones: Vec<ZoneJson<'a>>,
    pub statuses: &'a [StatusView],
    /// What `turn` faces.
    pub penalty: Option<PenaltyJson>,
    pub question: Option<QuestionJson<'a>>,
    /// The guest's legal moves. Of very many plays, only the shortest.
    pub moves: Vec<OfferJson>,
    /// Whether `moves` leaves longer plays out.
    pub more_moves: bool,
    /// Once the round is over.
    pub result: Option<&'a ScoreSheet>,
    /// In the order in which they sit.
    pub players: Vec<PlayerJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayerJson<'a> {
    pub seat: SeatId,
    /// Of the hand.
    pub place: ZoneRef,
    /// Sorted, if the guest sees it.
    pub hand: Vec<CardJson<'a>>,
    /// They may not look at their own hand.
    pub blind: bool,
    pub zones: Vec<ZoneJson<'a>>,
    pub statuses: &'a [StatusView],
    pub score: i64,
    pub out: bool,
    pub awaited: bool,
    /// Their placing, from 1.
    pub finished: Option<usize>,
    /// Once they have left the round: `2nd`, `safe` or `out`.
    pub standing: Option<&'a str>,
    /// Partners have the same number.
    pub team: Option<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct ZoneJson<'a> {
    pub place: ZoneRef,
    pub name: &'a str,
    pub title: &'a str,
    /// The title that it shares with the like zones beside it.
    pub family: Option<&'a str>,
    /// Its owner must empty it to go out.
    pub must_empty: bool,
    /// The top card first.
    pub cards: Vec<CardJson<'a>>,
    /// The cards lie on one another, not side by side.
    pub stack: bool,
    pub target: Option<ZoneTarget>,
    /// Whether the guest could ever play from it.
    pub source: bool,
}

/// Whether a play goes on any card of a zone, on its top, or on or beside its stacks.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum ZoneTarget {
    Card,
    Top,
    Stacks,
}

/// With neither side, it is drawn as the deck's `back`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct CardJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face: Option<FaceJson>,
    /// In a deck with two sides, the side that others see.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub back: Option<FaceJson>,
    /// It is part of a legal play that is not a `mistake`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub lit: bool,
    /// It lies on the next card of its zone.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub covers: bool,
    /// The colour that has been named for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<&'a str>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PenaltyJson {
    pub cards: u32,
    /// Such as "at least 2 cards".
    pub words: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct QuestionJson<'a> {
    pub prompt: &'a str,
    /// The discard whose rule is asking, which says what is at stake.
    pub about: Option<FaceJson>,
    /// Who has yet to answer.
    pub waiting: Vec<SeatId>,
    /// In a race, who has answered, the first first.
    pub reacted: Vec<SeatId>,
    /// The guest's, if they are asked. `answer` names them by index.
    pub options: Vec<Label>,
    /// The least and the most to name; `null` is exactly one.
    pub picks: Option<[usize; 2]>,
    pub secret: bool,
    /// With `anyone` the first answer closes it, and `pass` is among the moves.
    pub poll: Option<PollJson>,
}

/// An option, or an action's argument. `text` is enough to show it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Label {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub face: Option<FaceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<SeatId>,
}

/// A legal move. Copies of a card are one move, and answers are in the question's `options`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct OfferJson {
    /// To send back as it is.
    pub r#move: MoveJson,
    /// `at-once` is urgent; a `mistake` is legal but only costs.
    pub tag: TagJson,
    /// For `draw`, `pass` and `act`: a button's words, without the argument.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub argument: Option<Label>,
    /// For a `play` of several cards, what the game calls them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub combination: Option<String>,
    /// For an `act` that stands for an ordinary move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub role: Option<RoleJson>,
    /// For an `act` that can be taken at any time, and is no part of a turn.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub aside: bool,
}

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScoreSheet {
    /// Such as "Ann is out of cards, and wins the round."
    pub words: String,
    /// Of the match if it is over, and else of the round, with their partners. All may have won.
    pub winners: Vec<SeatId>,
    /// The same, where it was lost and nobody has won.
    pub losers: Vec<SeatId>,
    /// For each round, the points by seat.
    pub rounds: Vec<Vec<i64>>,
    /// The hands that this round's points were counted from.
    pub counted: Vec<CountedHand>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CountedHand {
    pub seat: SeatId,
    pub cards: Vec<FaceJson>,
}
