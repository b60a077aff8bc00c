//! A game as one player may see it: the table, the moves and the events, in data and in words.
//!
//! Everything that leaves the engine for a person, a program or a user's bot passes through here.
//! It is data first; `terminal` and `json` render that data, and never look at the game.

mod chronicle;
mod json;
mod label;
mod movement;
mod moves;
mod prose;
mod question;
mod record;
mod reply;
mod results;
mod scene;
mod stacks;
mod state;
mod story;
mod table;
mod terminal;
mod zones;

pub use chronicle::Chronicle;
pub use json::json_line;
pub use label::{move_command, move_words, quote};
pub use moves::{LegalMove, LegalMoves};
pub use prose::{Prose, SpanKind};
pub(crate) use prose::{prose, told};
pub use question::{OpenQuestion, PollView, known_options};
pub use record::{EVENT_TYPES, Record};
pub use reply::{Hint, Hints, LogEntry, Reply, RuleView, Shown};
pub use results::shared_result;
pub use scene::Scene;
pub use stacks::{LaidCard, stack_words};
pub use state::State;
pub use table::{CardView, HeldCard, PenaltyView, PlayerView, StatusView, TableView, TurnStage, ZoneView};
pub use terminal::{BOLD, DIM, MAX_ROWS, paint, plain};
pub use zones::{status_words, value_json, zone_label};

use crate::engine::limits::MAX_PLAYERS;
use crate::engine::{Catalog, Game, Judge, Player};
use crate::language::Language;

/// What a card that may not be seen is called.
pub const HIDDEN: &str = "?";

/// A viewer with no seat, who sees only what every player does.
pub const ONLOOKER: Player = Player(MAX_PLAYERS as u8);

/// The game as one viewer sees it; `None` sees all hands.
#[derive(Clone, Copy)]
pub struct Perspective<'a> {
    pub game: &'a Game,
    pub catalog: &'a Catalog,
    pub viewer: Option<Player>,
}

impl<'a> Perspective<'a> {
    pub fn of(judge: &Judge<'a>, viewer: Option<Player>) -> Self {
        Self { game: judge.game, catalog: judge.catalog, viewer }
    }

    pub fn language(self) -> &'a Language {
        &self.catalog.language
    }

    /// What a mod says or names, as players read it.
    pub fn spoken(self, text: &str) -> String {
        self.game.spoken(self.catalog, text)
    }
}
