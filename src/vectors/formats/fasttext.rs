//! fastText models (`.bin`), in the layouts from before and after the format got a version number.

use std::io::{self, Read};

use serde::{Deserialize, Serialize};

use super::{cut_off, read_word};
use crate::jobs::Progress;
use crate::vectors::index::{Encoding, Index, MOST_DIMS, Rows, Span, check_dims, floats};
use crate::vectors::source::Store;
use crate::{Error, Result};

const MAGIC: [u8; 4] = 793_712_314_i32.to_le_bytes();
const NEWEST_VERSION: u32 = 12;
const SUPERVISED: u32 = 3;

/// How a word's character n-grams map to rows of the model's input matrix.
#[derive(Debug, Serialize, Deserialize)]
pub struct Subwords {
    matrix_offset: u64,
    dims: usize,
    words: u32,
    buckets: u32,
    shortest: usize,
    longest: usize,
}

pub(super) fn is_model(head: &[u8]) -> bool {
    // The oldest models start straight with their settings.
    let plausible = |[dims, _, _, _, _, _, loss, model]: [u32; 8]| {
        (1..=MOST_DIMS as u32).contains(&dims)
            && (1..=3).contains(&loss)
            && (1..=3).contains(&model)
    };
    head.starts_with(&MAGIC) || integers(&mut &*head).is_ok_and(plausible)
}

fn bytes<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn integers<const N: usize>(reader: &mut impl Read) -> io::Result<[u32; N]> {
    let mut values = [0; N];
    for value in &mut values {
        *value = u32::from_le_bytes(bytes(reader)?);
    }
    Ok(values)
}

pub(super) fn index(store: &Store, progress: &Progress) -> Result<Index> {
    let is_versioned = store.bytes(0, 4)? == MAGIC;
    let mut reader = store.reader_at(0);
    let version = if is_versioned { integers::<2>(&mut reader)?[1] } else { 0 };
    if version > NEWEST_VERSION {
        return Err(Error::new(format!(
            "this fastText model has the unknown version {version}. Open its .vec file instead."
        )));
    }
    let [dims, _, _, _, _, _, _, model, buckets, shortest, longest, ..] =
        integers::<14>(&mut reader)?;
    let dims = check_dims(dims.into())?;
    let [entries, words, ..] = integers::<5>(&mut reader)?;
    let is_pruned = is_versioned && i64::from_le_bytes(bytes(&mut reader)?) >= 0;

    progress.begin("Indexing", entries.into());
    let mut offset: u64 = if is_versioned { 92 } else { 76 };
    let (mut rows, mut word) = (Rows::default(), Vec::new());
    for entry in 0..entries {
        if !read_word(&mut reader, 0, &mut word)? {
            return Err(cut_off());
        }
        // A classifier's labels follow the words, and have no vectors.
        if entry < words {
            rows.push(&word, Span::binary(offset, word.len()))?;
        }
        let count_and_kind: [u8; 9] = bytes(&mut reader)?;
        offset += (word.len() + 1 + count_and_kind.len()) as u64;
        progress.advance(1)?;
    }
    if is_pruned || is_versioned && bytes::<1>(&mut reader)? != [0] {
        return Err(Error::new(
            "this fastText model is quantised (.ftz), so its vectors are approximate. Open the full .bin or .vec file.",
        ));
    }
    let [height, width] = [bytes(&mut reader)?, bytes(&mut reader)?].map(u64::from_le_bytes);
    if words > entries
        || height != u64::from(words) + u64::from(buckets)
        || width != dims as u64
        || longest > 100
    {
        return Err(Error::new(
            "this fastText model is damaged: its settings do not fit its matrix. Fetch it again.",
        ));
    }
    let matrix_offset = offset + 16 + u64::from(is_versioned);
    if matrix_offset + 4 * height * width > store.len() {
        return Err(cut_off());
    }
    // Classifiers before version 12 record n-gram lengths that they did not use.
    let has_ngrams = buckets > 0 && (model != SUPERVISED || version >= 12);
    let longest = if has_ngrams { longest as usize } else { 0 };
    let subwords =
        Subwords { matrix_offset, dims, words, buckets, shortest: shortest as usize, longest };
    rows.into_index("fastText model", dims, Encoding::FastText(subwords))
}

impl Subwords {
    /// The mean of the word's own row, if it has one, and its n-grams' rows. Zeros if there are none.
    pub fn vector(
        &self,
        store: &Store,
        word: &[u8],
        own_row: Option<usize>,
    ) -> io::Result<Vec<f32>> {
        let mut rows: Vec<u64> = own_row.iter().map(|&row| row as u64).collect();
        if word != b"</s>" {
            rows.extend(self.ngram_rows(word));
        }
        let mut sum = vec![0.0; self.dims];
        for row in &rows {
            let bytes =
                store.bytes(self.matrix_offset + row * 4 * self.dims as u64, 4 * self.dims)?;
            sum.iter_mut().zip(floats(&bytes)).for_each(|(sum, value)| *sum += value);
        }
        sum.iter_mut().for_each(|sum| *sum /= rows.len().max(1) as f32);
        Ok(sum)
    }

    fn ngram_rows(&self, word: &[u8]) -> Vec<u64> {
        let marked = [b"<", word, b">"].concat();
        let starts_character = |&at: &usize| marked.get(at).is_none_or(|byte| byte & 0xC0 != 0x80);
        let edges: Vec<usize> = (0..=marked.len()).filter(starts_character).collect();
        let mut rows = Vec::new();
        for length in self.shortest.max(1)..=self.longest {
            for window in edges.windows(length + 1) {
                let (start, end) = (window[0], window[length]);
                let is_lone_bracket = length == 1 && (start == 0 || end == marked.len());
                if !is_lone_bracket {
                    rows.push(
                        u64::from(self.words) + u64::from(hash(&marked[start..end]) % self.buckets),
                    );
                }
            }
        }
        rows
    }
}

/// FNV-1a, but with each byte sign-extended, as fastText has it.
fn hash(ngram: &[u8]) -> u32 {
    ngram.iter().fold(2_166_136_261, |hash, &byte| {
        (hash ^ i32::from(byte.cast_signed()).cast_unsigned()).wrapping_mul(16_777_619)
    })
}
