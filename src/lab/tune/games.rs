//! Has the shell play the games that the search asks for, and reads the targets' figures from them.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Plan;
use super::grid::Point;
use super::model::Reading;
use super::search::Trials;
use crate::deck::Rulebook;
use crate::engine::limits::MAX_PLAYERS;
use crate::lab::play::{Experiment, Measure, Tally};
use crate::lab::results::{Figure, Target, Variant};
use crate::lab::statistics::Estimate;
use crate::text::{Problem, Result, one_line};

/// A setting is passed over if more than one round in so many fails to finish, and that more than once.
const ROUNDS_FOR_A_FAILURE: i64 = 1_000;
/// In a target's units: the error of a figure about which its games tell nothing.
const UNKNOWN: f64 = 100.0;

/// Some of an experiment's games, by their numbers.
pub struct Batch<'a> {
    pub experiment: &'a Experiment,
    pub games: Range<u64>,
}

/// What `tune` needs of the program around it.
pub trait Shell {
    /// The experiment with its bots ready, if they must learn first.
    fn train(&mut self, experiment: &Experiment, rules: &Rulebook) -> Experiment;

    /// For each batch its tally, or the fault of its first game that fails. `None` if it was stopped.
    fn play(&mut self, batches: &[Batch<'_>]) -> Option<Vec<Result<Tally>>>;
}

/// Why a setting is passed over.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    DoesNotLoad,
    ModFails,
    Stalls,
    HitsTheCap,
    EndlessMatches,
    LacksAFigure,
}

/// Whether a trial is still fit to be chosen.
type Verdict = Result<(), (Flaw, Problem)>;

/// A variant, and all the games that it has had.
pub struct Trial {
    pub variant: Variant,
    /// As given, and if a target needs it, with one stronger bot.
    pub experiments: Vec<Experiment>,
    /// One for each experiment, once it has been played.
    tallies: Vec<Tally>,
}

impl Trial {
    pub fn games(&self) -> u64 {
        self.tallies.first().map_or(0, |tally| tally.games)
    }

    pub fn estimate(&self, figure: &Figure) -> Option<Estimate> {
        figure.estimate(self.tallies.get(usize::from(figure.is_of_skill()))?)
    }

    fn add(&mut self, more: Vec<Tally>) {
        if self.tallies.is_empty() {
            self.tallies = more;
        } else {
            self.tallies.iter_mut().zip(more).for_each(|(tally, more)| tally.merge(more));
        }
    }

    /// A target on stalls or on the cap says how many of them will do.
    fn check(&self, targets: &[Target]) -> Verdict {
        let flawed =
            |flaw, problem: Problem| Err((flaw, problem.within(one_line(&self.variant.spec.to_string()))));
        let Some(tally) = self.tallies.first() else { return Ok(()) };
        let is_often = |times: i64, among: i64| times > 1 + among / ROUNDS_FOR_A_FAILURE;
        for (flaw, measure) in [(Flaw::Stalls, Measure::Stalled), (Flaw::HitsTheCap, Measure::Capped)] {
            let (total, info) = (tally.measure(measure).total, measure.info());
            if is_often(total.amount, total.per)
                && !targets.iter().any(|target| target.figure == Figure::Measure(measure))
            {
                let problem =
                    Problem::illegal(format!("{} of {} are {}", total.amount, total.per, info.label));
                return flawed(
                    flaw,
                    problem.help(format!("to put up with some, add `--target \"{}<5\"`", info.key)),
                );
            }
        }
        if is_often(tally.unfinished_matches as i64, tally.games as i64) {
            return flawed(Flaw::EndlessMatches, Problem::illegal("its matches do not end"));
        }
        match targets.iter().find(|target| self.estimate(&target.figure).is_none()) {
            Some(target) => flawed(
                Flaw::LacksAFigure,
                Problem::illegal(format!("its games have no `{}`", target.figure.key())),
            ),
            None => Ok(()),
        }
    }

