//! Adam (Kingma and Ba 2015), with the defaults of Keras.

use super::math::vectorised;

const RATE: f32 = 1e-3;
const MEAN_DECAY: f32 = 0.9;
const SQUARE_DECAY: f32 = 0.999;
const EPSILON: f32 = 1e-7;

/// The running moments of one array's gradient.
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
}

impl Adam {
    pub fn new(len: usize) -> Self {
        Self { means: vec![0.0; len], squares: vec![0.0; len] }
    }

    /// Takes step number `step`, counted from 1.
    pub fn update(&mut self, values: &mut [f32], gradient: &[f32], step: usize) {
        let unbiased = |decay: f32| 1.0 - decay.powf(step as f32);
        let rate = RATE * unbiased(SQUARE_DECAY).sqrt() / unbiased(MEAN_DECAY);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        vectorised(
            #[inline(always)]
            || {
                for ((value, &slope), (mean, square)) in
                    values.iter_mut().zip(gradient).zip(moments)
                {
                    *mean = MEAN_DECAY * *mean + (1.0 - MEAN_DECAY) * slope;
                    *square = SQUARE_DECAY * *square + (1.0 - SQUARE_DECAY) * slope * slope;
                    *value -= rate * *mean / (square.sqrt() + EPSILON);
                }
            },
        );
    }
}
