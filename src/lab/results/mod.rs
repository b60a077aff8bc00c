//! What tallies say, as numbers: the summary of one experiment, and a comparison of several.

mod comparison;
mod knob;
mod summary;
mod sweep;

pub use comparison::{Comparison, MeasuredVariant, PlannedVariant};
pub use summary::Summary;
pub use sweep::{Target, variants};
