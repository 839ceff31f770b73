//! One direction of an LSTM layer. The gates lie side by side: input, forget, candidate, output.

use std::ops::Range;

use ndarray::{Array2, ArrayView2, Axis, s};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::dense::Dense;
use super::math::{add_product, sigmoid, spaced, tanh, vectorised};
use crate::statements::models::Random;

/// The paper's size. Unit tests run unoptimised, and take a small one.
pub const UNITS: usize = if cfg!(test) { 6 } else { 128 };

type Units = [f32; UNITS];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lstm {
    input: Dense,
    recurrent: Array2<f32>,
    reads_backwards: bool,
}

/// What a layer reads. A word that recurs in a batch is there once, and is multiplied once.
pub struct Inputs {
    pub distinct: Array2<f32>,
    /// For each row of the batch, its row in `distinct`.
    pub of_row: Vec<usize>,
}

/// What the backward pass needs of the forward one, for each row of the batch.
pub struct Trace {
    gates: Array2<f32>,
    earlier_hidden: Array2<f32>,
    earlier_cells: Array2<f32>,
}

impl Lstm {
    /// Starts as in Keras: orthogonal recurrent weights, and a forget gate that is ajar.
    pub fn new(inputs: usize, reads_backwards: bool, random: &mut Random) -> Self {
        let mut input = Dense::new(inputs, 4 * UNITS, random);
        input.bias.slice_mut(s![.., UNITS..2 * UNITS]).fill(1.0);
        Self { input, recurrent: orthonormal_rows(UNITS, 4 * UNITS, random), reads_backwards }
    }

    pub fn has_shape(&self, inputs: usize) -> bool {
        self.input.has_shape(inputs, 4 * UNITS) && self.recurrent.dim() == (UNITS, 4 * UNITS)
    }

    pub fn parameters(&mut self) -> [&mut Array2<f32>; 3] {
        let [weights, bias] = self.input.parameters();
        [weights, bias, &mut self.recurrent]
    }

    /// The rows of each step, in the order of reading.
    fn steps(&self, batch: &Batch) -> Vec<Range<usize>> {
        let mut steps = batch.steps.clone();
        if self.reads_backwards {
            steps.reverse();
        }
        steps
    }

    /// The hidden state at each row.
    pub fn forward(&self, inputs: &Inputs, batch: &Batch) -> (Array2<f32>, Trace) {
        let mut gates = self.input.forward(&inputs.distinct).select(Axis(0), &inputs.of_row);
        let [mut outputs, mut earlier_hidden, mut earlier_cells] = zeros(batch.rows());
        let [mut hidden, mut cells] = zeros(batch.sequences.len());
        let recurrent = spaced(self.recurrent.view());
        for rows in self.steps(batch) {
            let (active, step) = (s![..rows.len(), ..], s![rows.clone(), ..]);
            earlier_hidden.slice_mut(step).assign(&hidden.slice(active));
            earlier_cells.slice_mut(step).assign(&cells.slice(active));
            add_product(hidden.slice(active), recurrent.view(), gates.slice_mut(step));
            for (place, row) in rows.enumerate() {
                let (cell, hidden) =
                    (&mut units(&mut cells)[place], &mut units(&mut hidden)[place]);
                advance(gates_at(&mut gates, row), cell, hidden);
            }
            outputs.slice_mut(step).assign(&hidden.slice(active));
        }
        (outputs, Trace { gates, earlier_hidden, earlier_cells })
    }

