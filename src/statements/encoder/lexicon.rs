//! Weights of single word pieces and of pairs, which the online head adds to its logit. They hold
//! forum slang that the encoder does not know.

use super::asset::Arrays;

pub struct Lexicon {
    /// A piece's id, or a pair's two ids. Sorted.
    cues: &'static [u32],
    weights: &'static [f32],
}

impl Lexicon {
    pub fn load(arrays: &mut Arrays) -> Self {
        Self { cues: arrays.take(), weights: arrays.take() }
    }

    /// A cue counts once, however often it occurs.
    pub fn logit(&self, window: &[u16]) -> f32 {
        let singles = window.iter().map(|&id| u32::from(id));
        let pairs = window.windows(2).map(|pair| u32::from(pair[0]) << 16 | u32::from(pair[1]));
        let mut found: Vec<_> =
            singles.chain(pairs).filter_map(|cue| self.cues.binary_search(&cue).ok()).collect();
        found.sort_unstable();
        found.dedup();
        found.into_iter().map(|index| self.weights[index]).sum()
    }
}
