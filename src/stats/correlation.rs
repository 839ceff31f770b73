//! Pearson's, Spearman's and partial correlations.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, StudentsT};

use super::describe::{mean, sum_of_squares};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Correlation {
    pub r: f64,
    pub n: usize,
    /// Two-sided, from the t distribution.
    pub p: f64,
}

impl Correlation {
    /// None if either does not vary, or with fewer than three pairs.
    pub fn pearson(x: &[f64], y: &[f64]) -> Option<Self> {
        Self::tested(coefficient(x, y), x.len(), 2)
    }

    pub fn spearman(x: &[f64], y: &[f64]) -> Option<Self> {
        Self::pearson(&ranks(x), &ranks(y))
    }

    /// Pearson's, with `held` held constant.
    pub fn partial(x: &[f64], y: &[f64], held: &[f64]) -> Option<Self> {
        let [xy, xh, yh] = [(x, y), (x, held), (y, held)].map(|(a, b)| coefficient(a, b));
        let left = Some((1.0 - xh * xh) * (1.0 - yh * yh)).filter(|&left| left > 1e-12)?;
        Self::tested((xy - xh * yh) / left.sqrt(), x.len(), 3)
    }

    fn tested(r: f64, n: usize, fitted: usize) -> Option<Self> {
        let df = n.checked_sub(fitted).filter(|_| r.is_finite())? as f64;
        let r = r.clamp(-1.0, 1.0);
        let t = r.abs() * (df / (1.0 - r * r)).sqrt();
        Some(Self { r, n, p: 2.0 * StudentsT::new(0.0, 1.0, df).ok()?.sf(t) })
    }
}

/// The least-squares line's intercept and slope.
pub fn line(x: &[f64], y: &[f64]) -> [f64; 2] {
    let slope = products(x, y) / sum_of_squares(x);
    [mean(y) - slope * mean(x), slope]
}

fn coefficient(x: &[f64], y: &[f64]) -> f64 {
    let varies = |values: &[f64]| values.windows(2).any(|pair| pair[0] != pair[1]);
    match varies(x) && varies(y) {
        true => products(x, y) / (sum_of_squares(x) * sum_of_squares(y)).sqrt(),
        false => f64::NAN,
    }
}

fn products(x: &[f64], y: &[f64]) -> f64 {
    let (mean_x, mean_y) = (mean(x), mean(y));
    x.iter().zip(y).map(|(x, y)| (x - mean_x) * (y - mean_y)).sum()
}

/// Tied values share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut ranks, mut below) = (vec![0.0; values.len()], 0);
    for tied in sorted.chunk_by(|a, b| a.0 == b.0) {
        let rank = (2 * below + tied.len() + 1) as f64 / 2.0;
        tied.iter().for_each(|&(_, place)| ranks[place] = rank);
        below += tied.len();
    }
    ranks
}
