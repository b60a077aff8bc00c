//! Shares out what came of a move among its features, one move at a time.
//!
//! It is a Bayesian linear regression that keeps each weight's uncertainty, so a rare answer is
//! learned as surely as its few cases allow. Each weight is the sum of two parts. What a move does at
//! once is measured almost without noise. What follows later is mostly luck, and is believed only
//! as far as the evidence goes.

use super::feature::{Feature, Prior, SLOTS};
use super::{Policy, knob};

/// A hunch starts to count at this many standard errors, squared, and counts in full at the second.
const DOUBTED: f32 = 9.0;
const BELIEVED: f32 = 16.0;

/// What came of a move: at once, and later.
pub type Outcome = [f32; 2];

#[derive(Clone, Copy, Default)]
struct Estimate {
    mean: f32,
    /// The precision that the cases so far have added.
    evidence: f32,
    /// As much of the mean as is believed.
    weight: f32,
}

pub struct Regression {
    pub policy: Policy,
    estimates: Vec<[Estimate; 2]>,
    /// The mean square of what is left unexplained: for ordinary moves, and for the mods'.
    noise: [Outcome; 2],
    precision: [Outcome; 4],
    keep: f32,
}

impl Regression {
    pub fn new() -> Self {
        let spreads = [
            [knob("L0", 0.1), knob("L1", 0.05)],
            [knob("F0", 0.03), knob("F1", 0.01)],
            [knob("S0", 0.01), knob("S1", 0.004)],
            [knob("H0", 0.05), knob("H1", 0.04)],
        ];
        Self {
            policy: Policy(vec![0.0; SLOTS].into()),
            estimates: vec![Default::default(); SLOTS],
            noise: [[0.01, 0.05]; 2],
            precision: spreads.map(|spreads| spreads.map(|spread| 1.0 / (spread * spread))),
            keep: knob("KEEP", 0.5),
        }
    }

    /// `features` are those of the move that was made, less those of an average move in its place.
    pub fn learn(&mut self, features: &[Feature], outcome: Outcome, is_a_mods: bool) {
        let noise = &mut self.noise[usize::from(is_a_mods)];
        let (mut surprise, mut spread) = (outcome, *noise);
        for feature in features {
            let precision = self.precision[feature.prior as usize];
            for (part, estimate) in self.estimates[feature.slot()].iter().enumerate() {
                surprise[part] -= estimate.weight * feature.value;
                if feature.prior != Prior::Hunch || estimate.weight != 0.0 {
                    spread[part] += feature.value * feature.value / (precision[part] + estimate.evidence);
                }
            }
        }
        for part in 0..2 {
            noise[part] += 0.002 * (surprise[part] * surprise[part] + 1e-5 - noise[part]);
        }
        let reliability = spread.map(|spread| 1.0 / spread);
        for feature in features {
            let estimates = &mut self.estimates[feature.slot()];
            for (part, estimate) in estimates.iter_mut().enumerate() {
                let pull = feature.value * reliability[part];
                estimate.evidence += self.keep * pull * feature.value;
                let precision = self.precision[feature.prior as usize][part] + estimate.evidence;
                let unexplained = surprise[part] + (estimate.weight - estimate.mean) * feature.value;
                estimate.mean += pull * unexplained / precision;
                estimate.weight = estimate.mean;
                if feature.prior == Prior::Hunch {
                    let certainty = estimate.mean * estimate.mean * precision;
                    estimate.weight *= ((certainty - DOUBTED) / (BELIEVED - DOUBTED)).clamp(0.0, 1.0);
                }
            }
            self.policy.0[feature.slot()] = estimates[0].weight + estimates[1].weight;
        }
    }
}
