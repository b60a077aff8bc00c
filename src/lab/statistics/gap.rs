//! The gap between the best and the worst of several rivals, from the lead in each pair of them.

use super::difference::unpaired;
use super::{Estimate, Sample, critical_value};

/// Equal rivals show any gap at all at most this often.
const FALSE_GAPS: f64 = 0.1;

pub struct Gap(pub Vec<Sample>);

impl Gap {
    pub fn estimate(&self, error_rate: f64) -> Option<Estimate> {
        let Estimate { low, high, .. } = self.raw(error_rate)?;
        let (value, low) = (self.beyond_luck(), low.max(0.0));
        Some(Estimate { value: value.max(low), low, high })
    }

    /// `after - self`.
    pub fn difference(&self, after: &Self, error_rate: f64) -> Option<Estimate> {
        let Estimate { low, high, .. } = unpaired(self.raw(error_rate)?, after.raw(error_rate)?);
        let value = after.estimate(super::ERROR_RATE)?.value - self.estimate(super::ERROR_RATE)?.value;
        Some(Estimate { value, low: low.min(value).max(-1.0), high: high.max(value).min(1.0) })
    }

    /// The widest lead. Any pair could push the lower end too high, so they share its error rate; the
    /// upper end fails only if the one pair that is truly furthest apart does.
    fn raw(&self, error_rate: f64) -> Option<Estimate> {
        let ends = |lead: &Sample| {
            let (strict, plain) = (lead.estimate(error_rate / self.pairs()), lead.estimate(error_rate));
            let (low, high) = (strict.low.max(-strict.high), plain.high.max(-plain.low));
            Estimate { value: lead.value.abs(), low, high }
        };
        self.0.iter().map(ends).reduce(|one, other| Estimate {
            value: one.value.max(other.value),
            low: one.low.max(other.low),
            high: one.high.max(other.high),
        })
    }

    /// Luck alone makes the widest lead wide. So a lead that luck could give counts for nothing, and
    /// one well beyond that counts almost in full.
    fn beyond_luck(&self) -> f64 {
        let counted = |lead: &Sample| {
            let size = lead.value.abs();
            let critical = critical_value(lead.games, FALSE_GAPS / self.pairs());
            // The standard error about zero, as it would be between equals.
            let luck = critical * lead.error.hypot(size / lead.games.sqrt());
            if size > luck { size * (1.0 - (luck / size).powi(4)) } else { 0.0 }
        };
        self.0.iter().map(counted).fold(0.0, f64::max)
    }

    fn pairs(&self) -> f64 {
        self.0.len() as f64
    }
}
