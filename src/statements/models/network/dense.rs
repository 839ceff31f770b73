//! The layer `inputs · weights + bias`.

use ndarray::{Array2, Axis};
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::math::add_product;
use crate::statements::models::Random;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dense {
    pub weights: Array2<f32>,
    /// One row.
    pub bias: Array2<f32>,
}

impl Dense {
    /// Glorot's uniform weights, as Keras draws them.
    pub fn new(inputs: usize, outputs: usize, random: &mut Random) -> Self {
        let limit = (6.0 / (inputs + outputs) as f32).sqrt();
        let draw = || random.random_range(-limit..limit);
        Self {
            weights: Array2::from_shape_simple_fn((inputs, outputs), draw),
            bias: Array2::zeros((1, outputs)),
        }
    }

    pub fn has_shape(&self, inputs: usize, outputs: usize) -> bool {
        self.weights.dim() == (inputs, outputs) && self.bias.dim() == (1, outputs)
    }

    pub fn parameters(&mut self) -> [&mut Array2<f32>; 2] {
        [&mut self.weights, &mut self.bias]
    }

    pub fn forward(&self, inputs: &Array2<f32>) -> Array2<f32> {
        let mut outputs = self.bias.select(Axis(0), &vec![0; inputs.nrows()]);
        add_product(inputs.view(), self.weights.view(), outputs.view_mut());
        outputs
    }

    /// Adds to the gradient that `self` holds.
    pub fn accumulate(&mut self, inputs: &Array2<f32>, d_outputs: &Array2<f32>) {
        add_product(inputs.t(), d_outputs.view(), self.weights.view_mut());
        self.bias += &d_outputs.sum_axis(Axis(0));
    }

    pub fn d_inputs(&self, d_outputs: &Array2<f32>) -> Array2<f32> {
        let mut d_inputs = Array2::zeros((d_outputs.nrows(), self.weights.nrows()));
        add_product(d_outputs.view(), self.weights.t(), d_inputs.view_mut());
        d_inputs
    }
}
