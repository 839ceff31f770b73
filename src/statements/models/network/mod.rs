//! The recurrent networks, V2 to V4.
//!
//! ```text
//! embeddings -> (layer -> dropout)+ -> pooling -> (dropout) -> dense -> logit
//! ```
//!
//! A gradient is a network of the same shape. `d_x` is the gradient of the loss with respect to `x`.

mod adam;
mod batch;
mod dense;
mod dropout;
mod layer;
mod lstm;
mod math;
mod pooling;
#[cfg(test)]
mod tests;
mod training;

use ndarray::{Array2, Axis};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::training::fit;

use self::batch::Batch;
use self::dense::Dense;
use self::dropout::Dropout;
use self::layer::Layer;
use self::lstm::{Inputs, Trace, UNITS};
use self::pooling::{Attention, Pooling};
use super::Random;
use crate::Result;
use crate::jobs::Progress;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Design {
    pub layers: usize,
    pub directions: usize,
    pub has_attention: bool,
    /// How long the authors trained it.
    pub epochs: usize,
}

impl Design {
    fn width(self) -> usize {
        self.directions * UNITS
    }

    /// The width of each layer's inputs.
    fn inputs(self, dims: usize) -> impl Iterator<Item = usize> {
        (0..self.layers).map(move |index| if index == 0 { dims } else { self.width() })
    }

    /// Roughly the multiplications that one token takes in one epoch.
    pub fn work(self, dims: usize) -> usize {
        // The first layer multiplies only distinct words, and mostly needs no gradient for them.
        self.inputs(dims / 3).map(|inputs| 12 * self.width() * (inputs + UNITS)).sum()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    layers: Vec<Layer>,
    pooling: Pooling,
    output: Dense,
}

/// A forward pass, with what the backward pass needs of it.
struct Pass {
    layers: Vec<(Inputs, Vec<Trace>, Dropout)>,
    states: Array2<f32>,
    pooled: Array2<f32>,
    pooled_dropout: Dropout,
    /// One row for each sequence.
    logits: Array2<f32>,
}

impl Network {
    fn new(design: Design, dims: usize, random: &mut Random) -> Self {
        let layer = |inputs| Layer::new(inputs, design.directions, random);
        Self {
            layers: design.inputs(dims).map(layer).collect(),
            pooling: if design.has_attention {
                Pooling::Attention(Dense::new(design.width(), 1, random))
            } else {
                Pooling::Ends
            },
            output: Dense::new(design.width(), 1, random),
        }
    }

    pub fn has_shape(&self, design: Design, dims: usize) -> bool {
        let fits = |(layer, inputs): (&Layer, usize)| layer.has_shape(inputs, design.directions);
        self.layers.len() == design.layers
            && self.layers.iter().zip(design.inputs(dims)).all(fits)
            && self.scorer().is_none_or(|scorer| scorer.has_shape(design.width(), 1))
            && self.output.has_shape(design.width(), 1)
    }

    fn scorer(&self) -> Option<&Dense> {
        match &self.pooling {
            Pooling::Attention(scorer) => Some(scorer),
            Pooling::Ends => None,
        }
    }

    fn parameters(&mut self) -> impl Iterator<Item = &mut [f32]> {
        let layers = self.layers.iter_mut().flat_map(Layer::parameters);
        layers
            .chain(self.pooling.parameters())
            .chain(self.output.parameters())
            .map(|matrix| matrix.as_slice_mut().expect("rows lie end to end"))
    }

    fn clear(&mut self) {
        self.parameters().for_each(|values| values.fill(0.0));
    }

    /// `sequences` hold rows of `table`, and none is empty.
    pub fn logits(
        &self,
        table: &Array2<f32>,
        sequences: &[&[usize]],
        progress: &Progress,
    ) -> Result<Vec<f32>> {
        let runs = batch::runs(sequences).into_par_iter().map(|run| {
            progress.check()?;
            Ok(self.forward(table, &Batch::new(&sequences[run]), None).logits)
        });
        Ok(runs.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// The weight of each token, if the network has attention.
    pub fn attention(&self, table: &Array2<f32>, sequence: &[usize]) -> Option<Vec<f32>> {
        let (scorer, batch) = (self.scorer()?, Batch::new(&[sequence]));
        Some(Attention::new(scorer, &self.forward(table, &batch, None).states, &batch).weights)
    }

    /// Drops values out if it is given a source of chance.
    fn forward(&self, table: &Array2<f32>, batch: &Batch, mut random: Option<&mut Random>) -> Pass {
        let mut inputs = Inputs {
            distinct: table.select(Axis(0), &batch.words),
            of_row: batch.word_of_row.clone(),
        };
        let mut layers = Vec::new();
        for layer in &self.layers {
            let (mut outputs, traces) = layer.forward(&inputs, batch);
            let dropout = Dropout::of(&mut outputs, random.as_deref_mut());
            layers.push((inputs, traces, dropout));
            inputs = Inputs { distinct: outputs, of_row: (0..batch.rows()).collect() };
        }
        let states = inputs.distinct;
        let mut pooled = self.pooling.forward(&states, batch);
        // The ends are picked from states that have had their dropout.
        let pooled_dropout = Dropout::of(&mut pooled, self.scorer().and(random));
        Pass { logits: self.output.forward(&pooled), layers, states, pooled, pooled_dropout }
    }

    /// Adds to `gradient`, and returns the gradient of the batch's words if it is wanted.
    fn backward(
        &self,
        batch: &Batch,
        pass: Pass,
        d_logits: &Array2<f32>,
        gradient: &mut Self,
        wants_d_words: bool,
    ) -> Option<Array2<f32>> {
        gradient.output.accumulate(&pass.pooled, d_logits);
        let mut d_pooled = self.output.d_inputs(d_logits);
        pass.pooled_dropout.apply(&mut d_pooled);
        let mut d_values =
            self.pooling.backward(&pass.states, batch, &d_pooled, &mut gradient.pooling);
        for (index, (inputs, traces, dropout)) in pass.layers.into_iter().enumerate().rev() {
            dropout.apply(&mut d_values);
            let (gradient, goes_on) = (&mut gradient.layers[index], index > 0 || wants_d_words);
            d_values = self.layers[index]
                .backward(&inputs, batch, traces, &d_values, gradient, goes_on)?;
        }
        Some(d_values)
    }
}
