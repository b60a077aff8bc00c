//! The interval of a mean, which holds for a handful of games and for what is rare.
//!
//! Student's interval trusts that the games have shown all the spread that there is. This one asks how
//! far the truth could lie if games of a more extreme kind had been missed. For a share that is
//! Wilson's question, and with many games the answer is Student's.

use super::Estimate;

/// A game that was missed is taken to lie at least this many standard deviations out. It is about the
/// least that keeps the intervals of skewed figures honest in `results/coverage.rs`.
const SURPRISE: f64 = 2.5;

/// The values that a figure can take.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: f64,
    pub high: f64,
}

impl Bounds {
    pub const SHARE: Self = Self { low: 0.0, high: 1.0 };

    pub(super) fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Those of the difference between two such figures.
    pub fn of_difference(self) -> Self {
        Self { low: self.low - self.high, high: self.high - self.low }
    }
}

/// What some games say of a mean.
#[derive(Clone, Copy)]
pub struct Sample {
    pub value: f64,
    /// The standard error.
    pub(super) error: f64,
    pub(super) games: f64,
    /// How far from the value a game that was missed may lie. Endless if nothing gives a clue.
    pub(super) surprise: f64,
    pub(super) bounds: Bounds,
}

impl Sample {
    /// `step` is the least by which two games can differ.
    pub(super) fn new(value: f64, error: f64, games: f64, step: f64, bounds: Bounds) -> Self {
        let deviation = error * games.sqrt();
        let surprise = if deviation > 0.0 {
            // The size of one event, if they are rare. No game can have lain further out than the second.
            let event = (deviation * deviation / value.abs()).min(deviation * games.sqrt());
            event.max(SURPRISE * deviation)
        } else if value == 0.0 || bounds.high.is_finite() {
            // The bounds are then all that is known.
            f64::INFINITY
        } else {
            value.abs()
        };
        Self { value, error, games, surprise: surprise.max(step), bounds }
    }

    pub fn estimate(&self, error_rate: f64) -> Estimate {
        self.estimate_at(super::critical_value(self.games, error_rate))
    }

    pub(super) fn estimate_at(&self, critical: f64) -> Estimate {
        let Self { value, bounds, .. } = *self;
        Estimate {
            value,
            low: (value - self.margin(critical, value - bounds.low)).max(bounds.low),
            high: (value + self.margin(critical, bounds.high - value)).min(bounds.high),
        }
    }

    /// Missed games at `distance` would move the mean, and also widen the spread. This is the shift
    /// that comes to `critical` standard errors of that wider spread.
    fn margin(&self, critical: f64, room: f64) -> f64 {
        let distance = self.surprise.min(room);
        if distance <= 0.0 {
            return 0.0;
        }
        if distance.is_infinite() || critical.is_infinite() {
            return f64::INFINITY;
        }
        let (variance, squared) = (self.error * self.error * self.games, critical * critical);
        let (a, b) = (self.games + squared, squared * (distance - variance / distance));
        let shift = (b + (b * b + 4.0 * a * squared * variance).sqrt()) / (2.0 * a);
        shift.max(critical * self.error)
    }
}
