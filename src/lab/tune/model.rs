//! Guesses a figure for any setting from those that were played, by Gaussian process regression.
//!
//! Settings that are alike are taken to have figures that are alike. How much each key matters is
//! learned too, so games are not wasted on a key that the figure does not depend on.

/// A value, and the standard deviation of its error.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    pub value: f64,
    pub error: f64,
}

/// Before any learning: how fast likeness fades along an axis, and the variance that is a setting's
/// own and tells nothing of its neighbours. Values must come in units that make 1 a small step.
const INVERSE_LENGTH_SCALE: f64 = 0.3;
const NUGGET: f64 = 0.05;
/// How far the logarithm of a parameter is expected to stray from its start, as a variance.
const LEEWAY: f64 = 3.0;
const MAX_STEP: f64 = 0.3;

#[derive(Default)]
pub struct Model {
    /// Logarithms of factors on the parameters: `variance`, `nugget`, and then each of `inverse_length_scale`.
    learned: Vec<f64>,
    variance: f64,
    nugget: f64,
    inverse_length_scale: Vec<f64>,
    mean: f64,
    places: Vec<Vec<f64>>,
    /// The inverse of the readings' covariance, and its product with the readings.
    inverse: Vec<Vec<f64>>,
    weights: Vec<f64>,
}

impl Model {
    /// Keeps what it has learned of the parameters, and improves on it by so many steps.
    pub fn fit(&mut self, places: Vec<Vec<f64>>, readings: &[Reading], steps: usize) {
        self.learned.resize(2 + places.first().map_or(0, Vec::len), 0.0);
        self.places = places;
        self.solve(readings);
        for _ in 0..steps {
            let slopes = self.slopes();
            for (learned, slope) in self.learned.iter_mut().zip(slopes) {
                *learned += MAX_STEP * (slope - *learned / LEEWAY).tanh();
            }
            self.solve(readings);
        }
    }

    pub fn guess(&self, place: &[f64]) -> Reading {
        let shared: Vec<f64> = self.places.iter().map(|known| self.covariance(known, place)).collect();
        // The matrix is symmetric, so half of it is enough.
        let of_row = |(row, inverse): (usize, &Vec<f64>)| {
            shared[row] * (2.0 * dot(&inverse[..row], &shared) + inverse[row] * shared[row])
        };
        let explained: f64 = self.inverse.iter().enumerate().map(of_row).sum();
        let error = (self.variance + self.nugget - explained).max(0.0).sqrt();
        Reading { value: self.mean + dot(&self.weights, &shared), error }
    }

    fn covariance(&self, one: &[f64], other: &[f64]) -> f64 {
        let unlikeness: f64 = gaps(one, other)
            .zip(&self.inverse_length_scale)
            .map(|(gap, inverse_length_scale)| gap * inverse_length_scale)
            .sum();
        self.variance * (-unlikeness).exp() + if unlikeness == 0.0 { self.nugget } else { 0.0 }
    }

    fn solve(&mut self, readings: &[Reading]) {
        let count = readings.len() as f64;
        self.mean = readings.iter().map(|reading| reading.value).sum::<f64>() / count;
        let spread = readings.iter().map(|reading| (reading.value - self.mean).powi(2)).sum::<f64>() / count;
        self.variance = (4.0 + 2.0 * spread) * self.learned[0].exp();
        // The floor keeps the matrix fit to invert.
        self.nugget = NUGGET * self.learned[1].exp() + 1e-6 * self.variance;
        self.inverse_length_scale =
            self.learned[2..].iter().map(|learned| INVERSE_LENGTH_SCALE * learned.exp()).collect();
        let row = |one: &Vec<f64>| self.places.iter().map(|other| self.covariance(one, other)).collect();
        let mut matrix: Vec<Vec<f64>> = self.places.iter().map(row).collect();
        for (index, reading) in readings.iter().enumerate() {
            matrix[index][index] += reading.error.powi(2);
        }
        self.inverse = inverted(matrix);
        let centred: Vec<f64> = readings.iter().map(|reading| reading.value - self.mean).collect();
        self.weights = self.inverse.iter().map(|row| dot(row, &centred)).collect();
    }

    /// How the logarithm of the readings' likelihood changes with each of `learned`.
    fn slopes(&self) -> Vec<f64> {
        let mut slopes = vec![0.0; self.learned.len()];
        for (row, one) in self.places.iter().enumerate() {
            let surprise =
                |column: usize| self.weights[row] * self.weights[column] - self.inverse[row][column];
            slopes[0] += surprise(row) * self.variance / 2.0;
            slopes[1] += surprise(row) * self.nugget / 2.0;
            for (column, other) in self.places[..row].iter().enumerate() {
                let pull = surprise(column) * self.covariance(one, other);
                slopes[0] += pull;
                for ((slope, gap), inverse_length_scale) in
                    slopes[2..].iter_mut().zip(gaps(one, other)).zip(&self.inverse_length_scale)
                {
                    *slope -= pull * gap * inverse_length_scale;
                }
            }
        }
        slopes
    }
}

/// On each axis, the square of the distance, and 1 at most.
fn gaps(one: &[f64], other: &[f64]) -> impl Iterator<Item = f64> {
    one.iter().zip(other).map(|(one, other)| ((one - other) * (one - other)).min(1.0))
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

/// Gauss-Jordan elimination in place. A covariance matrix needs no search for pivots.
fn inverted(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for pivot in 0..matrix.len() {
        let mut leading = std::mem::take(&mut matrix[pivot]);
        let divisor = std::mem::replace(&mut leading[pivot], 1.0);
        leading.iter_mut().for_each(|cell| *cell /= divisor);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&leading).for_each(|(cell, lead)| *cell -= factor * lead);
        }
        matrix[pivot] = leading;
    }
    matrix
}
