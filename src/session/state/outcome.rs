//! What a command returns.

use super::Session;
use super::bots::BotLineup;
use super::edits::LatestRules;
use crate::session::formats::Extras;
use crate::session::timeline::{Moment, MomentId, Position, Transaction};
use crate::text::Result;
use crate::view::{Prose, Reply, Shown};

pub type WriteFn = Box<dyn FnOnce(&Session) -> Result<()>>;

/// Everything that a command can do to a session.
pub enum Effect {
    /// Adds moments to the timeline, with the position that they lead to.
    Advance(Vec<Moment>, Box<Position>),
    /// `since` is as in [`Timeline::go_to`].
    GoTo {
        node: MomentId,
        position: Box<Position>,
        since: Option<MomentId>,
    },
    Replace(Box<Replacement>),
    /// Keeps the commands that a saved game had left over, for the next replay to try.
    KeepCutOff(Vec<String>),
    Mark(String),
    SetViewer(Option<String>),
    SetTracing(bool),
    SetBots(BotLineup),
    SetLatestRules(Option<LatestRules>),
    /// The game has been loaded from, or saved to, a text with this digest.
    SetOrigin(String, Box<Extras>),
    WriteFiles(WriteFn),
}

/// A line of play that was replayed under other rules, to take the old line's place.
pub struct Replacement {
    pub old_line: Vec<MomentId>,
    pub moments: Vec<Moment>,
    /// The index in `moments` of the new present.
    pub present: usize,
    pub position: Position,
    /// The old branch, if the replay diverged from it.
    pub departed_from: Option<usize>,
    /// The old present, if the replay stopped before it.
    pub unreached: Option<MomentId>,
}

/// A command's reply, and its effects. A dry run, as for `expect legal`, just drops it.
#[derive(Default)]
pub struct Outcome {
    pub reply: Reply,
    pub(super) effects: Vec<Effect>,
}

impl Outcome {
    pub fn replying(reply: Reply) -> Self {
        Self { reply, effects: Vec::new() }
    }

    pub fn of_shown(shown: Shown) -> Self {
        Self::replying(Reply { shown, ..Reply::default() })
    }

    pub fn showing(message: impl Into<Prose>) -> Self {
        Self::default().saying(message)
    }

    /// Commits a transaction.
    pub fn of(Transaction { position, moments, mut reply, .. }: Transaction) -> Result<Self> {
        position.check()?;
        reply.changed = !moments.is_empty();
        Ok(Self::replying(reply).then(Effect::Advance(moments, Box::new(position))))
    }

    pub fn then(mut self, effect: Effect) -> Self {
        self.effects.push(effect);
        self
    }

    pub fn saying(mut self, message: impl Into<Prose>) -> Self {
        self.reply.shown = Shown::Message(message.into());
        self
    }

    pub fn changed(mut self) -> Self {
        self.reply.changed = true;
        self
    }
}
