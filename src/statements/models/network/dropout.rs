//! Dropout at the paper's rate of one half, which takes one random bit for each value.

use ndarray::Array2;
use rand::RngExt;

use super::math::vectorised;
use crate::statements::models::Random;

/// Which values are kept. Without a source of chance, as in scoring, nothing is changed.
pub struct Dropout(Vec<u32>);

impl Dropout {
    /// Draws a mask and applies it.
    pub fn of(values: &mut Array2<f32>, random: Option<&mut Random>) -> Self {
        let words = values.len().div_ceil(32);
        let mask =
            Self(random.map_or(Vec::new(), |random| (0..words).map(|_| random.random()).collect()));
        mask.apply(values);
        mask
    }

    /// Serves for values and for their gradients alike.
    pub fn apply(&self, values: &mut Array2<f32>) {
        let values = values.as_slice_mut().expect("rows lie end to end");
        vectorised(
            #[inline(always)]
            || {
                for (values, bits) in values.chunks_mut(32).zip(&self.0) {
                    for (bit, value) in values.iter_mut().enumerate() {
                        *value *= (2 * (bits >> bit & 1)) as f32;
                    }
                }
            },
        );
    }
}
