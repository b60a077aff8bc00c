//! The search for games that reach each part of a mod, and in which that part makes a difference.
//!
//! It does not depend on which tests there are already, so a second search finds the same games.

use super::coverage::{FileCoverage, ProbeGoal};
use super::inventor::Inventor;
use super::rig::{BeatInput, Playthrough, Rig};
use crate::script::{Outcomes, ProbeKind};
use crate::text::{Problem, ProblemKind};

/// Some seconds of work for a large mod. A search gives up sooner once it finds nothing new.
pub const FULL_SEARCH: u64 = 7_000_000;
/// Enough to tell whether a deck or an option suits a mod.
pub const SHORT_SEARCH: u64 = 150_000;
/// Games that are kept for each goal, since some cannot be made into tests.
const KEPT_GAMES: usize = 3;
/// How often all goals together are tampered with before most chances to do so are passed up.
const EAGER_TRIES: usize = 4_000;
const MAX_FAULTS: usize = 5;

pub struct Quest {
    pub goal: ProbeGoal,
    /// The shortest game that reaches it.
    pub reaching: Option<Playthrough>,
    /// Games that would go differently without it, the shortest first.
    pub showing: Vec<Playthrough>,
    tries: usize,
}

pub struct Explored {
    pub coverage: FileCoverage,
    pub quests: Vec<Quest>,
    /// Games in which the mod fails, one for each line.
    pub faults: Vec<Playthrough>,
}

/// A rough measure, for choosing among games that are yet to be shrunk.
pub fn size(rig: &Rig, run: &Playthrough, beats: usize) -> usize {
    let game = run.before(1.min(run.beats.len()));
    let cards: usize = game.players().map(|player| game.hand(player).len()).sum();
    10 * beats
        + 60 * run.inputs().take(beats).filter(|input| input.is_a_try()).count()
        + cards
        + 3 * game.player_count().abs_diff(3)
        + if game.player_count() == 2 && rig.needs_three { 30 } else { 0 }
}

fn goals(coverage: &FileCoverage) -> Vec<ProbeGoal> {
    let mut goals = [coverage.functions(), coverage.branches(), coverage.statements()].concat();
    for (probe, info) in coverage.probes.iter().enumerate() {
        if info.kind == ProbeKind::Amount {
            goals.push(ProbeGoal { probe, outcomes: Outcomes::EITHER });
        }
        if matches!(info.kind, ProbeKind::Condition | ProbeKind::Clamp) {
            let around = [
                Outcomes::FAR_BELOW,
                Outcomes::gap(-1),
                Outcomes::gap(0),
                Outcomes::gap(1),
                Outcomes::FAR_ABOVE,
            ];
            goals.extend(around.map(|outcomes| ProbeGoal { probe, outcomes }));
        }
    }
    goals.sort_unstable();
    goals
}

/// The fault of a game, if it is this mod's. A mod may well fail on dealt cards that no deal could give.
pub fn own_fault<'a>(rig: &Rig, run: &'a Playthrough) -> Option<&'a Problem> {
    let (input, problem) = run.fault.as_ref()?;
    let is_own = problem.location().is_some_and(|place| place.file == rig.file.source.name);
    let is_fair = !matches!(input, BeatInput::Deal(plan) if !plan.hands.is_empty());
    (problem.kind() == ProblemKind::Script && is_own && is_fair).then_some(problem)
}

pub fn line_of(problem: &Problem) -> Option<usize> {
    problem.location().map(|place| place.line)
}

pub fn explore(rig: &Rig, budget: u64) -> Explored {
    search(rig, budget, &goals(&FileCoverage::blank(&rig.file.probes)))
}

/// Games that would go differently without one part of a mod.
pub fn show(rig: &Rig, budget: u64, goal: ProbeGoal) -> Vec<Playthrough> {
    search(rig, budget, &[goal]).quests.into_iter().flat_map(|quest| quest.showing).collect()
}

/// Only finds out what can be reached, and stops soon after all has been.
pub fn reach(rig: &Rig, budget: u64) -> Explored {
    search(rig, budget, &[])
}

