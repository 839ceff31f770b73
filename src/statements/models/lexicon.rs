//! Where a model's embeddings come from.

use std::collections::BTreeMap;

use rand::RngExt;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::corpus::Corpus;
use super::fingerprint::Fingerprint;
use super::{Embedding, Random};
use crate::Result;
use crate::jobs::Progress;
use crate::vectors::Vectors;

/// The size of the paper's random embeddings.
pub const RANDOM_DIMS: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Lexicon {
    Frozen(Fingerprint),
    /// The embedding of each word of the training statements, by the word's hash.
    Learnt(BTreeMap<u64, Vec<f32>>),
}

impl Lexicon {
    pub fn learnt(corpus: &Corpus) -> Self {
        let hashes = corpus.spellings.iter().map(|spelling| xxh3_64(spelling.as_bytes()));
        Self::Learnt(hashes.zip(corpus.table.rows().into_iter().map(|row| row.to_vec())).collect())
    }

    pub fn dims(&self) -> usize {
        self.fingerprint().map_or(RANDOM_DIMS, |fingerprint| fingerprint.dims)
    }

    pub fn fingerprint(&self) -> Option<&Fingerprint> {
        match self {
            Self::Frozen(fingerprint) => Some(fingerprint),
            Self::Learnt(_) => None,
        }
    }

    pub fn is_sound(&self) -> bool {
        match self {
            Self::Frozen(_) => true,
            Self::Learnt(words) => words.values().all(|values| values.len() == RANDOM_DIMS),
        }
    }

    /// `vectors` must have been checked against the fingerprint, if there is one.
    pub fn read(&self, texts: &[&str], vectors: &Vectors, progress: &Progress) -> Result<Corpus> {
        match self {
            Self::Frozen(_) => frozen_corpus(texts, vectors, progress),
            Self::Learnt(words) => {
                let embed = |word: &str| Ok(words.get(&xxh3_64(word.as_bytes())).cloned());
                Corpus::new(texts, RANDOM_DIMS, embed, progress)
            }
        }
    }
}

/// Random embeddings start uniform from 0 to 1, as the authors draw them.
pub fn training_corpus(
    kind: Embedding,
    texts: &[&str],
    vectors: &Vectors,
    random: &mut Random,
    progress: &Progress,
) -> Result<Corpus> {
    let draw = |_: &str| Ok(Some((0..RANDOM_DIMS).map(|_| random.random()).collect()));
    match kind {
        Embedding::Random => Corpus::new(texts, RANDOM_DIMS, draw, progress),
        Embedding::Glove | Embedding::GnGlove => frozen_corpus(texts, vectors, progress),
    }
}

/// With the rows as the file has them, not scaled to length one.
fn frozen_corpus(texts: &[&str], vectors: &Vectors, progress: &Progress) -> Result<Corpus> {
    let embed = |word: &str| match vectors.row(word) {
        Some(row) => Ok(vectors.values(row)?.ok()),
        None => Ok(None),
    };
    let corpus = Corpus::new(texts, vectors.dims(), embed, progress)?;
    vectors.check_unchanged().map(|()| corpus)
}
