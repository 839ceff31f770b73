//! Tests on counts.

use statrs::distribution::ContinuousCDF;

/// Pearson's test that rows share one proportion, with no continuity correction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChiSquared {
    pub statistic: f64,
    pub df: usize,
    pub p: f64,
    pub least_expected: f64,
}

impl ChiSquared {
    /// None with fewer than two rows, or with an empty row or column.
    pub fn of(rows: &[[usize; 2]]) -> Option<Self> {
        let columns = [0, 1].map(|column| rows.iter().map(|row| row[column]).sum::<usize>() as f64);
        let (mut statistic, mut least_expected) = (0.0, f64::MAX);
        for (row, column) in rows.iter().flat_map(|row| [(row, 0), (row, 1)]) {
            let expected = (row[0] + row[1]) as f64 * columns[column] / (columns[0] + columns[1]);
            statistic += (row[column] as f64 - expected).powi(2) / expected;
            least_expected = least_expected.min(expected);
        }
        let df = rows.len().checked_sub(1).filter(|_| f64::is_finite(statistic))?;
        let p = statrs::distribution::ChiSquared::new(df as f64).ok()?.sf(statistic);
        Some(Self { statistic, df, p, least_expected })
    }
}
