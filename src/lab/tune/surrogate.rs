//! The surrogate model: it predicts a setting's cost, and the probability that it is feasible.

use statrs::distribution::{ContinuousCDF, Normal};

use super::gaussian_process::{GaussianProcess, Measurement};
use super::grid::{GridPoint, SearchGrid};
use crate::engine::Rng;
use crate::lab::results::Band;

/// The number of stratified samples that stand for a cost's posterior distribution.
const DRAWS: usize = 96;
/// The cost of missing any target. The cost of distance from the original stays below it.
const FAILURE_COST: f64 = 0.6;
/// The distance that costs half of that.
const HALF_COST_DISTANCE: f64 = 10.0;
/// The feasibility model's label for a feasible setting. An infeasible one has 0.
const FEASIBLE: f64 = 10.0;
/// That model is fitted to at most this many of each class, since fitting takes cubic time.
const MAX_EXAMPLES: usize = 80;

/// One target, with its figure transformed by `asinh`: logarithmic, since keys tend to multiply a figure,
/// but linear near zero. At the target, a step of 1 is the target's tolerance.
struct Objective {
    /// Of the linear part.
    width: f64,
    scale: f64,
    band: Band,
    model: GaussianProcess,
    /// Quantiles of the normal distribution, shuffled for each objective: a Latin hypercube.
    draws: Vec<f64>,
}

impl Objective {
    fn new(band: Band, rng: &mut Rng) -> Self {
        let quantile = |draw| Normal::standard().inverse_cdf((draw as f64 + 0.5) / DRAWS as f64);
        let mut draws: Vec<f64> = (0..DRAWS).map(quantile).collect();
        rng.shuffle(&mut draws);
        let width = 10.0 * band.unit;
        let edge = if band.high.is_finite() { band.high } else { band.low };
        let mut objective =
            Self { width, scale: width.hypot(edge) / band.unit, band, model: Default::default(), draws };
        objective.band =
            Band { low: objective.transform(band.low), high: objective.transform(band.high), unit: 1.0 };
        objective
    }

    fn transform(&self, value: f64) -> f64 {
        (value / self.width).asinh() * self.scale
    }

    fn transformed(&self, Measurement { value, error }: Measurement) -> Measurement {
        Measurement {
            value: self.transform(value),
            error: (self.transform(value + error) - self.transform(value - error)) / 2.0,
        }
    }
}

/// Equally likely samples of a setting's cost. Lower is better.
pub struct CostSamples([f64; DRAWS]);

impl CostSamples {
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / DRAWS as f64
    }

    /// `incumbent` is the cost of the best setting so far.
    pub fn expected_improvement(&self, incumbent: f64) -> f64 {
        self.0.iter().map(|cost| (incumbent - cost).max(0.0)).sum::<f64>() / DRAWS as f64
    }
}

pub struct Surrogate<'a> {
    grid: &'a SearchGrid,
    objectives: Vec<Objective>,
    /// `None` until a setting has failed.
    feasibility: Option<GaussianProcess>,
}

impl<'a> Surrogate<'a> {
    pub fn new(grid: &'a SearchGrid, bands: &[Band], rng: &mut Rng) -> Self {
        Self {
            grid,
            objectives: bands.iter().map(|&band| Objective::new(band, rng)).collect(),
            feasibility: None,
        }
    }

    /// `played` has a measurement for each target, and must not be empty.
    pub fn update(&mut self, played: &[(&GridPoint, &[Measurement])], failed: &[GridPoint], steps: usize) {
        let inputs: Vec<Vec<f64>> = played.iter().map(|(point, _)| self.grid.positions(point)).collect();
        for (index, objective) in self.objectives.iter_mut().enumerate() {
            let data: Vec<Measurement> =
                played.iter().map(|(_, all)| objective.transformed(all[index])).collect();
            objective.model.fit(inputs.clone(), &data, steps);
        }
        if failed.is_empty() {
            return;
        }
        let good = inputs.into_iter().rev().take(MAX_EXAMPLES).map(|input| (input, FEASIBLE));
        let bad = failed.iter().rev().take(MAX_EXAMPLES).map(|point| (self.grid.positions(point), 0.0));
        let (inputs, data): (Vec<_>, Vec<_>) =
            good.chain(bad).map(|(input, value)| (input, Measurement { value, error: 1.0 })).unzip();
        self.feasibility.get_or_insert_default().fit(inputs, &data, steps);
    }

    pub fn predicted_costs(&self, point: &GridPoint) -> CostSamples {
        let input = self.grid.positions(point);
        self.costs(point, self.objectives.iter().map(|it| it.model.predict(&input)))
    }

    /// The largest predicted difference in any figure between two settings, in tolerances.
    pub fn difference(&self, one: &GridPoint, other: &GridPoint) -> f64 {
        let [one, other] = [one, other].map(|point| self.grid.positions(point));
        let gap = |it: &Objective| (it.model.predict(&one).value - it.model.predict(&other).value).abs();
        self.objectives.iter().map(gap).fold(0.0, f64::max)
    }

    /// From a setting's own games, without the model.
    pub fn measured_costs(&self, point: &GridPoint, data: &[Measurement]) -> CostSamples {
        self.costs(point, self.objectives.iter().zip(data).map(|(it, &datum)| it.transformed(datum)))
    }

    /// Never 0, since the model may be wrong.
    pub fn feasible_probability(&self, point: &GridPoint) -> f64 {
        let predict = |model: &GaussianProcess| model.predict(&self.grid.positions(point)).value / FEASIBLE;
        self.feasibility.as_ref().map_or(1.0, predict).clamp(0.1, 1.0).powi(2)
    }

    fn costs(&self, point: &GridPoint, figures: impl Iterator<Item = Measurement>) -> CostSamples {
        let mut missed = [0.0; DRAWS];
        for (objective, Measurement { value, error }) in self.objectives.iter().zip(figures) {
            for (missed, draw) in missed.iter_mut().zip(&objective.draws) {
                *missed += objective.band.cost(value + error * draw);
            }
        }
        let distance = self.grid.distance(point);
        let change_cost = FAILURE_COST * distance / (distance + HALF_COST_DISTANCE);
        // The penalty for changes fades as the miss grows.
        let cost = |missed: f64| {
            if missed > 0.0 {
                FAILURE_COST + missed + change_cost / (1.0 + missed * missed)
            } else {
                change_cost
            }
        };
        CostSamples(missed.map(cost))
    }
}
