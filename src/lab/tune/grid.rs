//! The space that is searched, as numbers: a setting is one index on each axis.

use crate::engine::Rng;

pub type Point = Vec<usize>;

/// Ordered values differ for a designer if they are this far apart, as a part of their range.
const REAL_DIFFERENCE: f64 = 0.25;

#[derive(Clone)]
pub struct Axis {
    pub size: usize,
    pub is_ordered: bool,
    /// The original's value, or else the nearest to it.
    pub home: usize,
    pub has_original: bool,
    /// It has no effect while that axis has that index: it is an option of a mod that is off.
    pub idle_when: Option<(usize, usize)>,
}

impl Axis {
    /// Ordered values lie from 0 to 1, and others are at least 1 apart.
    fn position(&self, index: usize) -> f64 {
        index as f64 / if self.is_ordered { (self.size - 1).max(1) as f64 } else { 1.0 }
    }

    fn gap(&self, one: usize, other: usize) -> f64 {
        (self.position(one) - self.position(other)).abs().min(1.0)
    }

    fn is_changed(&self, index: usize) -> bool {
        index != self.home || !self.has_original
    }

    fn is_idle(&self, point: &Point) -> bool {
        self.idle_when.is_some_and(|(switch, off)| point[switch] == off)
    }

    fn step_from(&self, index: usize, rng: &mut Rng) -> usize {
        match rng.below(5) {
            0 => self.home,
            1 => rng.below(self.size),
            _ if !self.is_ordered => (index + 1 + rng.below(self.size - 1)) % self.size,
            _ => {
                // Steps of every order of size are equally likely.
                let longest = 1 << rng.below(self.size.ilog2().max(1) as usize);
                let step = 1 + rng.below(longest);
                if rng.below(2) == 0 { index.saturating_sub(step) } else { (index + step).min(self.size - 1) }
            }
        }
    }
}

pub struct Grid(pub Vec<Axis>);

impl Grid {
    pub fn home(&self) -> Point {
        self.0.iter().map(|axis| axis.home).collect()
    }

    pub fn positions(&self, point: &Point) -> Vec<f64> {
        self.0.iter().zip(point).map(|(axis, &index)| axis.position(index)).collect()
    }

    /// The axes on which it differs from the original.
    pub fn changes(&self, point: &Point) -> impl Iterator<Item = usize> {
        (0..point.len())
            .filter(|&place| self.0[place].is_changed(point[place]) && !self.0[place].is_idle(point))
    }

    /// From the original: 1 for each key that is changed, and up to 1 more for how far.
    pub fn distance(&self, point: &Point) -> f64 {
        let how_far = |axis: &Axis, index| if axis.is_ordered { axis.gap(index, axis.home) } else { 0.5 };
        self.changes(point).map(|place| 1.0 + how_far(&self.0[place], point[place])).sum()
    }

    /// Whether `other` does without half of the changes that `point` makes, or makes them quite otherwise.
    pub fn is_another_way(&self, point: &Point, other: &Point) -> bool {
        let differs = |&place: &usize| {
            let axis = &self.0[place];
            !axis.is_changed(other[place]) || axis.gap(point[place], other[place]) >= REAL_DIFFERENCE
        };
        self.changes(point).filter(differs).count() >= (self.changes(point).count() / 2).max(1)
    }

    /// As likely to change few keys as many.
    pub fn random(&self, rng: &mut Rng) -> Point {
        let changes = 1 + rng.below(self.0.len());
        let pick =
            |axis: &Axis| if rng.below(self.0.len()) <= changes { rng.below(axis.size) } else { axis.home };
        self.tidied(self.0.iter().map(pick).collect())
    }

    /// With a step on each of up to three axes.
    pub fn near(&self, point: &Point, rng: &mut Rng) -> Point {
        let mut point = point.clone();
        for _ in 0..=rng.below(3) {
            let place = rng.below(self.0.len());
            if self.0[place].size > 1 {
                point[place] = self.0[place].step_from(point[place], rng);
            }
        }
        self.tidied(point)
    }

    /// With each of its changes undone in turn.
    pub fn simpler(&self, point: &Point) -> impl Iterator<Item = Point> {
        let undone = |place: usize| {
            let mut point = point.clone();
            point[place] = self.0[place].home;
            self.tidied(point)
        };
        (0..point.len()).filter(|&place| point[place] != self.0[place].home).map(undone)
    }

    /// Settings that give the same game must be the same point.
    fn tidied(&self, mut point: Point) -> Point {
        for (place, axis) in self.0.iter().enumerate() {
            if axis.is_idle(&point) {
                point[place] = axis.home;
            }
        }
        point
    }
}
