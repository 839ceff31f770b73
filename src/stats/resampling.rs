//! Seeded resampling, with the same result on any number of threads.

use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use serde::Serialize;

use super::quantiles;
use crate::Result;
use crate::jobs::Progress;

/// Vectors are stored in single precision, so a difference of cosines below this is rounding noise.
pub const NEGLIGIBLE: f64 = 1e-7;

pub type Random = Xoshiro256PlusPlus;

/// How many resamples an interval rests on.
pub const RESAMPLES: usize = 2_000;

/// The results of [`RESAMPLES`] draws, each from a generator of its own.
pub fn repeat<T: Send>(
    seed: u64,
    progress: &Progress,
    draw: impl Fn(&mut Random) -> T + Sync,
) -> Result<Vec<T>> {
    progress.begin("Resampling", RESAMPLES as u64);
    let one = |index: usize| {
        progress.advance(1)?;
        Ok(draw(&mut Random::seed_from_u64(seed ^ (index as u64) << 32)))
    };
    (0..RESAMPLES).into_par_iter().map(one).collect()
}

/// As many items as there are, drawn with replacement.
pub fn drawn<T: Copy>(items: &[T], random: &mut Random) -> impl Iterator<Item = T> {
    drawn_places(0..items.len(), random).map(|place| items[place])
}

pub fn drawn_places(places: Range<usize>, random: &mut Random) -> impl Iterator<Item = usize> {
    let (start, count) = (places.start, places.len() as u32);
    places.map(move |_| start + random.random_range(0..count) as usize)
}

/// A value with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Bounded {
    pub value: f64,
    pub ci: [f64; 2],
}

impl Bounded {
    /// The percentile interval. Resamples that give no number are passed over, unless they are most.
    pub fn by_percentiles(value: f64, resampled: impl IntoIterator<Item = f64>) -> Option<Self> {
        let mut finite: Vec<f64> = resampled.into_iter().filter(|v| v.is_finite()).collect();
        let is_sound = value.is_finite() && 2 * finite.len() > RESAMPLES;
        let ci = quantiles(&mut finite, [0.025, 0.975]).filter(|_| is_sound)?;
        Some(Self { value, ci })
    }

    /// 1 or −1 if the interval lies on that side of zero, else 0.
    pub fn side(&self) -> i8 {
        i8::from(self.ci[0] > NEGLIGIBLE) - i8::from(self.ci[1] < -NEGLIGIBLE)
    }

    /// In units of a positive `unit`.
    #[must_use]
    pub fn over(self, unit: f64) -> Self {
        Self { value: self.value / unit, ci: self.ci.map(|end| end / unit) }
    }
}
