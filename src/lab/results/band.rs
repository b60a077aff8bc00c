//! The values of a figure that meet a target, and what it costs to miss them.

/// In the figure's own units, so a share is a fraction of 1. An end may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub low: f64,
    pub high: f64,
    /// A small step for this figure. Misses are counted in it, so that turns and shares can be added.
    pub unit: f64,
}

/// The fixed cost of any miss, so that meeting a target beats coming near it.
const MISS_PENALTY: f64 = 0.3;

impl Band {
    /// By how many units a value is outside.
    pub fn miss(self, value: f64) -> f64 {
        (self.low - value).max(value - self.high).max(0.0) / self.unit
    }

    /// Logarithmic in the miss, so that an unreachable target does not dominate the others.
    pub fn cost(self, value: f64) -> f64 {
        let miss = self.miss(value);
        if miss > 0.0 { MISS_PENALTY + miss.ln_1p() } else { 0.0 }
    }
}
