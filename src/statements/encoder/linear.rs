//! A dense layer with byte weights. Each token's input is rounded to bytes on its own scale, so
//! its output does not depend on the tokens beside it.

use super::asset::Arrays;
use super::lanes::{self, ROUNDER};
use super::product::{Block, COLUMNS, DEPTH, Inputs, Kernel, ROWS};

pub struct Linear {
    /// Shrinks the few inputs that are always large, which would take all the range of a byte.
    input_scales: &'static [f32],
    pub(super) weights: &'static [Block],
    scales: &'static [[f32; COLUMNS]],
    /// Each output's sum of weights.
    totals: &'static [[f32; COLUMNS]],
    biases: &'static [[f32; COLUMNS]],
}

/// A token's inputs are `lowest + step * byte`.
#[derive(Clone, Copy)]
struct Grid {
    lowest: f32,
    step: f32,
}

impl Linear {
    pub fn load(arrays: &mut Arrays) -> Self {
        Self {
            input_scales: arrays.take(),
            weights: arrays.take(),
            scales: arrays.take(),
            totals: arrays.take(),
            biases: arrays.take(),
        }
    }

    /// `input` and `output` have one row for each token.
    #[inline(always)]
    pub fn apply(&self, kernel: impl Kernel, input: &[f32], output: &mut [f32]) {
        let (bytes, grids) = self.round(input);
        let blocks = self.input_scales.len() / DEPTH;
        let panels = self.scales.len();
        let output = output.as_chunks_mut::<COLUMNS>().0;
        for (panel, weights) in self.weights.chunks_exact(blocks).enumerate() {
            let (scales, totals) = (self.scales[panel], self.totals[panel]);
            let biases = self.biases[panel];
            let tiles = bytes.chunks_exact(blocks).zip(grids.chunks(ROWS));
            for (index, (inputs, grids)) in tiles.enumerate() {
                let tile = kernel.tile(inputs, weights);
                for (row, (sums, grid)) in tile.iter().zip(grids).enumerate() {
                    let mut values = biases;
                    for i in 0..COLUMNS {
                        values[i] +=
                            sums[i] as f32 * scales[i] * grid.step + totals[i] * grid.lowest;
                    }
                    output[(index * ROWS + row) * panels + panel] = values;
                }
            }
        }
    }

    #[inline(always)]
    fn round(&self, input: &[f32]) -> (Vec<Inputs>, Vec<Grid>) {
        let width = self.input_scales.len();
        let (tokens, blocks) = (input.len() / width, width / DEPTH);
        let mut bytes = vec![Inputs::default(); tokens.div_ceil(ROWS) * blocks];
        let mut grids = Vec::with_capacity(tokens);
        let (mut scaled, mut rounded) = (vec![0.0; width], vec![0_u8; width]);
        for (token, row) in input.chunks_exact(width).enumerate() {
            for ((scaled, value), scale) in scaled.iter_mut().zip(row).zip(self.input_scales) {
                *scaled = value * scale;
            }
            let (lowest, highest) = lanes::range(&scaled);
            let step = ((highest - lowest) / 255.0).max(f32::MIN_POSITIVE);
            let per_step = step.recip();
            for (byte, value) in rounded.iter_mut().zip(&scaled) {
                *byte = ((value - lowest) * per_step + ROUNDER).to_bits() as u8;
            }
            let tile = &mut bytes[token / ROWS * blocks..];
            for (inputs, &rounded) in tile.iter_mut().zip(rounded.as_chunks::<DEPTH>().0) {
                inputs[token % ROWS] = bytemuck::cast(rounded);
            }
            grids.push(Grid { lowest, step });
        }
        (bytes, grids)
    }
}
