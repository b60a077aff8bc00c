//! Estimates with their intervals. All sums are whole numbers, so the order of adding cannot matter.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// The share of intervals that may miss the truth.
pub const ERROR_RATE: f64 = 0.05;
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    fn around(value: f64, margin: f64) -> Self {
        Self { value, low: value - margin, high: value + margin }
    }

    pub fn excludes_zero(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }

    /// `{NAME: value, "interval": [low, high]}`; an end that is not known is `null`.
    pub fn to_json(self, name: &str) -> Value {
        json!({ name: self.value, "interval": [self.low, self.high] })
    }
}

/// Student's t for a two-sided interval that misses at this rate.
fn critical_value(samples: f64, error_rate: f64) -> f64 {
    // The inverse converges slowly for huge samples, where it no longer changes.
    let freedom = (samples - 1.0).min(10_000.0);
    StudentsT::new(0.0, 1.0, freedom).map_or(f64::INFINITY, |t| t.inverse_cdf(1.0 - error_rate / 2.0))
}

/// One game's part in a figure of the form `amount / per`, such as turns per round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fraction {
    pub amount: i64,
    pub per: i64,
}

impl Fraction {
    pub fn add(&mut self, amount: impl Into<i64>, per: impl Into<i64>) {
        self.amount = self.amount.saturating_add(amount.into());
        self.per += per.into();
    }
}

/// A figure over many games. The game is the sample, since rounds of one match are not independent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ratio {
    games: u64,
    pub total: Fraction,
    /// The sums of amount², amount × per and per².
    products: [i128; 3],
}

impl Ratio {
    pub fn add(&mut self, Fraction { amount, per }: Fraction) {
        let (a, p) = (i128::from(amount), i128::from(per));
        self.merge(&Self { games: 1, total: Fraction { amount, per }, products: [a * a, a * p, p * p] });
    }

    pub fn merge(&mut self, other: &Self) {
        self.games += other.games;
        self.total.add(other.total.amount, other.total.per);
        self.products.iter_mut().zip(other.products).for_each(|(sum, more)| *sum = sum.saturating_add(more));
    }

    /// These amounts, over all the games of `base` and not only those that had any.
    pub fn over(&self, base: &Self) -> Self {
        let total = Fraction { amount: self.total.amount, per: base.total.per };
        Self { games: base.games, total, products: [self.products[0], self.products[1], base.products[2]] }
    }

    /// The value and its variance, by the delta method.
    fn moments(&self) -> Option<(f64, f64)> {
        let (games, per) = (self.games as f64, Some(self.total.per as f64).filter(|per| *per > 0.0)?);
        let (value, [aa, ap, pp]) = (self.total.amount as f64 / per, self.products.map(|sum| sum as f64));
        Some((
            value,
            (aa - 2.0 * value * ap + value * value * pp).max(0.0) * games
                / (games - 1.0).max(1.0)
                / (per * per),
        ))
    }

    pub fn mean(&self) -> Option<Estimate> {
        let critical = critical_value(self.games as f64, ERROR_RATE);
        self.moments().map(|(value, variance)| {
            Estimate::around(value, if self.games > 1 { critical * variance.sqrt() } else { critical })
        })
    }

    /// Wilson's interval, which stays honest when something never or always happened.
    pub fn share(&self) -> Option<Estimate> {
        let (share, variance) = self.moments()?;
        let spread = share * (1.0 - share);
        let trials = if variance > 0.0 && spread > 0.0 {
            spread / variance
        } else {
            self.games.min(self.total.per as u64) as f64
        };
        let pull = Z * Z / trials;
        let (centre, margin) =
            ((share + pull / 2.0) / (1.0 + pull), (pull * (spread + pull / 4.0)).sqrt() / (1.0 + pull));
        Some(Estimate {
            value: share,
            low: (centre - margin).clamp(0.0, share),
            high: (centre + margin).clamp(share, 1.0),
        })
    }
}

