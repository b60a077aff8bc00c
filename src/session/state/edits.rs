//! What a session remembers about edits to its deck, from one reload to the next.

use std::rc::Rc;

use crate::deck::Rulebook;
use crate::session::timeline::{Moment, MomentId, Setup, Timeline};
use crate::text::Problem;

#[derive(Default)]
pub struct Edits {
    latest: Option<LatestRules>,
    /// Where a replay had to stop, and the moment that it was heading for.
    cut_off: Option<(MomentId, MomentId)>,
    /// Where a replay ended, and the branch that it diverged from.
    departure: Option<(MomentId, usize)>,
    /// Why the last automatic reload failed.
    failure: Option<Problem>,
}

/// The rules that hold from now on, even after an `undo` to before they came.
pub struct LatestRules {
    pub rules: Rc<Rulebook>,
    pub waits_for_deal: bool,
}

impl Edits {
    pub fn latest(&self) -> Option<&LatestRules> {
        self.latest.as_ref()
    }

    pub fn set_latest(&mut self, latest: Option<LatestRules>) {
        self.latest = latest;
    }

    pub fn is_waiting(&self) -> bool {
        self.latest().is_some_and(|latest| latest.waits_for_deal)
    }

    /// A deal may have brought in the edit that was waiting for it.
    pub(super) fn note_rules_in_play(&mut self, setup: &Setup) {
        if let (Some(latest), Some(present)) = (&mut self.latest, setup.loaded()) {
            latest.waits_for_deal &= !Rc::ptr_eq(&latest.rules, present);
        }
    }

    pub fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    /// Records how a reload went. Returns false if it failed just as the last one did.
    pub fn note_reload(&mut self, failure: Option<&Problem>) -> bool {
        let earlier = std::mem::replace(&mut self.failure, failure.cloned());
        failure.is_none() || earlier != self.failure
    }

    pub(super) fn set_cut_off(&mut self, cut_off: Option<(MomentId, MomentId)>) {
        self.cut_off = cut_off;
    }

    pub(super) fn set_departure(&mut self, departure: Option<(MomentId, usize)>) {
        self.departure = departure;
    }

    /// The branch that holds the old game, if a replay has just diverged from it.
    pub fn branch_before_replay(&self, timeline: &Timeline) -> Option<usize> {
        self.departure.filter(|(end, _)| *end == timeline.present()).map(|(_, branch)| branch)
    }

    /// What the last replay failed to reach. Until play goes on, the next one tries for it again.
    pub fn replay_aim(&self, timeline: &Timeline) -> Option<MomentId> {
        self.cut_off.filter(|(end, _)| *end == timeline.present()).map(|(_, aim)| aim)
    }

    /// The commands that the last replay could not make, until play goes on without them.
    pub fn cut_off_commands(&self, timeline: &Timeline) -> Vec<String> {
        let Some(aim) = self.replay_aim(timeline) else { return Vec::new() };
        let line = timeline.moments_to(aim);
        // A replay from a pinned moment has one more, its change of rules.
        let since_pinned = |line: &[&Moment]| line.iter().rev().take_while(|it| !it.is_pinned).count();
        let missing =
            since_pinned(&line).saturating_sub(since_pinned(&timeline.moments_to(timeline.present())));
        line[line.len() - missing..].iter().map(|moment| moment.command.to_string()).collect()
    }
}
