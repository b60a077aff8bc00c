//! Estimates with their intervals. All sums are whole numbers, so the order of adding cannot matter.

mod difference;
mod gap;
mod histogram;
mod ratio;
mod sample;

pub use difference::{Batched, paired, unpaired};
pub use gap::Gap;
pub use histogram::Histogram;
pub use ratio::{Fraction, Ratio};
pub use sample::{Bounds, Sample};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The share of intervals that may miss the truth.
pub const ERROR_RATE: f64 = 0.05;

/// An end that is not known is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Of the interval, or the value if an end is unknown.
    pub fn middle(self) -> f64 {
        if self.low.is_finite() && self.high.is_finite() { self.low.midpoint(self.high) } else { self.value }
    }

    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// Student's t for a two-sided interval that misses at this rate.
fn critical_value(samples: f64, error_rate: f64) -> f64 {
    // The inverse converges slowly for huge samples, where it no longer changes.
    let freedom = (samples - 1.0).min(10_000.0);
    StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |t| t.inverse_cdf(1.0 - error_rate / 2.0))
}
