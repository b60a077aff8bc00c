//! What the games so far say of any setting: how well it may meet the targets, and whether it works.

use statrs::distribution::{ContinuousCDF, Normal};

use super::grid::{Grid, Point};
use super::model::{Model, Reading};
use crate::engine::Rng;
use crate::lab::results::Band;

/// A setting's cost is uncertain, and is known by this many equally likely values.
const DRAWS: usize = 96;
/// What missing any target costs. No distance from the original costs as much.
const FOR_FAILING: f64 = 0.6;
/// The distance that costs half of that.
const FAR: f64 = 10.0;
/// What the model of working settings is told of one that works; of the others it is told 0.
const WORKS: f64 = 10.0;
/// That model is told of so many of either kind, since its work grows with their cube.
const MAX_EXAMPLES: usize = 80;

/// One target, on a scale on which its figure is easy to guess. Keys tend to multiply a figure, so the
/// scale is a logarithm, but straight near zero. Its step at the target is the target's unit.
struct Goal {
    bend: f64,
    stretch: f64,
    band: Band,
    model: Model,
    /// Quantiles of the normal distribution, in an order of its own.
    draws: Vec<f64>,
}

impl Goal {
    fn new(band: Band, rng: &mut Rng) -> Self {
        let quantile = |draw| Normal::standard().inverse_cdf((draw as f64 + 0.5) / DRAWS as f64);
        let mut draws: Vec<f64> = (0..DRAWS).map(quantile).collect();
        rng.shuffle(&mut draws);
        let bend = 10.0 * band.unit;
        let edge = if band.high.is_finite() { band.high } else { band.low };
        let mut goal =
            Self { bend, stretch: bend.hypot(edge) / band.unit, band, model: Model::default(), draws };
        goal.band = Band { low: goal.scaled(band.low), high: goal.scaled(band.high), unit: 1.0 };
        goal
    }

    fn scaled(&self, value: f64) -> f64 {
        (value / self.bend).asinh() * self.stretch
    }

    fn scaled_reading(&self, Reading { value, error }: Reading) -> Reading {
        Reading {
            value: self.scaled(value),
            error: (self.scaled(value + error) - self.scaled(value - error)) / 2.0,
        }
    }
}

/// The costs that a setting may turn out to have. The lower, the better.
pub struct Prospect([f64; DRAWS]);

impl Prospect {
    pub fn cost(&self) -> f64 {
        self.0.iter().sum::<f64>() / DRAWS as f64
    }

    /// How much is to be expected from trying it, if a setting that costs `bar` is in hand.
    pub fn gain(&self, bar: f64) -> f64 {
        self.0.iter().map(|cost| (bar - cost).max(0.0)).sum::<f64>() / DRAWS as f64
    }
}

pub struct Beliefs<'a> {
    grid: &'a Grid,
    goals: Vec<Goal>,
    /// `None` until a setting has failed.
    working: Option<Model>,
}

impl<'a> Beliefs<'a> {
    pub fn new(grid: &'a Grid, bands: &[Band], rng: &mut Rng) -> Self {
        Self { grid, goals: bands.iter().map(|&band| Goal::new(band, rng)).collect(), working: None }
    }

    /// `played` has a reading for each target, and must not be empty.
    pub fn update(&mut self, played: &[(&Point, &[Reading])], failed: &[Point], steps: usize) {
        let places: Vec<Vec<f64>> = played.iter().map(|(point, _)| self.grid.positions(point)).collect();
        for (index, goal) in self.goals.iter_mut().enumerate() {
            let readings: Vec<Reading> =
                played.iter().map(|(_, all)| goal.scaled_reading(all[index])).collect();
            goal.model.fit(places.clone(), &readings, steps);
        }
        if failed.is_empty() {
            return;
        }
        let good = places.into_iter().rev().take(MAX_EXAMPLES).map(|place| (place, WORKS));
        let bad = failed.iter().rev().take(MAX_EXAMPLES).map(|point| (self.grid.positions(point), 0.0));
        let (places, readings): (Vec<_>, Vec<_>) =
            good.chain(bad).map(|(place, value)| (place, Reading { value, error: 1.0 })).unzip();
        self.working.get_or_insert_default().fit(places, &readings, steps);
    }

    pub fn prospect(&self, point: &Point) -> Prospect {
        let place = self.grid.positions(point);
        self.costs(point, self.goals.iter().map(|goal| goal.model.guess(&place)))
    }

    /// The most that any figure seems to differ between two settings, in its target's units.
    pub fn difference(&self, one: &Point, other: &Point) -> f64 {
        let [one, other] = [one, other].map(|point| self.grid.positions(point));
        let gap = |goal: &Goal| (goal.model.guess(&one).value - goal.model.guess(&other).value).abs();
        self.goals.iter().map(gap).fold(0.0, f64::max)
    }

    /// By a setting's own games alone.
    pub fn prospect_from(&self, point: &Point, readings: &[Reading]) -> Prospect {
        self.costs(
            point,
            self.goals.iter().zip(readings).map(|(goal, &reading)| goal.scaled_reading(reading)),
        )
    }

    /// Never 0, since it is only a guess.
    pub fn chance_to_work(&self, point: &Point) -> f64 {
        let guess = |model: &Model| model.guess(&self.grid.positions(point)).value / WORKS;
        self.working.as_ref().map_or(1.0, guess).clamp(0.1, 1.0).powi(2)
    }

    fn costs(&self, point: &Point, figures: impl Iterator<Item = Reading>) -> Prospect {
        let mut missed = [0.0; DRAWS];
        for (goal, Reading { value, error }) in self.goals.iter().zip(figures) {
            for (missed, draw) in missed.iter_mut().zip(&goal.draws) {
                *missed += goal.band.cost(value + error * draw);
            }
        }
        let distance = self.grid.distance(point);
        let for_changes = FOR_FAILING * distance / (distance + FAR);
        // The further a setting misses, the more it matters to come nearer, and the less to change little.
        let cost = |missed: f64| {
            if missed > 0.0 {
                FOR_FAILING + missed + for_changes / (1.0 + missed * missed)
            } else {
                for_changes
            }
        };
        Prospect(missed.map(cost))
    }
}
