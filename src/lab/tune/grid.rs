//! The search space, as numbers: a setting is one index on each axis.

use crate::engine::Rng;

pub type GridPoint = Vec<usize>;

/// Ordered values count as distinct if they are this far apart, as a fraction of their range.
const MIN_DISTINCT_GAP: f64 = 0.25;

#[derive(Clone)]
pub struct GridAxis {
    pub size: usize,
    pub is_ordered: bool,
    /// The original's value, or else the nearest to it.
    pub baseline: usize,
    pub has_original: bool,
    /// A conditional parameter, such as a mod's option, has no effect while that axis has that index.
    pub inactive_when: Option<(usize, usize)>,
}

impl GridAxis {
    /// Ordered values lie from 0 to 1, and others are at least 1 apart.
    fn position(&self, index: usize) -> f64 {
        index as f64 / if self.is_ordered { (self.size - 1).max(1) as f64 } else { 1.0 }
    }

    fn gap(&self, one: usize, other: usize) -> f64 {
        (self.position(one) - self.position(other)).abs().min(1.0)
    }

    fn is_changed(&self, index: usize) -> bool {
        index != self.baseline || !self.has_original
    }

    fn is_inactive(&self, point: &GridPoint) -> bool {
        self.inactive_when.is_some_and(|(switch, off)| point[switch] == off)
    }

    fn step_from(&self, index: usize, rng: &mut Rng) -> usize {
        match rng.below(5) {
            0 => self.baseline,
            1 => rng.below(self.size),
            _ if !self.is_ordered => (index + 1 + rng.below(self.size - 1)) % self.size,
            _ => {
                // The step's size is roughly log-uniform.
                let longest = 1 << rng.below(self.size.ilog2().max(1) as usize);
                let step = 1 + rng.below(longest);
                if rng.below(2) == 0 { index.saturating_sub(step) } else { (index + step).min(self.size - 1) }
            }
        }
    }
}

pub struct SearchGrid(pub Vec<GridAxis>);

impl SearchGrid {
    pub fn baseline(&self) -> GridPoint {
        self.0.iter().map(|axis| axis.baseline).collect()
    }

    pub fn positions(&self, point: &GridPoint) -> Vec<f64> {
        self.0.iter().zip(point).map(|(axis, &index)| axis.position(index)).collect()
    }

    /// The axes on which it differs from the original.
    pub fn changes(&self, point: &GridPoint) -> impl Iterator<Item = usize> {
        (0..point.len()).filter(|&at| self.0[at].is_changed(point[at]) && !self.0[at].is_inactive(point))
    }

    /// From the original: 1 for each key that is changed, and up to 1 more for how far.
    pub fn distance(&self, point: &GridPoint) -> f64 {
        let how_far =
            |axis: &GridAxis, index| if axis.is_ordered { axis.gap(index, axis.baseline) } else { 0.5 };
        self.changes(point).map(|at| 1.0 + how_far(&self.0[at], point[at])).sum()
    }

    /// Whether `other` lacks, or has a distinct value for, half of the changes that `point` makes.
    pub fn is_distinct(&self, point: &GridPoint, other: &GridPoint) -> bool {
        let differs = |&at: &usize| {
            let axis = &self.0[at];
            !axis.is_changed(other[at]) || axis.gap(point[at], other[at]) >= MIN_DISTINCT_GAP
        };
        self.changes(point).filter(differs).count() >= (self.changes(point).count() / 2).max(1)
    }

    /// As likely to change few keys as many.
    pub fn random(&self, rng: &mut Rng) -> GridPoint {
        let changes = 1 + rng.below(self.0.len());
        let pick = |axis: &GridAxis| {
            if rng.below(self.0.len()) <= changes { rng.below(axis.size) } else { axis.baseline }
        };
        self.canonical(self.0.iter().map(pick).collect())
    }

    /// With a step on each of up to three axes.
    pub fn near(&self, point: &GridPoint, rng: &mut Rng) -> GridPoint {
        let mut point = point.clone();
        for _ in 0..=rng.below(3) {
            let at = rng.below(self.0.len());
            if self.0[at].size > 1 {
                point[at] = self.0[at].step_from(point[at], rng);
            }
        }
        self.canonical(point)
    }

    /// With each of its changes undone in turn.
    pub fn simpler(&self, point: &GridPoint) -> impl Iterator<Item = GridPoint> {
        let undone = |at: usize| {
            let mut point = point.clone();
            point[at] = self.0[at].baseline;
            self.canonical(point)
        };
        (0..point.len()).filter(|&at| point[at] != self.0[at].baseline).map(undone)
    }

    /// Settings that give the same game must be the same point.
    fn canonical(&self, mut point: GridPoint) -> GridPoint {
        for (at, axis) in self.0.iter().enumerate() {
            if axis.is_inactive(&point) {
                point[at] = axis.baseline;
            }
        }
        point
    }
}