    /// Adds to `gradient`, and returns what [`Self::d_inputs`] needs.
    pub fn backward(
        &self,
        inputs: &Inputs,
        batch: &Batch,
        trace: Trace,
        d_outputs: ArrayView2<f32>,
        gradient: &mut Self,
    ) -> Array2<f32> {
        let Trace { mut gates, earlier_hidden, mut earlier_cells } = trace;
        let [mut d_hidden, mut d_cells] = zeros(batch.sequences.len());
        let transposed = spaced(self.recurrent.t());
        for rows in self.steps(batch).into_iter().rev() {
            let (active, step) = (s![..rows.len(), ..], s![rows.clone(), ..]);
            d_hidden.slice_mut(active).scaled_add(1.0, &d_outputs.slice(step));
            for (place, row) in rows.enumerate() {
                retreat(
                    gates_at(&mut gates, row),
                    &units(&mut earlier_cells)[row],
                    &units(&mut d_hidden)[place],
                    &mut units(&mut d_cells)[place],
                );
            }
            d_hidden.slice_mut(active).fill(0.0);
            add_product(gates.slice(step), transposed.view(), d_hidden.slice_mut(active));
        }
        let d_gates = gates;
        add_product(earlier_hidden.t(), d_gates.view(), gradient.recurrent.view_mut());
        let mut d_projected = Array2::zeros((inputs.distinct.nrows(), 4 * UNITS));
        for (d_gates, &row) in d_gates.rows().into_iter().zip(&inputs.of_row) {
            d_projected.row_mut(row).scaled_add(1.0, &d_gates);
        }
        gradient.input.accumulate(&inputs.distinct, &d_projected);
        d_projected
    }

    /// Apart from [`Self::backward`], since frozen embeddings have no use for it.
    pub fn d_inputs(&self, d_projected: &Array2<f32>) -> Array2<f32> {
        self.input.d_inputs(d_projected)
    }
}

/// One step of one sequence. `gates` come in as sums, and leave activated.
fn advance(gates: &mut [Units; 4], cell: &mut Units, hidden: &mut Units) {
    let [input, forget, candidate, output] = gates;
    vectorised(
        #[inline(always)]
        || {
            for k in 0..UNITS {
                input[k] = sigmoid(input[k]);
                forget[k] = sigmoid(forget[k]);
                output[k] = sigmoid(output[k]);
                candidate[k] = tanh(candidate[k]);
                cell[k] = forget[k] * cell[k] + input[k] * candidate[k];
                hidden[k] = output[k] * tanh(cell[k]);
            }
        },
    );
}

/// One step back. `gates` come in activated, and leave as the gradients of their sums.
fn retreat(gates: &mut [Units; 4], earlier_cell: &Units, d_hidden: &Units, d_cell: &mut Units) {
    let [input, forget, candidate, output] = gates;
    vectorised(
        #[inline(always)]
        || {
            for k in 0..UNITS {
                let (i, f, g, o) = (input[k], forget[k], candidate[k], output[k]);
                let squashed = tanh(f * earlier_cell[k] + i * g);
                let d = d_cell[k] + d_hidden[k] * o * (1.0 - squashed * squashed);
                input[k] = d * g * i * (1.0 - i);
                forget[k] = d * earlier_cell[k] * f * (1.0 - f);
                candidate[k] = d * i * (1.0 - g * g);
                output[k] = d_hidden[k] * squashed * o * (1.0 - o);
                d_cell[k] = d * f;
            }
        },
    );
}

fn zeros<const N: usize>(rows: usize) -> [Array2<f32>; N] {
    std::array::from_fn(|_| Array2::zeros((rows, UNITS)))
}

fn units(matrix: &mut Array2<f32>) -> &mut [Units] {
    matrix.as_slice_mut().expect("rows lie end to end").as_chunks_mut().0
}

fn gates_at(gates: &mut Array2<f32>, row: usize) -> &mut [Units; 4] {
    &mut units(gates).as_chunks_mut().0[row]
}

/// By Gram and Schmidt.
fn orthonormal_rows(rows: usize, columns: usize, random: &mut Random) -> Array2<f32> {
    let mut matrix = Array2::from_shape_simple_fn((rows, columns), || random.random::<f32>() - 0.5);
    for index in 0..rows {
        let (done, mut row) = matrix.multi_slice_mut((s![..index, ..], s![index..=index, ..]));
        let overlaps = -row.dot(&done.t());
        add_product(overlaps.view(), done.view(), row.view_mut());
        let length = row.row(0).dot(&row.row(0)).sqrt();
        row /= length;
    }
    matrix
}
