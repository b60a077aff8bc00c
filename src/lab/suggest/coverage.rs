//! Which branches of the mods have run.

use std::collections::BTreeMap;
use std::path::Path;

use crate::deck::Rulebook;
use crate::files::{self, Files};
use crate::script::{Outcomes, Probe, ProbeKind};
use crate::text::Source;

/// One way through a probe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProbeGoal {
    pub probe: usize,
    pub outcomes: Outcomes,
}

impl ProbeGoal {
    pub fn is_in(self, seen: &[Outcomes]) -> bool {
        seen.get(self.probe).is_some_and(|seen| seen.meets(self.outcomes))
    }
}

/// A file's probes, and what they have seen.
#[derive(Clone)]
pub struct FileCoverage {
    pub probes: Vec<Probe>,
    pub seen: Vec<Outcomes>,
}

impl FileCoverage {
    pub fn blank(probes: &[Probe]) -> Self {
        Self { probes: probes.to_vec(), seen: vec![Outcomes::default(); probes.len()] }
    }

    /// Returns whether any of it is new.
    pub fn add(&mut self, seen: &[Outcomes]) -> bool {
        self.seen.iter_mut().zip(seen).fold(false, |is_new, (known, &more)| known.add(more) | is_new)
    }

    fn goals(&self, outcomes_of: impl Fn(ProbeKind) -> &'static [Outcomes]) -> Vec<ProbeGoal> {
        let of_probe = |(probe, info): (usize, &Probe)| {
            outcomes_of(info.kind).iter().map(move |&outcomes| ProbeGoal { probe, outcomes })
        };
        self.probes.iter().enumerate().flat_map(of_probe).collect()
    }

    pub fn functions(&self) -> Vec<ProbeGoal> {
        self.goals(|kind| if kind == ProbeKind::Function { &[Outcomes::YES] } else { &[] })
    }

    pub fn branches(&self) -> Vec<ProbeGoal> {
        self.goals(|kind| match kind {
            ProbeKind::Condition => &[Outcomes::YES, Outcomes::NO],
            ProbeKind::Arm | ProbeKind::Loop | ProbeKind::Closure => &[Outcomes::YES],
            _ => &[],
        })
    }

    pub fn statements(&self) -> Vec<ProbeGoal> {
        self.goals(|kind| if kind == ProbeKind::Statement { &[Outcomes::YES] } else { &[] })
    }

    /// The functions and branches that have not run, without those that lie inside another such.
    pub fn missed(&self) -> Vec<ProbeGoal> {
        let has_run = |probe: usize| !self.seen[probe].is_empty();
        let had_a_chance = |goal: &ProbeGoal| match &self.probes[goal.probe] {
            Probe { kind: ProbeKind::Condition, .. } => has_run(goal.probe),
            Probe { after, .. } => after.is_none_or(has_run),
        };
        let mut missed = [self.functions(), self.branches()].concat();
        missed.retain(|goal| !goal.is_in(&self.seen) && had_a_chance(goal));
        missed.sort_unstable();
        missed
    }

    /// What it means that a function or a branch has not run.
    pub fn lack(&self, goal: ProbeGoal) -> String {
        let Probe { kind, text, function, .. } = &self.probes[goal.probe];
        match kind {
            ProbeKind::Condition => format!("`{text}` was never {}", goal.outcomes == Outcomes::YES),
            ProbeKind::Arm => format!("the case `{text}` was never taken"),
            ProbeKind::Loop => format!("the loop over `{text}` never had an item"),
            ProbeKind::Closure => format!("a closure in `{function}` never ran"),
            _ => format!("{text} never ran"),
        }
    }
}

/// By whether a mod is bundled, and the name of its file.
#[derive(Default)]
pub struct Coverage(BTreeMap<(bool, String), FileCoverage>);

fn key(files: &dyn Files, source: &Source) -> (bool, String) {
    let shown = |path: &Path| files::shown(&files::relative(files, path, Path::new("")));
    (source.path.is_none(), source.path.as_deref().map_or_else(|| source.name.clone(), shown))
}

impl Coverage {
    /// Takes what the probes of a deck have seen.
    pub fn take_from(&mut self, rules: &Rulebook, files: &dyn Files) {
        let probes = rules.host.probes();
        for file in probes.files() {
            let known =
                self.0.entry(key(files, &file.source)).or_insert_with(|| FileCoverage::blank(&file.probes));
            known.add(&probes.take(&file));
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for (key, more) in &other.0 {
            self.0.entry(key.clone()).or_insert_with(|| more.clone()).add(&more.seen);
        }
    }

    pub(super) fn of(&self, files: &dyn Files, source: &Source) -> Option<&FileCoverage> {
        self.0.get(&key(files, source))
    }

    /// The user's own mods if there are any, and otherwise the bundled ones.
    pub fn files(&self) -> impl Iterator<Item = (&str, &FileCoverage)> {
        let has_own = self.0.keys().any(|(is_bundled, _)| !is_bundled);
        let wanted = self.0.iter().filter(move |((is_bundled, _), _)| !has_own || !is_bundled);
        wanted.map(|((_, name), file)| (name.as_str(), file))
    }
}
