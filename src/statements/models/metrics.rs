//! Precision, recall and F1 from pooled counts, with intervals that resample groups.

use std::iter::Sum;

use rand::RngExt;
use serde::Serialize;

use super::Random;
use crate::Result;
use crate::jobs::Progress;
pub use crate::stats::resampling::RESAMPLES;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Metrics<T> {
    pub precision: T,
    pub recall: T,
    pub f1: T,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Measure {
    pub value: f64,
    /// The 95% percentile interval.
    pub ci: [f64; 2],
}

/// The tests that count toward F1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counts {
    found: u32,
    false_alarms: u32,
    missed: u32,
}

impl Counts {
    pub fn add(&mut self, is_sexist: bool, is_flagged: bool) {
        self.found += u32::from(is_sexist && is_flagged);
        self.false_alarms += u32::from(!is_sexist && is_flagged);
        self.missed += u32::from(is_sexist && !is_flagged);
    }

    /// A share of nothing counts as 0.
    pub fn metrics(self) -> Metrics<f64> {
        let Self { found, false_alarms, missed } = self;
        let share = |part: u32, rest: u32| f64::from(part) / f64::from((part + rest).max(1));
        Metrics {
            precision: share(found, false_alarms),
            recall: share(found, missed),
            f1: share(2 * found, false_alarms + missed),
        }
    }
}

impl Sum for Counts {
    fn sum<I: Iterator<Item = Self>>(counts: I) -> Self {
        counts.fold(Self::default(), |a, b| Self {
            found: a.found + b.found,
            false_alarms: a.false_alarms + b.false_alarms,
            missed: a.missed + b.missed,
        })
    }
}

/// A group is drawn with all its tests, since near-copies and repeated tests are not independent.
pub fn measure(
    groups: &[Counts],
    random: &mut Random,
    progress: &Progress,
) -> Result<Metrics<Measure>> {
    let pooled = groups.iter().copied().sum::<Counts>().metrics();
    let mut resampled = Vec::new();
    for _ in 0..RESAMPLES {
        let drawn = groups.iter().map(|_| groups[random.random_range(0..groups.len())]);
        resampled.push(drawn.sum::<Counts>().metrics());
        progress.advance(1)?;
    }
    let measure = |pick: fn(&Metrics<f64>) -> f64| {
        let mut values: Vec<f64> = resampled.iter().map(pick).collect();
        values.sort_unstable_by(f64::total_cmp);
        let tail = RESAMPLES / 40;
        Measure { value: pick(&pooled), ci: [values[tail], values[RESAMPLES - 1 - tail]] }
    };
    Ok(Metrics {
        precision: measure(|metrics| metrics.precision),
        recall: measure(|metrics| metrics.recall),
        f1: measure(|metrics| metrics.f1),
    })
}
