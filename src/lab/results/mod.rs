//! What tallies say, as numbers: the summary of one experiment, and a comparison of several.

mod comparison;
#[cfg(test)]
mod coverage;
mod figure;
mod knob;
mod summary;
mod sweep;
mod tally_names;

pub use comparison::{Comparison, MeasuredVariant, PlannedVariant};
pub use figure::{Figure, Percentile};
pub use summary::Summary;
pub use sweep::{Target, variants};