/// `second - first`, from matching batches of games, so that luck which both share cancels out.
pub fn difference(first: &[Fraction], second: &[Fraction], error_rate: f64) -> Option<Estimate> {
    let batches = first.len().min(second.len());
    let residuals = |side: &[Fraction]| {
        let (amount, per) = side[..batches]
            .iter()
            .fold((0.0, 0.0), |(amount, per), batch| (amount + batch.amount as f64, per + batch.per as f64));
        let residual = |batch: &Fraction| (batch.amount as f64 - amount / per * batch.per as f64) / per;
        (per > 0.0).then(|| (amount / per, side[..batches].iter().map(residual).collect::<Vec<_>>()))
    };
    let ((before, of_first), (after, of_second)) = (residuals(first)?, residuals(second)?);
    let squares: f64 = of_first.iter().zip(of_second).map(|(first, second)| (second - first).powi(2)).sum();
    // A handful of games can agree by chance, and would then seem to have no spread at all.
    const FEWEST_BATCHES: usize = 10;
    let batches = batches as f64;
    let margin = critical_value(batches, error_rate) * (squares * batches / (batches - 1.0)).sqrt();
    Some(Estimate::around(
        after - before,
        if batches < FEWEST_BATCHES as f64 { f64::INFINITY } else { margin },
    ))
}

/// How often each whole number came up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(BTreeMap<i64, u64>);

impl Histogram {
    /// Larger values keep five digits, so that the memory stays bounded.
    pub fn add(&mut self, value: i64) {
        let unit = 10_i64.pow(value.unsigned_abs().max(1).ilog10().saturating_sub(4));
        *self.0.entry(value / unit * unit).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(value, count)| *self.0.entry(*value).or_default() += count);
    }

    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    pub fn standard_deviation(&self) -> f64 {
        let (count, weighted) = (self.count() as f64, |f: &dyn Fn(f64) -> f64| {
            self.0.iter().map(|(value, times)| f(*value as f64) * *times as f64).sum::<f64>()
        });
        let mean = weighted(&|value| value) / count.max(1.0);
        (weighted(&|value| (value - mean).powi(2)) / (count - 1.0).max(1.0)).sqrt()
    }

    fn at_rank(&self, rank: f64) -> Option<f64> {
        let mut seen = 0;
        let reached = self.0.iter().find(|(_, count)| {
            seen += **count;
            seen as f64 >= rank
        });
        reached.or(self.0.last_key_value()).map(|(value, _)| *value as f64)
    }

    /// With the interval that the order of the values gives, whatever their distribution.
    pub fn quantile(&self, share: f64) -> Option<Estimate> {
        let count = self.count() as f64;
        let (rank, slack) = (share * count, Z * (count * share * (1.0 - share)).sqrt());
        Some(Estimate {
            value: self.at_rank(rank)?,
            low: self.at_rank(rank - slack)?,
            high: self.at_rank(rank + slack + 1.0)?,
        })
    }

    /// The start and the round width of about `wanted` bins that hold all but the last percent.
    pub fn scale(&self, wanted: usize) -> (i64, i64) {
        let (low, high) =
            (self.at_rank(0.0).unwrap_or(0.0), self.at_rank(0.99 * self.count() as f64).unwrap_or(0.0));
        let widths = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let width = widths
            .into_iter()
            .find(|width| (high - low) / (*width as f64) < wanted as f64 - 1.0)
            .unwrap_or(1);
        ((low as i64).div_euclid(width) * width, width)
    }

    /// The share of each bin. The last one also takes all that lies beyond it.
    pub fn shares(&self, (start, width): (i64, i64), bins: usize) -> Vec<f64> {
        let (mut shares, count) = (vec![0.0; bins], self.count() as f64);
        for (value, times) in &self.0 {
            shares[((value - start) / width).clamp(0, bins as i64 - 1) as usize] += *times as f64 / count;
        }
        shares
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ratio(amounts: impl IntoIterator<Item = i64>) -> Ratio {
        let mut ratio = Ratio::default();
        amounts.into_iter().for_each(|amount| ratio.add(Fraction { amount, per: 1 }));
        ratio
    }

    #[test]
    fn a_mean_has_students_interval() {
        // Mean 3, standard error 0.7071, and t for four degrees of freedom is 2.776.
        let mean = ratio(1..=5).mean().unwrap();
        assert!((mean.value - 3.0).abs() < 1e-9 && (mean.high - 4.963).abs() < 1e-3, "{mean:?}");
    }

    #[test]
    fn what_never_happened_still_has_an_interval() {
        // Wilson's bound for 0 in 100 is 3.8416 / 103.8416.
        let share = ratio([0; 100]).share().unwrap();
        assert!(share.low == 0.0 && (share.high - 0.036_99).abs() < 1e-4, "{share:?}");
    }

    #[test]
    fn quantiles_follow_the_ranks() {
        let mut histogram = Histogram::default();
        (1..=100).for_each(|value| histogram.add(value));
        assert_eq!(histogram.quantile(0.5), Some(Estimate { value: 50.0, low: 41.0, high: 61.0 }));
    }
}
