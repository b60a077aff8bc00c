//! All that has happened in a session, as a tree: undo moves about in it and never cuts it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::position::{Change, Position};
use super::setup::Setup;
use crate::engine::{Event, EventKind, Move, Player};
use crate::text::Result;
use crate::view::{Perspective, Prose, Record, Scene};

/// Any position is at most this many moves from a kept one.
pub const CHECKPOINT_EVERY: usize = 128;

const MOMENTS_IN_A_SHRINK: usize = 4_096;

/// Where a moment is in its timeline. This is not its number in the `log`.
pub type MomentId = usize;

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
    /// Making the changes so far again would not lead to its checkpoint.
    pub is_pinned: bool,
    pub at_table: Option<Box<AtTable>>,
}

/// What a table of people knows of a move or a deal.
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

    /// Whether a change that is made in the same position is this one again, with nothing more to it.
    fn is_repeated_by(&self, other: &Self) -> bool {
        let is_plain = |moment: &Self| {
            moment.number > 0
                && !moment.is_pinned
                && moment.at_table.is_none()
                && !matches!(moment.change, Change::Past(_))
        };
        is_plain(self) && is_plain(other) && self.command == other.command
    }
}

/// Each command once, for the moments to share.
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

/// An `Option<MomentId>` in a quarter of the room.
#[derive(Clone, Copy)]
struct Link(u32);

impl Link {
    const NONE: Self = Self(u32::MAX);

    fn to(node: Option<MomentId>) -> Self {
        node.map_or(Self::NONE, |node| Self(node as u32))
    }

    fn get(self) -> Option<MomentId> {
        (self.0 != Self::NONE.0).then_some(self.0 as MomentId)
    }
}

/// A moment, with its place in the tree.
pub struct LinkedMoment {
    pub moment: Moment,
    parent: Link,
    /// The child that `redo` goes to.
    next: Link,
    /// From 1. A first child stays on its parent's branch.
    pub branch: usize,
}

pub struct Timeline {
    nodes: Vec<LinkedMoment>,
    /// The children of the few nodes that have more than one.
    forks: BTreeMap<MomentId, Vec<MomentId>>,
    commands: Commands,
    first: Position,
    pub present: MomentId,
    /// Each branch's last node.
    pub tips: Vec<MomentId>,
    pub marks: BTreeMap<String, MomentId>,
}

impl Timeline {
    pub fn new(first: Position) -> Self {
        let change = Change::Setup(first.setup.clone());
        let moment = Moment {
            change,
            command: Rc::default(),
            events: Rc::default(),
            starts_command: true,
            number: 0,
            scene: None,
            checkpoint: None,
            is_pinned: false,
            at_table: None,
        };
        let nodes = vec![LinkedMoment { moment, parent: Link::NONE, next: Link::NONE, branch: 1 }];
        Self {
            nodes,
            forks: BTreeMap::new(),
            commands: Commands::default(),
            first,
            present: 0,
            tips: vec![0],
            marks: BTreeMap::new(),
        }
    }

    pub fn first_setup(&self) -> &Rc<Setup> {
        &self.first.setup
    }

    pub fn node(&self, node: MomentId) -> &LinkedMoment {
        &self.nodes[node]
    }

    pub fn moment(&self, node: MomentId) -> &Moment {
        &self.nodes[node].moment
    }

    pub fn note_at_table(&mut self, at_table: AtTable) {
        self.nodes[self.present].moment.at_table = Some(Box::new(at_table));
    }

    pub fn parent(&self, node: MomentId) -> Option<MomentId> {
        self.nodes[node].parent.get()
    }

    fn children(&self, node: MomentId) -> Vec<MomentId> {
        self.forks.get(&node).cloned().unwrap_or_else(|| self.nodes[node].next.get().into_iter().collect())
    }

    /// Adds a moment after `parent`, or as a new beginning. A move that was made there before is
    /// found again, and makes no new branch.
    pub fn add(&mut self, parent: Option<MomentId>, mut moment: Moment) -> MomentId {
        let siblings = parent.map(|parent| self.children(parent)).unwrap_or_default();
        let is_same = |&&known: &&usize| self.moment(known).is_repeated_by(&moment);
        if let Some(&known) = siblings.iter().find(is_same) {
            self.nodes[known].moment.starts_command = moment.starts_command;
            return known;
        }
        let node = self.nodes.len();
        let branch = match parent {
            Some(parent) if siblings.is_empty() => self.nodes[parent].branch,
            _ => self.tips.len() + 1,
        };
        self.tips.resize(self.tips.len().max(branch), node);
        self.tips[branch - 1] = node;
        moment.command = self.commands.shared(moment.command);
        self.nodes.push(LinkedMoment { moment, parent: Link::to(parent), next: Link::NONE, branch });
        if let Some(parent) = parent
            && let Some(elder) = std::mem::replace(&mut self.nodes[parent].next, Link::to(Some(node))).get()
        {
            self.forks.entry(parent).or_insert_with(|| vec![elder]).push(node);
        }
        node
    }

