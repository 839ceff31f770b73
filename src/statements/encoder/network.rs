//! The BERT encoder: from windows of word pieces to their features.

use super::asset::Arrays;
use super::attention::{Projected, attend};
use super::lanes;
use super::linear::Linear;
use super::product::{Kernel, Portable};
use super::tokenizer::{END, START};

pub const WIDTH: usize = 384;
const INNER_WIDTH: usize = 4 * WIDTH;
const LAYERS: usize = 12;

/// Fine-tuning narrows the last layer to its own task. Lower ones keep the topic and the wording.
const TAPS: [usize; 3] = [2, 7, LAYERS];

pub type Vector = [f32; WIDTH];
/// A window's mean state after each of the tapped layers.
pub type Features = [Vector; TAPS.len()];

pub struct Network {
    pieces: &'static [[i8; WIDTH]],
    piece_scales: &'static [f32],
    positions: &'static [Vector],
    norm: Norm,
    pub(super) layers: Vec<Layer>,
}

pub struct Layer {
    pub(super) project: Linear,
    pub(super) merge: Linear,
    attention_norm: Norm,
    pub(super) expand: Linear,
    pub(super) contract: Linear,
    output_norm: Norm,
}

struct Norm {
    gains: &'static [f32],
    biases: &'static [f32],
}

impl Network {
    pub fn load(arrays: &mut Arrays) -> Self {
        Self {
            pieces: arrays.take(),
            piece_scales: arrays.take(),
            positions: arrays.take(),
            norm: Norm::load(arrays),
            layers: (0..LAYERS).map(|_| Layer::load(arrays)).collect(),
        }
    }

    pub fn encode(&self, windows: &[Vec<u16>]) -> Vec<Features> {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = pulp::x86::V3::try_new() {
            return avx2.vectorize(Encode { network: self, kernel: avx2, windows });
        }
        self.encode_with(Portable, windows)
    }

    /// The windows' tokens lie end to end, with no padding.
    #[inline(always)]
    pub(super) fn encode_with(&self, kernel: impl Kernel, windows: &[Vec<u16>]) -> Vec<Features> {
        let (mut states, mut spans) = (Vec::new(), Vec::new());
        for window in windows {
            let start = states.len();
            for (position, &id) in [START].iter().chain(window).chain(&[END]).enumerate() {
                states.push(self.embed(id, position));
            }
            spans.push(start..states.len());
        }
        let mut projected = vec![Projected::default(); states.len()];
        let mut attended = vec![[0.0; WIDTH]; states.len()];
        let mut inner = vec![0.0; states.len() * INNER_WIDTH];
        let mut change = attended.clone();
        let mut features = vec![[[0.0; WIDTH]; TAPS.len()]; windows.len()];
        for (depth, layer) in (1..).zip(&self.layers) {
            let flat = bytemuck::cast_slice_mut(&mut projected);
            layer.project.apply(kernel, states.as_flattened(), flat);
            for span in &spans {
                attend(&projected[span.clone()], &mut attended[span.clone()]);
            }
            layer.merge.apply(kernel, attended.as_flattened(), change.as_flattened_mut());
            layer.attention_norm.add(&mut states, &change);

            layer.expand.apply(kernel, states.as_flattened(), &mut inner);
            for value in &mut inner {
                *value = lanes::gelu(*value);
            }
            layer.contract.apply(kernel, &inner, change.as_flattened_mut());
            layer.output_norm.add(&mut states, &change);

            if let Some(tap) = TAPS.iter().position(|&tap| tap == depth) {
                for (features, span) in features.iter_mut().zip(&spans) {
                    features[tap] = mean(&states[span.clone()]);
                }
            }
        }
        features
    }

    #[inline(always)]
    fn embed(&self, id: u16, position: usize) -> Vector {
        let scale = self.piece_scales[usize::from(id)];
        let mut state = self.positions[position];
        for (state, &value) in state.iter_mut().zip(&self.pieces[usize::from(id)]) {
            *state += f32::from(value) * scale;
        }
        self.norm.apply(&mut state);
        state
    }
}

/// A closure would not be inlined into the function that may use AVX2.
#[cfg(target_arch = "x86_64")]
struct Encode<'a, K> {
    network: &'a Network,
    kernel: K,
    windows: &'a [Vec<u16>],
}

#[cfg(target_arch = "x86_64")]
impl<K: Kernel> pulp::NullaryFnOnce for Encode<'_, K> {
    type Output = Vec<Features>;

    #[inline(always)]
    fn call(self) -> Vec<Features> {
        self.network.encode_with(self.kernel, self.windows)
    }
}

impl Layer {
    fn load(arrays: &mut Arrays) -> Self {
        Self {
            project: Linear::load(arrays),
            merge: Linear::load(arrays),
            attention_norm: Norm::load(arrays),
            expand: Linear::load(arrays),
            contract: Linear::load(arrays),
            output_norm: Norm::load(arrays),
        }
    }
}

impl Norm {
    fn load(arrays: &mut Arrays) -> Self {
        Self { gains: arrays.take(), biases: arrays.take() }
    }

    #[inline(always)]
    fn add(&self, states: &mut [Vector], changes: &[Vector]) {
        for (state, change) in states.iter_mut().zip(changes) {
            for (state, change) in state.iter_mut().zip(change) {
                *state += change;
            }
            self.apply(state);
        }
    }

    #[inline(always)]
    fn apply(&self, state: &mut Vector) {
        let mean = lanes::sum(state, |x| x) / WIDTH as f32;
        let variance = lanes::sum(state, |x| (x - mean) * (x - mean)) / WIDTH as f32;
        let scale = (variance + 1e-12).sqrt().recip();
        for ((value, gain), bias) in state.iter_mut().zip(self.gains).zip(self.biases) {
            *value = (*value - mean) * scale * gain + bias;
        }
    }
}

fn mean(vectors: &[Vector]) -> Vector {
    let mut sums = [0.0; WIDTH];
    for vector in vectors {
        for (sum, value) in sums.iter_mut().zip(vector) {
            *sum += value;
        }
    }
    sums.map(|sum| sum / vectors.len() as f32)
}
