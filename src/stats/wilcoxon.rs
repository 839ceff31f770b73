//! Wilcoxon's tests with the Hodges–Lehmann shift, by the conventions of R's `wilcox.test`.

use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

/// From this size on, or with ties, the normal approximation is used.
const EXACT_BELOW: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Wilcoxon {
    /// W of the rank-sum test, V of the signed-rank test.
    pub statistic: f64,
    /// Two-sided.
    pub p: f64,
    pub shift: f64,
    /// At 95%. None where the samples are too small to reach that level.
    pub ci: Option<[f64; 2]>,
}

/// The statistic under the hypothesis of some shift, and its distribution if that is true.
struct Ranked {
    statistic: f64,
    mean: f64,
    variance: f64,
    has_ties: bool,
}

impl Ranked {
    /// With the continuity correction.
    fn z(&self) -> f64 {
        let excess = self.statistic - self.mean;
        if excess == 0.0 { 0.0 } else { (excess - 0.5 * excess.signum()) / self.variance.sqrt() }
    }
}

/// Is `a` shifted against `b`? None if either is empty or all values are equal.
pub fn rank_sum(a: &[f64], b: &[f64]) -> Option<Wilcoxon> {
    let (m, n) = (a.len() as f64, b.len() as f64);
    let at = |shift: f64| {
        let values = a
            .iter()
            .map(|value| (value - shift, true))
            .chain(b.iter().map(|&value| (value, false)));
        let (sum, ties) = marked_ranks(values.collect());
        let variance = m * n / 12.0 * (m + n + 1.0 - ties / ((m + n) * (m + n - 1.0)));
        Ranked {
            statistic: sum - m * (m + 1.0) / 2.0,
            mean: m * n / 2.0,
            variance,
            has_ties: ties > 0.0,
        }
    };
    // The coefficients of a Gaussian binomial count the arrangements with each W.
    let counts = || {
        let mut counts = vec![0_i128; a.len() * b.len() + 1];
        counts[0] = 1;
        for i in 1..=a.len() {
            (b.len() + i..counts.len()).rev().for_each(|w| counts[w] -= counts[w - b.len() - i]);
            (i..counts.len()).for_each(|w| counts[w] += counts[w - i]);
        }
        counts
    };
    let reach = a.iter().chain(b).fold(0.0, |reach: f64, value| reach.max(2.0 * value.abs()));
    test(at, (a.len().max(b.len()) < EXACT_BELOW).then(counts), reach)
}

/// Are paired differences centred on zero? Those that are zero are left out.
pub fn signed_rank(differences: &[f64]) -> Option<Wilcoxon> {
    let kept: Vec<f64> =
        differences.iter().copied().filter(|&difference| difference != 0.0).collect();
    let at = |shift: f64| {
        let moved = kept.iter().map(|difference| difference - shift).filter(|&moved| moved != 0.0);
        let values: Vec<(f64, bool)> = moved.map(|moved| (moved.abs(), moved > 0.0)).collect();
        let n = values.len() as f64;
        let (statistic, ties) = marked_ranks(values);
        let variance = n * (n + 1.0) * (2.0 * n + 1.0) / 24.0 - ties / 48.0;
        Ranked { statistic, mean: n * (n + 1.0) / 4.0, variance, has_ties: ties > 0.0 }
    };
    let counts = || {
        let mut counts = vec![0_i128; kept.len() * (kept.len() + 1) / 2 + 1];
        counts[0] = 1;
        for rank in 1..=kept.len() {
            (rank..counts.len()).rev().for_each(|v| counts[v] += counts[v - rank]);
        }
        counts
    };
    let reach = kept.iter().fold(0.0, |reach: f64, value| reach.max(value.abs()));
    test(at, (kept.len() < EXACT_BELOW && kept.len() == differences.len()).then(counts), reach)
}

/// `counts` is the exact distribution, for use if there are no ties. No shift exceeds `reach`.
fn test(at: impl Fn(f64) -> Ranked, counts: Option<Vec<i128>>, reach: f64) -> Option<Wilcoxon> {
    let observed = Some(at(0.0)).filter(|ranked| ranked.variance > 0.0)?;
    // The statistic falls as the shift grows, so each bound is where a condition stops holding.
    let last_where = |holds: &dyn Fn(&Ranked) -> bool| {
        let (mut low, mut high) = (-1.01 * reach, 1.01 * reach);
        if !holds(&at(low)) || holds(&at(high)) {
            return None;
        }
        for _ in 0..48 {
            let middle = (low + high) / 2.0;
            *(if holds(&at(middle)) { &mut low } else { &mut high }) = middle;
        }
        Some(if high.abs() < 1e-12 * reach { 0.0 } else { high })
    };
    let (p, bounds) = match counts.filter(|_| !observed.has_ties) {
        Some(counts) => {
            let total = counts.iter().sum::<i128>() as f64;
            let up_to: Vec<f64> = counts
                .iter()
                .scan(0, |sum, count| {
                    *sum += count;
                    Some(*sum as f64 / total)
                })
                .collect();
            let tail = observed.statistic.min(2.0 * observed.mean - observed.statistic);
            let critical = up_to.partition_point(|&share| share < 0.025) as f64;
            let bounds = [
                last_where(&|r| r.statistic > 2.0 * r.mean - critical),
                last_where(&|r| r.statistic >= critical),
            ];
            ((2.0 * up_to[tail as usize]).min(1.0), bounds)
        }
        None => {
            let normal = Normal::standard();
            let critical = normal.inverse_cdf(0.975);
            (
                2.0 * normal.sf(observed.z().abs()),
                [last_where(&|r| r.z() > critical), last_where(&|r| r.z() >= -critical)],
            )
        }
    };
    let shift =
        (last_where(&|r| r.statistic > r.mean)? + last_where(&|r| r.statistic >= r.mean)?) / 2.0;
    Some(Wilcoxon {
        statistic: observed.statistic,
        p,
        shift,
        ci: bounds[0].zip(bounds[1]).map(Into::into),
    })
}

/// The sum of the marked values' mid-ranks, and the sum of t³ − t over groups of t tied values.
fn marked_ranks(mut values: Vec<(f64, bool)>) -> (f64, f64) {
    values.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let (mut below, mut sum, mut ties) = (0.0, 0.0, 0.0);
    for tied in values.chunk_by(|a, b| a.0 == b.0) {
        let size = tied.len() as f64;
        sum += (below + (size + 1.0) / 2.0)
            * tied.iter().filter(|(_, is_marked)| *is_marked).count() as f64;
        (below, ties) = (below + size, ties + size.powi(3) - size);
    }
    (sum, ties)
}
