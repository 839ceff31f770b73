//! A recurrent layer: one LSTM, or two that read in opposite directions, side by side.

use ndarray::{Array2, Axis, s};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::batch::Batch;
use super::lstm::{Inputs, Lstm, Trace, UNITS};
use crate::statements::models::Random;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer(Vec<Lstm>);

impl Layer {
    pub fn new(inputs: usize, directions: usize, random: &mut Random) -> Self {
        Self((0..directions).map(|index| Lstm::new(inputs, index == 1, random)).collect())
    }

    pub fn has_shape(&self, inputs: usize, directions: usize) -> bool {
        self.0.len() == directions && self.0.iter().all(|lstm| lstm.has_shape(inputs))
    }

    pub fn parameters(&mut self) -> impl Iterator<Item = &mut Array2<f32>> {
        self.0.iter_mut().flat_map(Lstm::parameters)
    }

    pub fn forward(&self, inputs: &Inputs, batch: &Batch) -> (Array2<f32>, Vec<Trace>) {
        let (parts, traces): (Vec<Array2<f32>>, Vec<Trace>) =
            self.0.par_iter().map(|lstm| lstm.forward(inputs, batch)).unzip();
        let mut outputs = Array2::zeros((batch.rows(), parts.len() * UNITS));
        for (mut columns, part) in outputs.axis_chunks_iter_mut(Axis(1), UNITS).zip(&parts) {
            columns.assign(part);
        }
        (outputs, traces)
    }

    /// Adds to `gradient`, and returns the gradient of the distinct inputs if it is wanted.
    pub fn backward(
        &self,
        inputs: &Inputs,
        batch: &Batch,
        traces: Vec<Trace>,
        d_outputs: &Array2<f32>,
        gradient: &mut Self,
        wants_d_inputs: bool,
    ) -> Option<Array2<f32>> {
        let parts: Vec<Option<Array2<f32>>> = (&self.0, traces, &mut gradient.0)
            .into_par_iter()
            .enumerate()
            .map(|(index, (lstm, trace, gradient))| {
                let d_outputs = d_outputs.slice(s![.., index * UNITS..(index + 1) * UNITS]);
                let d_projected = lstm.backward(inputs, batch, trace, d_outputs, gradient);
                wants_d_inputs.then(|| lstm.d_inputs(&d_projected))
            })
            .collect();
        parts.into_iter().flatten().reduce(|sum, part| sum + part)
    }
}
