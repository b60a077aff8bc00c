//! Estimates with confidence intervals. All sums are whole numbers, so the order of adding cannot matter.

mod difference;
mod gap;
mod histogram;
mod ratio;
mod sample;

pub use difference::{Batched, paired, unpaired};
pub use gap::MaxGap;
pub use histogram::Histogram;
pub use ratio::{Fraction, Ratio};
pub use sample::{Bounds, Sample};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The significance level: intervals have 95% confidence.
pub const ERROR_RATE: f64 = 0.05;

/// A point estimate and its confidence interval. An unknown limit is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// The interval's midpoint, or the value if a limit is unknown.
    pub fn middle(self) -> f64 {
        if self.low.is_finite() && self.high.is_finite() { self.low.midpoint(self.high) } else { self.value }
    }

    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// The two-sided critical value of Student's t.
fn critical_value(samples: f64, error_rate: f64) -> f64 {
    // The inverse converges slowly for huge samples, where it no longer changes.
    let degrees_of_freedom = (samples - 1.0).min(10_000.0);
    StudentsT::new(0.0, 1.0, degrees_of_freedom)
        .map_or(f64::INFINITY, |t| t.inverse_cdf(1.0 - error_rate / 2.0))
}
