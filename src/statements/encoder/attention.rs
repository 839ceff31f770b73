//! Self-attention within one window. Each lane is a query, so no sum runs across lanes.

use std::f32::consts::LOG2_E;

use super::lanes::exp2;
use super::network::WIDTH;

const HEAD: usize = 32;
const QUERIES: usize = 8;
type Lanes = [f32; QUERIES];

/// A token's query, key and value, each divided among the heads.
pub type Projected = [[[f32; HEAD]; WIDTH / HEAD]; 3];

#[inline(always)]
pub fn attend(tokens: &[Projected], output: &mut [[f32; WIDTH]]) {
    let scale = LOG2_E / (HEAD as f32).sqrt();
    let mut weights = vec![Lanes::default(); tokens.len()];
    for head in 0..WIDTH / HEAD {
        for (asking, output) in tokens.chunks(QUERIES).zip(output.chunks_mut(QUERIES)) {
            let mut queries = [Lanes::default(); HEAD];
            for (lane, [query, ..]) in asking.iter().enumerate() {
                for (queries, value) in queries.iter_mut().zip(&query[head]) {
                    queries[lane] = value * scale;
                }
            }
            for (weight, [_, key, _]) in weights.iter_mut().zip(tokens) {
                *weight = dot(&queries, &key[head]);
            }
            let totals = exponentiate(&mut weights);
            for (lane, output) in output.iter_mut().enumerate() {
                let mut mixed = [0.0; HEAD];
                for (weight, [.., value]) in weights.iter().zip(tokens) {
                    add_scaled(&mut mixed, &value[head], weight[lane]);
                }
                let output = &mut output.as_chunks_mut::<HEAD>().0[head];
                *output = [0.0; HEAD];
                add_scaled(output, &mixed, totals[lane].recip());
            }
        }
    }
}

#[inline(always)]
fn dot(queries: &[Lanes; HEAD], key: &[f32; HEAD]) -> Lanes {
    // Four sums, so that no addition waits for the one before.
    let mut sums = [Lanes::default(); 4];
    for (queries, key) in queries.as_chunks::<4>().0.iter().zip(key.as_chunks::<4>().0) {
        for i in 0..4 {
            add_scaled(&mut sums[i], &queries[i], key[i]);
        }
    }
    std::array::from_fn(|lane| (sums[0][lane] + sums[1][lane]) + (sums[2][lane] + sums[3][lane]))
}

/// Leaves the numerators of a softmax in base two, and returns its denominators.
#[inline(always)]
fn exponentiate(weights: &mut [Lanes]) -> Lanes {
    let (mut highest, mut totals) = ([f32::MIN; QUERIES], Lanes::default());
    for weight in &*weights {
        for i in 0..QUERIES {
            highest[i] = highest[i].max(weight[i]);
        }
    }
    for weight in weights {
        for i in 0..QUERIES {
            weight[i] = exp2(weight[i] - highest[i]);
            totals[i] += weight[i];
        }
    }
    totals
}

#[inline(always)]
fn add_scaled<const N: usize>(sums: &mut [f32; N], values: &[f32; N], factor: f32) {
    for i in 0..N {
        sums[i] += values[i] * factor;
    }
}