fn search(rig: &Rig, budget: u64, goals: &[ProbeGoal]) -> Explored {
    let coverage = FileCoverage::blank(&rig.file.probes);
    let quest = |goal| Quest { goal, reaching: None, showing: Vec::new(), tries: 0 };
    let mut explored =
        Explored { quests: goals.iter().copied().map(quest).collect(), coverage, faults: Vec::new() };
    let mut inventor = Inventor::new(rig);
    let mut models: Vec<Playthrough> = Vec::new();
    let start = rig.work();
    let (mut last_news, mut patience) = (start, budget / 2);
    while rig.work() < (start + budget).min(last_news + patience) {
        // The later a model was found, the rarer is what it came to.
        let model = inventor.rng.below(models.len()).max(inventor.rng.below(models.len()));
        let run = match models.get(model).filter(|_| inventor.rng.below(2) == 0) {
            Some(model) => inventor.variation(model),
            None if let Some(run) = inventor.fresh() => run,
            None => break,
        };
        if let Some(beats) = explored.learn(rig, &run, &mut inventor) {
            models.push(run.first(beats));
            last_news = rig.work();
            patience = budget / if explored.is_complete() { 12 } else { 2 };
        }
    }
    explored
}

impl Explored {
    fn is_complete(&self) -> bool {
        let is_a_branch = |quest: &&Quest| [Outcomes::YES, Outcomes::NO].contains(&quest.goal.outcomes);
        self.coverage.missed().is_empty()
            && self.quests.iter().filter(is_a_branch).all(|it| !it.showing.is_empty())
    }

    /// Gives the length of the game up to the last new thing in it, if there is any.
    fn learn(&mut self, rig: &Rig, run: &Playthrough, inventor: &mut Inventor<'_>) -> Option<usize> {
        let (mut news, mut seen) = (None, vec![Outcomes::default(); self.coverage.seen.len()]);
        for (index, beat) in run.beats.iter().enumerate() {
            seen.iter_mut().zip(&beat.seen).for_each(|(seen, &more)| _ = seen.add(more));
            news = news.max(self.coverage.add(&beat.seen).then_some(index + 1));
        }
        let eager_tries = EAGER_TRIES / self.quests.len().clamp(1, 100);
        for quest in self.quests.iter_mut().filter(|quest| quest.goal.is_in(&seen)) {
            let Some(beats) = run.first_reach(quest.goal).map(|beat| beat + 1) else { continue };
            let beats_it = |known: &Playthrough| size(rig, run, beats) < size(rig, known, known.beats.len());
            if quest.reaching.as_ref().is_none_or(beats_it) {
                quest.reaching = Some(run.first(beats));
            }
            let is_wanted = quest.showing.get(KEPT_GAMES - 1).is_none_or(beats_it);
            let eagerness = if quest.showing.is_empty() { eager_tries } else { eager_tries / 4 };
            if !is_wanted || inventor.rng.below(1 + quest.tries / eagerness) > 0 {
                continue;
            }
            quest.tries += 1;
            if let Some(contrast) = rig.contrast(run, quest.goal) {
                let is_the_shortest =
                    quest.showing.first().is_none_or(|it| contrast.beat + 1 < it.beats.len());
                news = news.max(is_the_shortest.then_some(contrast.beat + 1));
                quest.showing.push(run.first(contrast.beat + 1));
                quest.showing.sort_by_key(|game| size(rig, game, game.beats.len()));
                quest.showing.truncate(KEPT_GAMES);
            }
        }
        if let Some(problem) = own_fault(rig, run) {
            let is_alike = |known: &Playthrough| own_fault(rig, known).and_then(line_of) == line_of(problem);
            match self.faults.iter().position(is_alike) {
                Some(known) if run.beats.len() < self.faults[known].beats.len() => {
                    self.faults[known] = run.clone()
                }
                None if self.faults.len() < MAX_FAULTS => self.faults.push(run.clone()),
                _ => {}
            }
        }
        news
    }
}
