//! One entry of the timeline.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::position::{Change, Position};
use super::setup::Setup;
use crate::engine::{Event, EventKind, Move, Player};
use crate::view::{Perspective, Prose, Record, Scene};

/// One change, with what came of it. A session keeps every one, so its size is what a long match costs.
#[derive(Clone)]
pub struct Moment {
    pub change: Change,
    /// The change as a command that would make it again.
    pub command: Rc<String>,
    pub events: Rc<[Event]>,
    /// `None` if there are no events.
    pub scene: Option<Rc<Scene>>,
    /// Whether it is the first change of what the user typed.
    pub starts_command: bool,
    /// Its number in the `log`; 0 for a set-up.
    pub number: usize,
    /// The position that it led to, if that is kept.
    pub checkpoint: Option<Box<Position>>,
    /// Its checkpoint cannot be reached by replaying the earlier changes.
    pub is_pinned: bool,
    pub at_table: Option<Box<AtTable>>,
}

/// What a room records about a move or a deal.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AtTable {
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_person: bool,
    /// How long it was waited for.
    #[serde(rename = "ms")]
    pub milliseconds: u32,
    /// The number by which the pages know the position after it.
    pub at: u64,
}

impl Moment {
    /// `None` for a change that is no player's move, or one that cannot be made again.
    pub fn made(&self) -> Option<&Move> {
        if let Change::Move(made) = &self.change { Some(made) } else { None }
    }

    pub fn mover(&self) -> Option<Player> {
        if let Change::Past(mover) = self.change { mover } else { self.made().map(|made| made.player) }
    }

    pub fn is_deal(&self) -> bool {
        self.events.iter().any(|event| matches!(event.kind, EventKind::Dealt { .. }))
    }

    pub fn is_by_person(&self) -> bool {
        self.at_table.as_ref().is_some_and(|at_table| at_table.by_person)
    }

    /// The set-up that holds from here on, if it begins here.
    pub fn new_setup(&self) -> Option<&Rc<Setup>> {
        match &self.change {
            Change::Setup(setup) => Some(setup),
            Change::Amend => self.checkpoint.as_ref().map(|position| &position.setup),
            _ => None,
        }
    }

    fn perspective(&self, viewer: Option<Player>) -> Option<Perspective<'_>> {
        self.scene.as_ref().map(|scene| scene.perspective(viewer))
    }

    pub fn records(&self, viewer: Option<Player>) -> Vec<Record> {
        self.perspective(viewer).map(|it| it.records(&self.events)).unwrap_or_default()
    }

    pub fn story(&self, viewer: Option<Player>) -> Vec<Prose> {
        self.perspective(viewer).map(|it| it.story(&self.events)).unwrap_or_default()
    }

    /// Whether `other`, made in the same position, is the same change and can share this node.
    pub(super) fn is_repeated_by(&self, other: &Self) -> bool {
        let is_plain = |moment: &Self| {
            moment.number > 0
                && !moment.is_pinned
                && moment.at_table.is_none()
                && !matches!(moment.change, Change::Past(_))
        };
        is_plain(self) && is_plain(other) && self.command == other.command
    }
}

/// Interns the commands of moments.
#[derive(Default)]
pub struct Commands(BTreeSet<Rc<String>>);

impl Commands {
    pub fn shared(&mut self, command: Rc<String>) -> Rc<String> {
        if let Some(known) = self.0.get(&command) {
            return Rc::clone(known);
        }
        self.0.insert(Rc::clone(&command));
        command
    }
}