    /// Adds moments after the present, and goes to the last.
    pub fn advance(&mut self, mut moments: Vec<Moment>) {
        let start = self.present;
        let mut end = start;
        self.nodes.reserve(moments.len());
        // Their room is given back as they go, or a long match would be held twice.
        moments.reverse();
        while let Some(moment) = moments.pop() {
            end = self.add(Some(end), moment);
            if moments.len().is_multiple_of(MOMENTS_IN_A_SHRINK) {
                moments.shrink_to_fit();
            }
        }
        self.go_to(end, Some(start));
    }

    /// Adds moments that were played again in the place of `old_line`, and takes its marks over to them.
    pub fn add_replayed(&mut self, old_line: &[MomentId], moments: Vec<Moment>) -> Vec<MomentId> {
        // Other rules from a pinned moment on come after it, and those from the start take its place.
        let mut parent =
            if self.moment(old_line[0]).is_pinned { Some(old_line[0]) } else { self.parent(old_line[0]) };
        let mut line = Vec::new();
        for moment in moments {
            let added = self.add(parent, moment);
            line.push(added);
            parent = Some(added);
        }
        for marked in self.marks.values_mut() {
            if let Some(number) = old_line.iter().position(|old| old == marked)
                && let Some(&new) = line.get(number)
            {
                *marked = new;
            }
        }
        line
    }

    /// The commands of the present game, after the one with this number.
    pub fn commands_after(&self, number: usize) -> Vec<String> {
        let line = self.line_to(self.present);
        line[number + 1..].iter().map(|&node| self.moment(node).command.to_string()).collect()
    }

    /// Makes `node` the present, and the way to it the one that `redo` follows, back as far as `since`.
    pub fn go_to(&mut self, node: MomentId, since: Option<MomentId>) {
        self.present = node;
        let mut child = node;
        while Some(child) != since
            && let Some(parent) = self.parent(child)
        {
            self.nodes[parent].next = Link::to(Some(child));
            child = parent;
        }
    }

    /// From `node` back to the beginning.
    pub fn back_from(&self, node: MomentId) -> impl Iterator<Item = MomentId> {
        std::iter::successors(Some(node), |&node| self.parent(node))
    }

    /// What `redo` would go through, after `node`.
    pub fn on_from(&self, node: MomentId) -> impl Iterator<Item = MomentId> {
        std::iter::successors(Some(node), |&node| self.nodes[node].next.get()).skip(1)
    }

    /// The game that leads to `node`: its set-up, then each change, so that an index is a number.
    pub fn line_to(&self, node: MomentId) -> Vec<MomentId> {
        let mut line: Vec<MomentId> = self.back_from(node).take(self.moment(node).number + 1).collect();
        line.reverse();
        line
    }

    pub fn moments_to(&self, node: MomentId) -> Vec<&Moment> {
        self.line_to(node).into_iter().map(|node| self.moment(node)).collect()
    }

    /// The line to a node, and the rest of the same game that `redo` would go through.
    pub fn whole_line(&self, through: MomentId) -> Vec<MomentId> {
        let ahead = self.on_from(through).take_while(|&node| self.moment(node).number > 0);
        self.line_to(through).into_iter().chain(ahead).collect()
    }

    /// The nodes of the last command that changed the game.
    pub fn last_command(&self) -> Vec<MomentId> {
        let length = self
            .back_from(self.present)
            .position(|node| self.moment(node).starts_command)
            .map_or(1, |last| last + 1);
        let mut nodes: Vec<MomentId> = self.back_from(self.present).take(length).collect();
        nodes.reverse();
        nodes
    }

    pub fn position_at(&self, node: MomentId) -> Result<Position> {
        let is_kept =
            |node: MomentId| self.moment(node).checkpoint.is_some() || self.moment(node).number == 0;
        let distance = self.back_from(node).position(is_kept).unwrap_or(0);
        let way: Vec<MomentId> = self.back_from(node).take(distance + 1).collect();
        let mut position = self.first.clone();
        for &node in way.iter().rev() {
            match &self.moment(node).checkpoint {
                Some(kept) => position.clone_from(kept),
                None => drop(position.apply(&self.moment(node).change)?),
            }
        }
        Ok(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::session::Session;

    #[test]
    fn a_moment_stays_small() {
        assert!(size_of::<LinkedMoment>() <= 144, "{} bytes", size_of::<LinkedMoment>());
    }

    #[test]
    fn every_position_comes_back_on_either_side_of_a_checkpoint() {
        let mut session = Session::new();
        let mut played = Vec::new();
        while played.len() < 2 * CHECKPOINT_EVERY + 2 {
            session.run(if session.position.round().is_some() { "step" } else { "deal" }).unwrap();
            played.push((session.timeline.present, session.position.game.clone()));
        }
        for (node, game) in played {
            assert_eq!(session.timeline.position_at(node).unwrap().game, game);
        }
    }
}
