//! Weighted least squares with standard errors that allow for clusters, such as a person's responses.

use nalgebra::{DMatrix, DVector, Matrix4};

use super::Estimate;

/// For one cluster, the weighted sum of z zᵀ, where z is the outcome and then three predictors, all centred.
pub type Moments = Matrix4<f64>;

/// The coefficient of `predictors[0]`, with Liang and Zeger's variance times G / (G − 1) and G − 1
/// degrees of freedom for G clusters. None if the predictors cannot be told apart.
pub fn first_coefficient(
    clusters: &[Moments],
    predictors: &[usize],
    standard_deviation: f64,
) -> Option<Estimate> {
    let (total, size) = (clusters.iter().sum::<Moments>(), predictors.len());
    let scale = |predictor: usize| total[(predictor, predictor)].sqrt();
    let gram =
        DMatrix::from_fn(size, size, |row, column| total[(predictors[row], predictors[column])]);
    let correlations = DMatrix::from_fn(size, size, |row, column| {
        gram[(row, column)] / scale(predictors[row]) / scale(predictors[column])
    });
    let is_estimable = predictors.iter().all(|&predictor| scale(predictor) > 1e-6)
        && correlations.determinant() > 1e-9;
    let inverse = gram.try_inverse().filter(|_| is_estimable)?;
    let coefficients = &inverse * DVector::from_fn(size, |row, _| total[(predictors[row], 0)]);
    let influence = |cluster: &Moments| {
        let score = |row: usize| {
            cluster[(row, 0)]
                - predictors
                    .iter()
                    .zip(&coefficients)
                    .map(|(&column, b)| cluster[(row, column)] * b)
                    .sum::<f64>()
        };
        predictors
            .iter()
            .enumerate()
            .map(|(place, &row)| inverse[(0, place)] * score(row))
            .sum::<f64>()
    };
    let count = clusters.len() as f64;
    let variance = count / (count - 1.0)
        * clusters.iter().map(|cluster| influence(cluster).powi(2)).sum::<f64>();
    Estimate::new(coefficients[0], variance, count - 1.0, standard_deviation)
}
