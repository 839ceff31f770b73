//! How much each word moves the score, found by leaving it out.

use std::ops::Range;

use rayon::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::windows::windows;
use super::{Classifier, Setting};
use crate::Result;
use crate::jobs::Progress;

/// Few enough that the words of one sentence are shared among threads.
const WORDS_IN_BATCH: usize = 4;

impl Classifier {
    /// Each word's bytes, and the score with the word minus the score without it. In a long text
    /// both are scores of one window: the highest of those that hold the word.
    ///
    /// `progress` is only asked whether to stop.
    pub fn highlights(
        &self,
        text: &str,
        setting: Setting,
        progress: &Progress,
    ) -> Result<Vec<(Range<usize>, f32)>> {
        let pieces = self.tokenizer.pieces(text);
        let windows = windows(pieces.len());
        let scores_of = |windows: &[Vec<u16>]| -> Result<Vec<f32>> {
            let encoded = self.encode(windows, progress)?;
            Ok(encoded.iter().map(|window| self.heads.score(window, setting)).collect())
        };
        let without = |window: &Range<usize>, word: &Range<usize>| -> Vec<u16> {
            window.clone().filter(|i| !word.contains(i)).map(|i| pieces[i].id).collect()
        };
        let whole: Vec<_> = windows.iter().map(|window| without(window, &(0..0))).collect();
        let scores = scores_of(&whole)?;

        let piece_at = |byte| pieces.partition_point(|piece| piece.offset < byte);
        let best_window = |word: &Range<usize>| {
            let last = windows.partition_point(|window| window.start <= word.start) - 1;
            let holding = (0..last).rev().take_while(|&i| windows[i].end >= word.end);
            holding.fold(last, |best, i| if scores[i] > scores[best] { i } else { best })
        };
        let words: Vec<_> =
            text.unicode_word_indices().map(|(start, word)| start..start + word.len()).collect();
        let batches = words.par_chunks(WORDS_IN_BATCH).map(|words| {
            let (with, shortened): (Vec<f32>, Vec<_>) = words
                .iter()
                .map(|bytes| {
                    let word = piece_at(bytes.start)..piece_at(bytes.end);
                    let window = best_window(&word);
                    (scores[window], without(&windows[window], &word))
                })
                .unzip();
            Ok(with.iter().zip(scores_of(&shortened)?).map(|(with, less)| with - less).collect())
        });
        let moves = batches.collect::<Result<Vec<Vec<f32>>>>()?;
        Ok(words.into_iter().zip(moves.into_iter().flatten()).collect())
    }
}
