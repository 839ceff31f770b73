//! The permutation test of a difference in means.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::mean;
use crate::Result;
use crate::jobs::Progress;

/// Each block has a generator of its own, so the result does not depend on the number of threads.
const BLOCK: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct Permutations {
    /// The first group's mean minus the second's.
    pub observed: f64,
    /// The same after each shuffle of the groups.
    pub shuffled: Vec<f64>,
}

impl Permutations {
    pub fn of([a, b]: [&[f64]; 2], count: usize, seed: u64, progress: &Progress) -> Result<Self> {
        let values = [a, b].concat();
        // Drawing the smaller group settles the other.
        let (drawn, sign) = if a.len() <= b.len() { (a.len(), 1.0) } else { (b.len(), -1.0) };
        let (total, all) = (values.iter().sum::<f64>(), values.len() as u32);
        progress.begin("Shuffling the groups", count as u64);
        let mut shuffled = vec![0.0; count];
        shuffled.par_chunks_mut(BLOCK).enumerate().try_for_each(|(block, differences)| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ (block as u64) << 32);
            let mut values = values.clone();
            for difference in &mut *differences {
                let mut sum = 0.0;
                for place in 0..drawn {
                    values.swap(place, random.random_range(place as u32..all) as usize);
                    sum += values[place];
                }
                *difference =
                    sign * (sum / drawn as f64 - (total - sum) / (values.len() - drawn) as f64);
            }
            progress.advance(differences.len() as u64)
        })?;
        Ok(Self { observed: mean(a) - mean(b), shuffled })
    }

    /// How many shuffles are as far from zero as the observed difference, rounding apart.
    pub fn as_extreme(&self) -> usize {
        self.shuffled
            .iter()
            .filter(|difference| difference.abs() >= self.observed.abs() - 1e-12)
            .count()
    }

    /// Two-sided. The observed split counts as one of the shuffles, so p is never zero.
    pub fn p(&self) -> f64 {
        (self.as_extreme() + 1) as f64 / (self.shuffled.len() + 1) as f64
    }
}
