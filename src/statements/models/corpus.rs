//! Texts as sequences of rows in a table of embeddings.

use std::collections::HashMap;
use std::ops::Range;

use ndarray::{Array2, ArrayView1};

use super::text;
use crate::Result;
use crate::jobs::Progress;

/// A longer text is divided evenly, which bounds the time and memory of each pass through a model.
pub const PASSAGE_WORDS: usize = 128;

pub struct Corpus {
    /// One row for each distinct token.
    pub table: Array2<f32>,
    /// For each row of the table, its spelling.
    pub spellings: Vec<String>,
    /// In the order of the texts. Each has a known word, so a text may have none.
    pub passages: Vec<Passage>,
    /// How many words there are in all, and how many of them have no embedding.
    pub words: usize,
    pub unknown_words: usize,
}

pub struct Passage {
    /// Which text it is part of.
    pub text: usize,
    /// Rows of the table. A contraction may take two.
    pub tokens: Vec<usize>,
    /// For each token, which word of the text it comes from.
    pub words: Vec<usize>,
}

impl Corpus {
    /// `embed` is asked once for each spelling. Words without an embedding are skipped.
    pub fn new(
        texts: &[&str],
        dims: usize,
        mut embed: impl FnMut(&str) -> Result<Option<Vec<f32>>>,
        progress: &Progress,
    ) -> Result<Self> {
        let (mut table, mut spellings) = (Array2::zeros((0, dims)), Vec::new());
        let mut rows: HashMap<String, Option<usize>> = HashMap::new();
        let mut row_of = |spelling: &str| -> Result<Option<usize>> {
            if let Some(&row) = rows.get(spelling) {
                return Ok(row);
            }
            let row = embed(spelling)?.map(|values| {
                table.push_row(ArrayView1::from(&values)).expect("embeddings are of one length");
                spellings.push(spelling.to_owned());
                spellings.len() - 1
            });
            rows.insert(spelling.to_owned(), row);
            Ok(row)
        };
        let (mut passages, mut all_words, mut unknown_words) = (Vec::new(), 0, 0);
        for (index, text) in texts.iter().enumerate() {
            let words: Vec<(usize, Range<usize>)> = text::words(text).enumerate().collect();
            all_words += words.len();
            let pieces = words.len().div_ceil(PASSAGE_WORDS).max(1);
            for words in words.chunks(words.len().div_ceil(pieces).max(1)) {
                progress.check()?;
                let mut passage = Passage { text: index, tokens: Vec::new(), words: Vec::new() };
                for (word, bytes) in words {
                    let spelling = text::spelling(&text[bytes.clone()]);
                    if let Some(row) = row_of(&spelling)? {
                        passage.tokens.push(row);
                    } else {
                        for part in text::parts(&spelling).into_iter().flatten() {
                            passage.tokens.extend(row_of(part)?);
                        }
                    }
                    unknown_words += usize::from(passage.tokens.len() == passage.words.len());
                    passage.words.resize(passage.tokens.len(), *word);
                }
                if !passage.tokens.is_empty() {
                    passages.push(passage);
                }
            }
        }
        Ok(Self { table, spellings, passages, words: all_words, unknown_words })
    }
}

pub fn sequences(passages: &[Passage]) -> Vec<&[usize]> {
    passages.iter().map(|passage| passage.tokens.as_slice()).collect()
}
