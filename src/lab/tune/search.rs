//! Spends a budget of games on the settings from which most is to be gained.
//!
//! After an opening of random settings, each generation plays a few that the [`Beliefs`] favour, new
//! or tried before. The last generations add none, and only race the best.

use std::collections::{BTreeMap, BTreeSet};

use super::beliefs::{Beliefs, Prospect};
use super::grid::{Grid, Point};
use super::model::Reading;
use crate::engine::Rng;
use crate::lab::results::Band;

/// The settings that a generation plays in the hope of a better winner, and of better runners-up.
const SLOTS: [usize; 3] = [4, 1, 1];
/// In the units of a target.
const NO_DIFFERENCE: f64 = 0.3;
const FINALISTS: usize = 4;
const MAX_GENERATIONS: u64 = 45;
/// A new setting gets so many games first, since a hopeless one may be very slow to play.
pub const FIRST_LOOK: u64 = 24;
const MIN_GAMES: u64 = 8;
/// For each setting that is wanted, so many may be tried that do not load.
const TRIES: usize = 12;

/// Where the search has its games played.
pub trait Trials {
    /// Whether games can be played with the setting at all.
    fn loads(&mut self, point: &Point) -> bool;

    /// Plays so many more games with each, and reads each target's figure from all of its games. A
    /// setting that does not work has no readings. `None` asks the search to stop.
    fn play(&mut self, orders: &[(Point, u64)]) -> Option<Vec<Option<Vec<Reading>>>>;
}

struct Played {
    games: u64,
    readings: Vec<Reading>,
}

struct Search<'a> {
    grid: &'a Grid,
    trials: &'a mut dyn Trials,
    beliefs: Beliefs<'a>,
    rng: Rng,
    games_left: u64,
    is_stopped: bool,
    played: BTreeMap<Point, Played>,
    failed: Vec<Point>,
}

/// The best setting, and then the best of those that go about it in other ways. Empty if none works.
pub fn search(grid: &Grid, bands: &[Band], games: u64, seed: u64, trials: &mut dyn Trials) -> Vec<Point> {
    let mut rng = Rng::new(seed, 0);
    let beliefs = Beliefs::new(grid, bands, &mut rng);
    let (played, failed) = (BTreeMap::new(), Vec::new());
    let mut search =
        Search { grid, trials, beliefs, rng, games_left: games, is_stopped: false, played, failed };
    let generations = (games.isqrt() / 8).clamp(4, MAX_GENERATIONS);
    search.open();
    for left in (1..=generations).rev() {
        if search.is_stopped || search.played.is_empty() {
            break;
        }
        // Two thirds of an even share at first, so that the shares grow as the field narrows.
        let share = search.games_left * 3 / (3 + (left - 1) * 4);
        search.play_generation(share, left > generations.div_ceil(6));
    }
    search.finalists().into_iter().map(|(point, _)| point).collect()
}