    fn reading(&self, target: &Target) -> Option<Reading> {
        let found = self.estimate(&target.figure)?;
        let sides =
            [found.value - found.low, found.high - found.value].into_iter().filter(|side| side.is_finite());
        // A 95% interval reaches about two standard deviations each way.
        let error = sides.reduce(f64::max).map_or(UNKNOWN * target.band().unit, |side| side / 2.0);
        // From few games, a gap's value is too low and the middle of its interval too high.
        Some(Reading { value: found.value.midpoint(found.middle()), error })
    }
}

pub struct Games<'a> {
    pub plan: &'a Plan,
    pub shell: &'a mut dyn Shell,
    /// The search's experiments, but for the deck.
    pub patterns: Vec<Experiment>,
    pub trials: BTreeMap<Point, Trial>,
    /// How many settings had each flaw, and the first of them.
    pub passed_over: BTreeMap<Flaw, (usize, Problem)>,
    /// Also the number of the next game, so that no two settings share their luck.
    pub played: u64,
    pub is_stopped: bool,
}

impl Games<'_> {
    /// Loads a variant, to be played as the patterns say.
    pub fn trial(&self, variant: Variant, patterns: &[Experiment]) -> Result<(Trial, Rulebook)> {
        let rules = self.plan.space.load(&variant.spec)?;
        let for_this_deck = |pattern: &Experiment| {
            let (spec, bundle, players) = (variant.spec.clone(), rules.bundle.clone(), variant.players);
            let mut experiment = Experiment { spec, bundle, players, ..pattern.clone() };
            if let (true, Some(other)) = (pattern.measures_skill, pattern.bots.last()) {
                experiment.bots.resize(players.min(MAX_PLAYERS), other.clone());
            }
            experiment.checked(&rules)
        };
        let experiments = patterns.iter().map(for_this_deck).collect::<Result<_>>()?;
        Ok((Trial { variant, experiments, tallies: Vec::new() }, rules))
    }

    /// Adds these games to each trial, and tells what is wrong with it. `None` if it was stopped.
    pub fn play_all(&mut self, orders: &mut [(&mut Trial, Range<u64>)]) -> Option<Vec<Verdict>> {
        let batches: Vec<Batch<'_>> = orders
            .iter()
            .flat_map(|(trial, games)| {
                trial.experiments.iter().map(|experiment| Batch { experiment, games: games.clone() })
            })
            .collect();
        let tallies = self.shell.play(&batches);
        self.is_stopped = tallies.is_none();
        let mut tallies = tallies?.into_iter();
        self.played += batches.iter().map(|batch| batch.games.end - batch.games.start).sum::<u64>();
        let add = |(trial, _): &mut (&mut Trial, Range<u64>)| {
            let own: Vec<Result<Tally>> = tallies.by_ref().take(trial.experiments.len()).collect();
            trial.add(own.into_iter().collect::<Result<_>>().map_err(|fault| (Flaw::ModFails, fault))?);
            trial.check(&self.plan.targets)
        };
        Some(orders.iter_mut().map(add).collect())
    }

    pub fn pass_over(&mut self, flaw: Flaw, problem: Problem) {
        self.passed_over.entry(flaw).or_insert((0, problem)).0 += 1;
    }
}

impl Trials for Games<'_> {
    fn loads(&mut self, point: &Point) -> bool {
        match self.trial(self.plan.space.variant(point), &self.patterns) {
            Ok((trial, _)) => _ = self.trials.insert(point.clone(), trial),
            Err(problem) => self.pass_over(Flaw::DoesNotLoad, problem),
        }
        self.trials.contains_key(point)
    }

    fn play(&mut self, orders: &[(Point, u64)]) -> Option<Vec<Option<Vec<Reading>>>> {
        let mut trials: Vec<(Point, Trial)> =
            orders.iter().filter_map(|(point, _)| self.trials.remove_entry(point)).collect();
        let mut next = self.played;
        let ranges = orders.iter().map(|(_, games)| {
            next += games;
            next - games..next
        });
        let verdicts =
            self.play_all(&mut trials.iter_mut().map(|(_, trial)| trial).zip(ranges).collect::<Vec<_>>());
        self.trials.extend(trials);
        let read = |((point, _), verdict): (&(Point, u64), Verdict)| {
            if let Err((flaw, problem)) = verdict {
                self.pass_over(flaw, problem);
                self.trials.remove(point);
            }
            let trial = self.trials.get(point)?;
            self.plan.targets.iter().map(|target| trial.reading(target)).collect()
        };
        Some(orders.iter().zip(verdicts?).map(read).collect())
    }
}
