//! The permutation test of a difference in means.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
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
        // Whole numbers add faster, and exactly. They are as fine as their sum allows.
        let scale = 2_f64.powi(62)
            / a.iter().chain(b).map(|value| value.abs()).sum::<f64>().max(f64::EPSILON);
        let values: Vec<i64> =
            a.iter().chain(b).map(|value| (value * scale).round() as i64).collect();
        let total: i64 = values.iter().sum();
        let subsets: Vec<SubsetSums> = values.chunks(64).map(SubsetSums::of).collect();
        progress.begin("Shuffling the groups", count as u64);
        let mut shuffled = vec![0.0; count];
        // Drawing the smaller group settles the other.
        let (drawn, sign) = if a.len() <= b.len() { (a.len(), 1.0) } else { (b.len(), -1.0) };
        shuffled.par_chunks_mut(BLOCK).enumerate().try_for_each(|(block, differences)| {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(seed ^ (block as u64) << 32);
            let mut choices = vec![0; differences.len() * subsets.len()];
            for chosen in choices.chunks_mut(subsets.len()) {
                draw(chosen, values.len(), drawn, &mut random);
            }
            // All the block's shuffles use one table before the next is fetched.
            let mut sums = [0; BLOCK];
            for (index, table) in subsets.iter().enumerate() {
                for (sum, chosen) in sums.iter_mut().zip(choices.chunks_exact(subsets.len())) {
                    *sum += table.sum_of(chosen[index]);
                }
            }
            for (difference, sum) in differences.iter_mut().zip(sums) {
                *difference = sign / scale
                    * (sum as f64 / drawn as f64
                        - (total - sum) as f64 / (values.len() - drawn) as f64);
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

/// The one-sided test that the first group's mean is the larger.
#[derive(Clone, Debug, PartialEq)]
pub struct OneSided {
    pub permutations: Permutations,
    /// Every split was tried, once.
    pub is_exact: bool,
    pub p: f64,
    /// That of the opposite claim.
    pub reverse_p: f64,
}

impl OneSided {
    /// Tries every split if there are at most `few`, else `count` random ones.
    pub fn of(
        groups @ [a, b]: [&[f64]; 2],
        few: usize,
        count: usize,
        seed: u64,
        progress: &Progress,
    ) -> Result<Self> {
        let splits = (0..a.len().min(b.len())).try_fold(1, |splits: usize, taken| {
            Some(splits.checked_mul(a.len() + b.len() - taken)? / (taken + 1))
        });
        let is_exact = splits.is_some_and(|splits| splits <= few);
        let permutations = match is_exact {
            true => Permutations { observed: mean(a) - mean(b), shuffled: every_split(groups) },
            false => Permutations::of(groups, count, seed, progress)?,
        };
        let Permutations { observed, shuffled } = &permutations;
        // Among random splits, the observed one counts too, so p is never zero.
        let own = usize::from(!is_exact);
        let [p, reverse_p] = [1.0, -1.0].map(|sign| {
            let as_extreme = shuffled.iter().filter(|&other| sign * (other - observed) >= -1e-12);
            (as_extreme.count() + own) as f64 / (shuffled.len() + own) as f64
        });
        Ok(Self { permutations, is_exact, p, reverse_p })
    }

    /// 1 if the claim holds at the 5% level, −1 if its opposite does, else 0.
    pub fn side(&self) -> i8 {
        i8::from(self.p < 0.05) - i8::from(self.reverse_p < 0.05)
    }

    /// The smallest p that so many splits can give.
    pub fn least_p(&self) -> f64 {
        1.0 / (self.permutations.shuffled.len() + usize::from(!self.is_exact)) as f64
    }
}

fn every_split([a, b]: [&[f64]; 2]) -> Vec<f64> {
    fn sums_of(wanted: usize, values: &[f64], so_far: f64, sums: &mut Vec<f64>) {
        if wanted == 0 {
            return sums.push(so_far);
        }
        for first in 0..=values.len() - wanted {
            sums_of(wanted - 1, &values[first + 1..], so_far + values[first], sums);
        }
    }
    let (values, mut sums) = ([a, b].concat(), Vec::new());
    let (drawn, sign) = if a.len() <= b.len() { (a.len(), 1.0) } else { (b.len(), -1.0) };
    sums_of(drawn, &values, 0.0, &mut sums);
    let (total, rest) = (values.iter().sum::<f64>(), (values.len() - drawn) as f64);
    sums.into_iter().map(|sum| sign * (sum / drawn as f64 - (total - sum) / rest)).collect()
}

/// Sets `wanted` of the first `all` bits, every choice being equally likely. Each bit is first set with
/// about the right chance, 64 at a time, and the count is then put right one random bit at a time. Both
/// steps treat all bits alike, so the result is uniform.
fn draw(chosen: &mut [u64], all: usize, wanted: usize, random: &mut impl Rng) {
    const CHANCE_BITS: usize = 6;
    let chance = ((wanted << CHANCE_BITS) + all / 2) / all;
    for bits in &mut *chosen {
        *bits = (0..CHANCE_BITS).fold(0, |bits, place| {
            if chance >> place & 1 == 1 {
                bits | random.next_u64()
            } else {
                bits & random.next_u64()
            }
        });
    }
    chosen[(all - 1) / 64] &= u64::MAX >> (63 - (all - 1) % 64);
    let mut count: usize = chosen.iter().map(|bits| bits.count_ones() as usize).sum();
    while count != wanted {
        let place = random.random_range(0..all as u32) as usize;
        let (bits, bit) = (&mut chosen[place / 64], 1 << (place % 64));
        if (*bits & bit != 0) == (count > wanted) {
            *bits ^= bit;
            count = if count > wanted { count - 1 } else { count + 1 };
        }
    }
}

/// For up to 64 values, four at a time: the sum of each of their 16 subsets.
struct SubsetSums([[i64; 16]; 16]);

impl SubsetSums {
    fn of(values: &[i64]) -> Self {
        let mut tables = [[0; 16]; 16];
        for (table, four) in tables.iter_mut().zip(values.chunks(4)) {
            for subset in 1..1_usize << four.len() {
                table[subset] =
                    table[subset & (subset - 1)] + four[subset.trailing_zeros() as usize];
            }
        }
        Self(tables)
    }

    fn sum_of(&self, chosen: u64) -> i64 {
        (0..16).map(|four| self.0[four][(chosen >> (4 * four) & 15) as usize]).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_of_two_in_five_is_equally_likely() {
        let (mut random, mut counts) = (Xoshiro256PlusPlus::seed_from_u64(1), [0; 32]);
        for _ in 0..50_000 {
            let mut chosen = [0];
            draw(&mut chosen, 5, 2, &mut random);
            counts[chosen[0] as usize] += 1;
        }
        let is_right = |(bits, count): (usize, &i32)| {
            if bits.count_ones() == 2 { (4_750..5_250).contains(count) } else { *count == 0 }
        };
        assert!(counts.iter().enumerate().all(is_right), "{counts:?}");
    }
}
