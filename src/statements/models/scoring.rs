//! Scores, and the words that they rest on. A text of more than
//! [`PASSAGE_WORDS`](super::corpus::PASSAGE_WORDS) words is read in passages.

use std::ops::Range;

use rayon::prelude::*;

use super::classifier::Classifier;
use super::corpus::{self, Corpus, Passage};
use super::{Model, text};
use crate::Result;
use crate::jobs::Progress;
use crate::vectors::Vectors;

/// So many texts share a table of embeddings, which bounds the memory.
const TEXTS_AT_A_TIME: usize = 512;

/// A word's byte range, and its value.
pub type WordValue = (Range<usize>, f32);

impl Model {
    /// From 0 to 1, or `None` for a text with no known word. A long text has the highest score of
    /// its passages.
    pub fn scores(
        &self,
        texts: &[&str],
        vectors: &Vectors,
        progress: &Progress,
    ) -> Result<Vec<Option<f32>>> {
        self.check_vectors(vectors)?;
        progress.begin("Scoring statements", texts.len() as u64);
        self.scores_reporting(texts, vectors, progress, 1)
    }

    /// Advances `progress` by `steps_per_text`, within a stage that has begun.
    pub(super) fn scores_reporting(
        &self,
        texts: &[&str],
        vectors: &Vectors,
        progress: &Progress,
        steps_per_text: u64,
    ) -> Result<Vec<Option<f32>>> {
        let mut scores: Vec<Option<f32>> = vec![None; texts.len()];
        let chunks = (texts.par_chunks(TEXTS_AT_A_TIME), scores.par_chunks_mut(TEXTS_AT_A_TIME));
        chunks.into_par_iter().try_for_each(|(texts, scores)| {
            let Corpus { table, passages, .. } = self.lexicon.read(texts, vectors, progress)?;
            let sequences = corpus::sequences(&passages);
            let probabilities = self.classifier.probabilities(&table, &sequences, progress)?;
            for (passage, score) in passages.iter().zip(probabilities) {
                let highest = &mut scores[passage.text];
                *highest = Some(highest.map_or(score, |highest| highest.max(score)));
            }
            progress.advance(steps_per_text * texts.len() as u64)
        })?;
        Ok(scores)
    }

    /// For each word, the score of its passage with it minus the score without it. An unknown word
    /// has 0, and a lone known word is measured against the share of sexist training statements.
    pub fn highlights(&self, text: &str, vectors: &Vectors) -> Result<Vec<WordValue>> {
        let (Corpus { table, passages, .. }, mut highlights) = self.read_words(text, vectors)?;
        for passage in passages {
            let mut words = passage.words.clone();
            words.dedup();
            let shortened: Vec<Vec<usize>> =
                words.iter().map(|&word| without(&passage, word)).collect();
            let all = std::iter::once(&passage.tokens).chain(&shortened);
            let sequences: Vec<&[usize]> =
                all.map(Vec::as_slice).filter(|s| !s.is_empty()).collect();
            let scores = self.classifier.probabilities(&table, &sequences, &Progress::default())?;
            for (index, word) in words.into_iter().enumerate() {
                highlights[word].1 = scores[0] - scores.get(index + 1).unwrap_or(&self.base_rate);
            }
        }
        Ok(highlights)
    }

    /// For each word, its attention weight. A passage's weights add up to 1. `None` for a model
    /// without attention.
    pub fn attention(&self, text: &str, vectors: &Vectors) -> Result<Option<Vec<WordValue>>> {
        let (Corpus { table, passages, .. }, mut weights) = self.read_words(text, vectors)?;
        let (Classifier::Network(network), true) = (&self.classifier, self.version.has_attention())
        else {
            return Ok(None);
        };
        for passage in passages {
            let of_tokens = network.attention(&table, &passage.tokens).unwrap_or_default();
            for (&word, weight) in passage.words.iter().zip(of_tokens) {
                weights[word].1 += weight;
            }
        }
        Ok(Some(weights))
    }

    /// The text as the model reads it, and a zero for each of its words.
    fn read_words(&self, text: &str, vectors: &Vectors) -> Result<(Corpus, Vec<WordValue>)> {
        self.check_vectors(vectors)?;
        let corpus = self.lexicon.read(&[text], vectors, &Progress::default())?;
        Ok((corpus, text::words(text).map(|bytes| (bytes, 0.0)).collect()))
    }
}

fn without(passage: &Passage, word: usize) -> Vec<usize> {
    let tokens = passage.tokens.iter().zip(&passage.words);
    tokens.filter(|&(_, &other)| other != word).map(|(&token, _)| token).collect()
}