impl Search<'_> {
    /// Goes on until enough settings work, or too many have not.
    fn open(&mut self) {
        let share = self.games_left / 8;
        let wanted = (2 * self.grid.0.len() + 6).min((share / MIN_GAMES).max(2) as usize);
        let random: Vec<Point> = (0..wanted * TRIES).map(|_| self.grid.random(&mut self.rng)).collect();
        let mut seen = BTreeSet::new();
        let mut fresh =
            [self.grid.home()].into_iter().chain(random).filter(|point| seen.insert(point.clone()));
        while !self.is_stopped && self.played.len() < wanted.div_ceil(2) {
            let points = self.first_that_load(&mut fresh, wanted - self.played.len());
            if points.is_empty() || self.games_left < MIN_GAMES {
                break;
            }
            self.play(points, share / wanted as u64, f64::INFINITY);
        }
        self.learn(10);
    }

    fn first_that_load(&mut self, points: &mut dyn Iterator<Item = Point>, wanted: usize) -> Vec<Point> {
        let loads = |point: &Point| {
            let loads = self.played.contains_key(point) || self.trials.loads(point);
            if !loads {
                self.failed.push(point.clone());
            }
            loads
        };
        points.take(wanted * TRIES).filter(loads).take(wanted).collect()
    }

    fn play_generation(&mut self, games: u64, may_add: bool) {
        let each = games / SLOTS.iter().sum::<usize>() as u64;
        let finalists = self.finalists();
        let mut pool: BTreeMap<Point, Prospect> =
            self.played.keys().map(|point| (point.clone(), self.beliefs.prospect(point))).collect();
        // Whatever is chosen in the end should stand on its own games, and not on its neighbours'.
        let mut chosen: Vec<Point> = if may_add { Vec::new() } else { vec![finalists[0].0.clone()] };
        let simplest = self.simplified(&finalists[0].0, |point| !self.failed.contains(point));
        if simplest != finalists[0].0 {
            chosen.extend(self.first_that_load(&mut std::iter::once(simplest), 1));
        }
        let mut highest_bar: f64 = 0.0;
        for (rank, slots) in SLOTS.into_iter().enumerate().take(finalists.len() + 1) {
            let ahead = &finalists[..rank];
            let bar = finalists.get(rank).map_or(highest_bar + 1.0, |(_, cost)| *cost);
            highest_bar = highest_bar.max(bar);
            if may_add {
                self.widen(&mut pool, ahead, bar, each, slots);
            }
            let mut promising = self.by_promise(&pool, ahead, bar, each);
            promising.retain(|(point, promise)| *promise > 0.0 && !chosen.contains(point));
            let room = SLOTS[..=rank].iter().sum::<usize>() - chosen.len();
            chosen.extend(self.first_that_load(&mut promising.into_iter().map(|(point, _)| point), room));
            pool.retain(|point, _| !self.failed.contains(point));
        }
        self.play(chosen, each, highest_bar);
        self.learn(2);
    }

    /// Without the changes that seem to do nothing. To drop one gains too little to tell from luck,
    /// yet nobody wants it.
    fn simplified(&self, point: &Point, may_use: impl Fn(&Point) -> bool) -> Point {
        let undo_one = |last: &Point| {
            let simpler = self.grid.simpler(last).filter(&may_use);
            let weighed = simpler.map(|simpler| (self.beliefs.difference(point, &simpler), simpler));
            let (least, simpler) = weighed.min_by(|one, other| one.0.total_cmp(&other.0))?;
            (least < NO_DIFFERENCE).then_some(simpler)
        };
        std::iter::successors(undo_one(point), undo_one).last().unwrap_or_else(|| point.clone())
    }

    /// Adds neighbours of the most promising, and then theirs: a climb that costs no games.
    fn widen(
        &mut self,
        pool: &mut BTreeMap<Point, Prospect>,
        ahead: &[(Point, f64)],
        bar: f64,
        games: u64,
        effort: usize,
    ) {
        for _ in 0..4 {
            let mut starts: Vec<Point> = self
                .by_promise(pool, ahead, bar, games)
                .into_iter()
                .take(6)
                .map(|(point, _)| point)
                .collect();
            let mut points: Vec<Point> =
                starts.iter().take(effort).flat_map(|start| self.grid.simpler(start)).collect();
            starts.extend([self.grid.home(), self.grid.random(&mut self.rng)]);
            let steps = starts.iter().cycle().take(effort * (10 + 2 * self.grid.0.len()));
            points.extend(steps.map(|start| self.grid.near(start, &mut self.rng)));
            for point in points {
                if !pool.contains_key(&point) && !self.failed.contains(&point) {
                    let prospect = self.beliefs.prospect(&point);
                    pool.insert(point, prospect);
                }
            }
        }
    }

    /// Those that differ from all that are `ahead`, by what so many more games may gain. Where that is
    /// nothing, the cheapest come first.
    fn by_promise(
        &self,
        pool: &BTreeMap<Point, Prospect>,
        ahead: &[(Point, f64)],
        bar: f64,
        games: u64,
    ) -> Vec<(Point, f64)> {
        let promise = |point: &Point, prospect: &Prospect| {
            let gain = prospect.gain(bar);
            match self.played.get(point) {
                _ if gain == 0.0 => -prospect.cost(),
                // The more games it has had, the less a few more can tell.
                Some(played) => gain * games as f64 / (games + played.games) as f64,
                None => gain * self.beliefs.chance_to_work(point),
            }
        };
        let rivals = pool.iter().filter(|(point, _)| self.differs_from_all(point, ahead));
        let mut ranked: Vec<(Point, f64)> =
            rivals.map(|(point, prospect)| (point.clone(), promise(point, prospect))).collect();
        ranked.sort_by(|one, other| other.1.total_cmp(&one.1));
        ranked
    }

    fn differs_from_all(&self, point: &Point, others: &[(Point, f64)]) -> bool {
        others.iter().all(|(other, _)| self.grid.is_another_way(other, point))
    }

    /// Each gets `games`, but a new one only if its first few leave it a chance to beat `bar`.
    fn play(&mut self, points: Vec<Point>, games: u64, bar: f64) {
        let games = games.max(MIN_GAMES);
        let look = games.min(FIRST_LOOK);
        let (known, new): (Vec<Point>, Vec<Point>) =
            points.into_iter().partition(|point| self.played.contains_key(point));
        self.order(new.iter().map(|point| (point.clone(), look)).collect());
        let has_a_chance = |point: &Point| {
            let played = self.played.get(point);
            games > look
                && played.is_some_and(|played| {
                    self.beliefs.prospect_from(point, &played.readings).gain(bar + 1.0) > 0.0
                })
        };
        let further = new.into_iter().filter(has_a_chance).map(|point| (point, games - look));
        self.order(known.into_iter().map(|point| (point, games)).chain(further).collect())
    }

    fn order(&mut self, mut orders: Vec<(Point, u64)>) {
        orders.retain(|(_, games)| {
            self.games_left.checked_sub(*games).map(|left| self.games_left = left).is_some()
        });
        let Some(results) = self.trials.play(&orders) else {
            self.is_stopped = true;
            return;
        };
        for ((point, games), readings) in orders.into_iter().zip(results) {
            let games = games + self.played.remove(&point).map_or(0, |played| played.games);
            match readings {
                Some(readings) => _ = self.played.insert(point, Played { games, readings }),
                None => self.failed.push(point),
            }
        }
    }

    fn learn(&mut self, steps: usize) {
        let played: Vec<(&Point, &[Reading])> =
            self.played.iter().map(|(point, played)| (point, &played.readings[..])).collect();
        if !played.is_empty() {
            self.beliefs.update(&played, &self.failed, steps);
        }
    }

    /// With the cost that each is expected to have.
    fn finalists(&self) -> Vec<(Point, f64)> {
        let mut ranked: Vec<(&Point, f64)> =
            self.played.keys().map(|point| (point, self.beliefs.prospect(point).cost())).collect();
        ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
        let mut finalists = Vec::new();
        for (point, cost) in ranked {
            if finalists.len() == FINALISTS || !self.differs_from_all(point, &finalists) {
                continue;
            }
            let point = self.simplified(point, |simpler| self.played.contains_key(simpler));
            if self.differs_from_all(&point, &finalists) {
                finalists.push((point, cost));
            }
        }
        finalists
    }
}
