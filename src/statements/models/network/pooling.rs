//! From a state for each token to one summary of each sequence.

use std::ops::Range;

use ndarray::{Array2, s};
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::dense::Dense;
use super::lstm::UNITS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pooling {
    /// Each direction's state once it has read the whole sequence.
    Ends,
    /// The states' mean, weighted by the softmax of `tanh(dense(state))`.
    Attention(Dense),
}

impl Pooling {
    pub fn parameters(&mut self) -> Vec<&mut Array2<f32>> {
        match self {
            Self::Ends => Vec::new(),
            Self::Attention(scorer) => scorer.parameters().into(),
        }
    }

    pub fn forward(&self, states: &Array2<f32>, batch: &Batch) -> Array2<f32> {
        let mut pooled = Array2::zeros((batch.sequences.len(), states.ncols()));
        match self {
            Self::Ends => {
                for (sequence, row, columns) in ends(states, batch) {
                    let state = states.slice(s![row, columns.clone()]);
                    pooled.slice_mut(s![sequence, columns]).assign(&state);
                }
            }
            Self::Attention(scorer) => {
                let weights = Attention::new(scorer, states, batch).weights;
                for (mut summary, rows) in pooled.rows_mut().into_iter().zip(&batch.sequences) {
                    rows.iter().for_each(|&row| summary.scaled_add(weights[row], &states.row(row)));
                }
            }
        }
        pooled
    }

    /// Adds to `gradient`, and returns the gradient of the states.
    pub fn backward(
        &self,
        states: &Array2<f32>,
        batch: &Batch,
        d_pooled: &Array2<f32>,
        gradient: &mut Self,
    ) -> Array2<f32> {
        let mut d_states = Array2::zeros(states.dim());
        let (Self::Attention(scorer), Self::Attention(gradient)) = (self, gradient) else {
            for (sequence, row, columns) in ends(states, batch) {
                let d_summary = d_pooled.slice(s![sequence, columns.clone()]);
                d_states.slice_mut(s![row, columns]).assign(&d_summary);
            }
            return d_states;
        };
        let Attention { scores, weights } = Attention::new(scorer, states, batch);
        let mut d_sums = Array2::zeros((batch.rows(), 1));
        for (d_summary, rows) in d_pooled.rows().into_iter().zip(&batch.sequences) {
            let d_weight = |row: usize| d_summary.dot(&states.row(row));
            let expected: f32 = rows.iter().map(|&row| weights[row] * d_weight(row)).sum();
            for &row in rows {
                let d_score = weights[row] * (d_weight(row) - expected);
                d_sums[[row, 0]] = d_score * (1.0 - scores[row] * scores[row]);
                d_states.row_mut(row).scaled_add(weights[row], &d_summary);
            }
        }
        gradient.accumulate(states, &d_sums);
        d_states + scorer.d_inputs(&d_sums)
    }
}

/// For each sequence and direction: the sequence, the row read last, and the direction's columns.
fn ends(states: &Array2<f32>, batch: &Batch) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
    let directions = states.ncols() / UNITS;
    batch.sequences.iter().enumerate().flat_map(move |(sequence, rows)| {
        let (last, first) = (rows[rows.len() - 1], rows[0]);
        [(sequence, last, 0..UNITS), (sequence, first, UNITS..2 * UNITS)]
            .into_iter()
            .take(directions)
    })
}

/// One value of each kind for each row of a batch.
pub struct Attention {
    scores: Vec<f32>,
    pub weights: Vec<f32>,
}

impl Attention {
    pub fn new(scorer: &Dense, states: &Array2<f32>, batch: &Batch) -> Self {
        let scores: Vec<f32> = scorer.forward(states).iter().map(|sum| sum.tanh()).collect();
        let mut weights: Vec<f32> = scores.iter().map(|score| score.exp()).collect();
        for rows in &batch.sequences {
            let total: f32 = rows.iter().map(|&row| weights[row]).sum();
            rows.iter().for_each(|&row| weights[row] /= total);
        }
        Self { scores, weights }
    }
}
