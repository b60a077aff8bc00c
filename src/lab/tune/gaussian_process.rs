//! Gaussian process regression, with a squared-exponential kernel.
//!
//! Each key has a length scale of its own (automatic relevance determination), so games are not wasted
//! on a key that the figure does not depend on.

/// A value and its standard error.
#[derive(Clone, Copy, Debug)]
pub struct Measurement {
    pub value: f64,
    pub error: f64,
}

/// The hyperparameters' prior medians. They assume values in units that make 1 a small step.
const INVERSE_LENGTH_SCALE: f64 = 0.3;
const NUGGET: f64 = 0.05;
/// Of the logarithm of each hyperparameter.
const PRIOR_VARIANCE: f64 = 3.0;
const MAX_STEP: f64 = 0.3;

#[derive(Default)]
pub struct GaussianProcess {
    /// Relative to their prior medians: `variance`, `nugget`, and then each of `inverse_length_scale`.
    log_parameters: Vec<f64>,
    variance: f64,
    nugget: f64,
    inverse_length_scale: Vec<f64>,
    mean: f64,
    inputs: Vec<Vec<f64>>,
    /// The inverse of the covariance matrix, and its product with the centred values.
    inverse: Vec<Vec<f64>>,
    weights: Vec<f64>,
}

impl GaussianProcess {
    /// Takes `steps` of gradient ascent on the hyperparameters' posterior, starting from the last fit.
    pub fn fit(&mut self, inputs: Vec<Vec<f64>>, data: &[Measurement], steps: usize) {
        self.log_parameters.resize(2 + inputs.first().map_or(0, Vec::len), 0.0);
        self.inputs = inputs;
        self.solve(data);
        for _ in 0..steps {
            let gradient = self.gradient();
            for (parameter, derivative) in self.log_parameters.iter_mut().zip(gradient) {
                *parameter += MAX_STEP * (derivative - *parameter / PRIOR_VARIANCE).tanh();
            }
            self.solve(data);
        }
    }

    pub fn predict(&self, input: &[f64]) -> Measurement {
        let covariances: Vec<f64> = self.inputs.iter().map(|known| self.covariance(known, input)).collect();
        // The matrix is symmetric, so half of it is enough.
        let of_row = |(row, inverse): (usize, &Vec<f64>)| {
            covariances[row] * (2.0 * dot(&inverse[..row], &covariances) + inverse[row] * covariances[row])
        };
        let explained: f64 = self.inverse.iter().enumerate().map(of_row).sum();
        let error = (self.variance + self.nugget - explained).max(0.0).sqrt();
        Measurement { value: self.mean + dot(&self.weights, &covariances), error }
    }

    fn covariance(&self, one: &[f64], other: &[f64]) -> f64 {
        let distance: f64 = squared_distances(one, other)
            .zip(&self.inverse_length_scale)
            .map(|(squared, inverse_length_scale)| squared * inverse_length_scale)
            .sum();
        self.variance * (-distance).exp() + if distance == 0.0 { self.nugget } else { 0.0 }
    }

    fn solve(&mut self, data: &[Measurement]) {
        let count = data.len() as f64;
        self.mean = data.iter().map(|datum| datum.value).sum::<f64>() / count;
        let spread = data.iter().map(|datum| (datum.value - self.mean).powi(2)).sum::<f64>() / count;
        self.variance = (4.0 + 2.0 * spread) * self.log_parameters[0].exp();
        // The floor is jitter, which keeps the matrix well conditioned.
        self.nugget = NUGGET * self.log_parameters[1].exp() + 1e-6 * self.variance;
        self.inverse_length_scale =
            self.log_parameters[2..].iter().map(|parameter| INVERSE_LENGTH_SCALE * parameter.exp()).collect();
        let row = |one: &Vec<f64>| self.inputs.iter().map(|other| self.covariance(one, other)).collect();
        let mut matrix: Vec<Vec<f64>> = self.inputs.iter().map(row).collect();
        for (index, datum) in data.iter().enumerate() {
            matrix[index][index] += datum.error.powi(2);
        }
        self.inverse = inverted(matrix);
        let centred: Vec<f64> = data.iter().map(|datum| datum.value - self.mean).collect();
        self.weights = self.inverse.iter().map(|row| dot(row, &centred)).collect();
    }

    /// Of the log marginal likelihood, with respect to `log_parameters`.
    fn gradient(&self) -> Vec<f64> {
        let mut gradient = vec![0.0; self.log_parameters.len()];
        for (row, one) in self.inputs.iter().enumerate() {
            let sensitivity =
                |column: usize| self.weights[row] * self.weights[column] - self.inverse[row][column];
            gradient[0] += sensitivity(row) * self.variance / 2.0;
            gradient[1] += sensitivity(row) * self.nugget / 2.0;
            for (column, other) in self.inputs[..row].iter().enumerate() {
                let term = sensitivity(column) * self.covariance(one, other);
                gradient[0] += term;
                for ((derivative, squared), inverse_length_scale) in gradient[2..]
                    .iter_mut()
                    .zip(squared_distances(one, other))
                    .zip(&self.inverse_length_scale)
                {
                    *derivative -= term * squared * inverse_length_scale;
                }
            }
        }
        gradient
    }
}

/// On each axis, the square of the distance, and 1 at most.
fn squared_distances(one: &[f64], other: &[f64]) -> impl Iterator<Item = f64> {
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
