//! Sequences of unequal length, laid out step by step with no padding.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

/// Keeps each pass through the network short, so that a cancel is soon heard.
const MOST_TOKENS: usize = 800;

/// Each token has a row: first the first tokens of all sequences, then the second, and so on. Longer
/// sequences come first within a step, so a sequence keeps its place from step to step.
pub struct Batch {
    /// The rows of each step.
    pub steps: Vec<Range<usize>>,
    /// The rows of each sequence, in the order given.
    pub sequences: Vec<Vec<usize>>,
    /// The distinct words, as rows of the embedding table.
    pub words: Vec<usize>,
    /// For each row, its place in `words`.
    pub word_of_row: Vec<usize>,
}

impl Batch {
    pub fn new(sequences: &[&[usize]]) -> Self {
        let mut order: Vec<usize> = (0..sequences.len()).collect();
        order.sort_by_key(|&index| Reverse(sequences[index].len()));
        let mut rows = vec![Vec::new(); sequences.len()];
        let (mut steps, mut words, mut word_of_row) = (Vec::new(), Vec::new(), Vec::new());
        let mut places = HashMap::new();
        for step in 0..order.first().map_or(0, |&longest| sequences[longest].len()) {
            let start = word_of_row.len();
            for &index in order.iter().take_while(|&&index| step < sequences[index].len()) {
                let word = sequences[index][step];
                rows[index].push(word_of_row.len());
                word_of_row.push(*places.entry(word).or_insert_with(|| {
                    words.push(word);
                    words.len() - 1
                }));
            }
            steps.push(start..word_of_row.len());
        }
        Self { steps, sequences: rows, words, word_of_row }
    }

    pub fn rows(&self) -> usize {
        self.word_of_row.len()
    }
}

/// Divides `sequences` into runs that are short enough for one batch each.
pub fn runs(sequences: &[&[usize]]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut tokens = 0;
    for (index, sequence) in sequences.iter().enumerate() {
        tokens += sequence.len();
        match runs.last_mut() {
            Some(run) if tokens <= MOST_TOKENS => run.end += 1,
            _ => {
                runs.push(index..index + 1);
                tokens = sequence.len();
            }
        }
    }
    runs
}
