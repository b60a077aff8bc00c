//! All that has happened in a session, as a tree: undo moves around in it and deletes nothing.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::moment::{AtTable, Commands, Moment};
use super::position::{Change, Position};
use super::rounds::PlayedRound;
use super::setup::Setup;
use crate::deck::Rulebook;
use crate::text::Result;

/// Any position is at most this many moves from a kept one.
pub const CHECKPOINT_EVERY: usize = 128;

const SHRINK_EVERY: usize = 4_096;

/// Where a moment is in its timeline. This is not its number in the `log`.
pub type MomentId = usize;

/// An `Option<MomentId>` in four bytes.
#[derive(Clone, Copy)]
struct NodeLink(u32);

impl NodeLink {
    const NONE: Self = Self(u32::MAX);

    fn to(node: Option<MomentId>) -> Self {
        node.map_or(Self::NONE, |node| Self(node as u32))
    }

    fn get(self) -> Option<MomentId> {
        (self.0 != Self::NONE.0).then_some(self.0 as MomentId)
    }
}

/// A moment, with its place in the tree.
struct LinkedMoment {
    moment: Moment,
    parent: NodeLink,
    /// The child that `redo` goes to.
    next: NodeLink,
    /// From 1. A first child stays on its parent's branch.
    branch: usize,
}

pub struct Timeline {
    nodes: Vec<LinkedMoment>,
    /// The children of the few nodes that have more than one.
    forks: BTreeMap<MomentId, Vec<MomentId>>,
    commands: Commands,
    first: Position,
    present: MomentId,
    /// The position at `present`.
    position: Position,
    /// Each branch's last node.
    tips: Vec<MomentId>,
    marks: BTreeMap<String, MomentId>,
}

impl Timeline {
    pub fn new(first: Position) -> Self {
        let moment = Moment {
            change: Change::Setup(first.setup.clone()),
            command: Rc::default(),
            events: Rc::default(),
            starts_command: true,
            number: 0,
            scene: None,
            checkpoint: None,
            is_pinned: false,
            at_table: None,
        };
        let nodes = vec![LinkedMoment { moment, parent: NodeLink::NONE, next: NodeLink::NONE, branch: 1 }];
        Self {
            nodes,
            forks: BTreeMap::new(),
            commands: Commands::default(),
            position: first.clone(),
            first,
            present: 0,
            tips: vec![0],
            marks: BTreeMap::new(),
        }
    }

    pub fn first_setup(&self) -> &Rc<Setup> {
        &self.first.setup
    }

    pub fn present(&self) -> MomentId {
        self.present
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn tips(&self) -> &[MomentId] {
        &self.tips
    }

    pub fn marks(&self) -> &BTreeMap<String, MomentId> {
        &self.marks
    }

    pub fn mark(&mut self, name: String) {
        self.marks.insert(name, self.present);
    }

    pub fn branch(&self, node: MomentId) -> usize {
        self.nodes[node].branch
    }

    pub fn last_moment(&self) -> &Moment {
        self.moment(self.present)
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
    fn add(&mut self, parent: Option<MomentId>, mut moment: Moment) -> MomentId {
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
        self.nodes.push(LinkedMoment { moment, parent: NodeLink::to(parent), next: NodeLink::NONE, branch });
        if let Some(parent) = parent
            && let Some(elder) =
                std::mem::replace(&mut self.nodes[parent].next, NodeLink::to(Some(node))).get()
        {
            self.forks.entry(parent).or_insert_with(|| vec![elder]).push(node);
        }
        node
    }

    /// Adds moments after the present without going there, and returns the last.
    pub fn add_ahead(&mut self, moments: Vec<Moment>) -> MomentId {
        moments.into_iter().fold(self.present, |parent, moment| self.add(Some(parent), moment))
    }

    /// Adds moments after the present, and goes to the last, which led to `position`.
    pub fn advance(&mut self, mut moments: Vec<Moment>, position: Position) {
        let start = self.present;
        let mut end = start;
        self.nodes.reserve(moments.len());
        // Shrink the vector as it drains, or a long match would be in memory twice.
        moments.reverse();
        while let Some(moment) = moments.pop() {
            end = self.add(Some(end), moment);
            if moments.len().is_multiple_of(SHRINK_EVERY) {
                moments.shrink_to_fit();
            }
        }
        self.go_to(end, position, Some(start));
    }

    /// Adds moments that were played again in the place of `old_line`, and takes its marks over to them.
    pub fn add_replayed(&mut self, old_line: &[MomentId], moments: Vec<Moment>) -> Vec<MomentId> {
        // A replay from a pinned moment hangs below it. One from the set-up becomes its sibling.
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
        self.moments_to(self.present)[number + 1..].iter().map(|moment| moment.command.to_string()).collect()
    }

    /// Makes `node` the present, and the way to it the one that `redo` follows, back as far as `since`.
    pub fn go_to(&mut self, node: MomentId, position: Position, since: Option<MomentId>) {
        (self.present, self.position) = (node, position);
        let mut child = node;
        while Some(child) != since
            && let Some(parent) = self.parent(child)
        {
            self.nodes[parent].next = NodeLink::to(Some(child));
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
        let start = self.back_from(self.present).position(|node| self.moment(node).starts_command);
        let mut nodes: Vec<MomentId> = self.back_from(self.present).take(start.unwrap_or(0) + 1).collect();
        nodes.reverse();
        nodes
    }

    pub fn rounds(&self) -> Vec<PlayedRound<'_>> {
        let mut rounds: Vec<PlayedRound<'_>> = Vec::new();
        for moment in self.moments_to(self.present) {
            match (&moment.scene, rounds.last_mut()) {
                (Some(scene), _) if moment.is_deal() => {
                    let game = moment.checkpoint.as_ref().and_then(|position| position.game.as_ref());
                    rounds.push(PlayedRound { deal: moment, game, rules: &scene.rules, moves: Vec::new() });
                }
                (_, Some(round)) if moment.mover().is_some() => round.moves.push(moment),
                _ => {}
            }
        }
        rounds
    }

    /// Whether anything but deals and moves has moved the cards.
    pub fn was_arranged(&self) -> bool {
        let is_played =
            |it: &Moment| it.mover().is_some() || it.is_deal() || matches!(it.change, Change::Amend);
        !self.moments_to(self.present).into_iter().skip(1).all(is_played)
    }

    /// Each version of the rules that the game has had, after the number of the moment that brought it.
    pub fn versions(&self) -> Result<Vec<(usize, &Rc<Rulebook>)>> {
        let moments = self.moments_to(self.present).into_iter();
        moments
            .filter_map(|moment| Some(moment.new_setup()?.rules().map(|rules| (moment.number, rules))))
            .collect()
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
            session.run(if session.position().round().is_some() { "step" } else { "deal" }).unwrap();
            played.push((session.timeline.present, session.position().game.clone()));
        }
        for (node, game) in played {
            assert_eq!(session.timeline.position_at(node).unwrap().game, game);
        }
    }
}
