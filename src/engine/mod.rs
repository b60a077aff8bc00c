//! The game itself: seats, piles, turns, matching, penalties, questions and scores.
//!
//! It knows no card and no house rule by name, does no I/O, and reaches mods only through [`Rules`].

mod action;
mod arrange;
mod card;
mod catalog;
mod cause;
mod combination;
mod deal;
mod determinize;
mod effects;
mod event;
mod flow;
mod futile;
mod game;
mod hands;
mod hook;
mod imprint;
mod legal;
pub mod limits;
mod listing;
mod moves;
mod old_results;
mod opening;
pub mod payload;
mod penalty;
mod places;
mod play;
mod player;
mod question;
mod readers;
mod referee;
mod refusal;
mod rename;
mod rng;
mod score;
mod seats;
mod status;
mod step;
mod stored;
#[cfg(test)]
mod tests;
mod turn;
mod value;
mod whole_play;
mod zone;

pub use arrange::{Arrangement, Plan, Wanted};
pub use card::{Card, Color, Face, FaceInfo, Rank, Side};
pub use catalog::{
    Action, ActionId, Argument, Bindings, Catalog, Format, Function, FunctionId, Lifetime, ModId, Role,
    Seating, Slot, Timing,
};
pub use cause::Cause;
pub use event::{Ending, Event, EventKind, Reason};
pub use futile::FutileCall;
pub use game::{Game, Phase};
pub use hook::{Answer, Call, Hook, HookKind, Returns};
pub use listing::{HandMask, Playable};
pub use moves::{Move, MoveKind, PlainMove, Tag, Target};
pub use old_results::OldResults;
pub use player::{Direction, Player, Players};
pub use question::{Poll, PollKind, Question};
pub use referee::{Referee, Rules};
pub use rng::Rng;
pub use status::{Status, StatusId, StatusInfo};
pub use step::Offer;
pub use stored::{
    Fit, Names, StoredGame, has_stored_events, restore_events, restore_plan, store_events, store_plan,
};
pub use value::{Choice, Foreign, Value};
pub use zone::{Facing, PlayFrom, PlayOnto, Zone, ZoneId, ZoneInfo};
