//! Word vectors. Opening a file only indexes it; a row's numbers are read when it is asked for.
//!
//! ```text
//! source -> (archive) -> formats -> index -> lookup
//!                                       \--> sketch -> search
//! ```

mod archive;
pub mod cache;
pub mod formats;
mod index;
mod lookup;
mod open;
pub mod report;
mod search;
mod sketch;
mod source;
pub mod subset;
mod vocabulary;

use std::sync::{Mutex, OnceLock};

use ndarray::Array1;

pub use index::Defect;
pub use lookup::{Absence, Found, Usage, Vector};
pub use open::{check_start, is_model_folder, looks_like_vectors};
pub use search::Match;
pub use source::Source;

use self::index::Index;
use self::sketch::Sketch;
use self::source::{Stamp, Store};
use crate::{Problem, Result};

/// An open set of vectors.
pub struct Vectors {
    name: String,
    index: Index,
    store: Store,
    /// The source as it was when it was indexed; none for the built-in vectors.
    stamp: Option<Stamp>,
    cache_entry: cache::Entry,
    sketch: OnceLock<Sketch>,
    /// Held while the sketch is made, so that it is made once.
    sketching: Mutex<()>,
}

/// Two sets are equal only if they are the same opening of a file.
impl PartialEq for Vectors {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Vectors {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn dims(&self) -> usize {
        self.index.dims
    }

    /// The number of rows, repeated and unusable ones included.
    pub fn rows(&self) -> usize {
        self.index.spans.len()
    }

    pub fn word(&self, row: usize) -> &str {
        self.index.vocabulary.word(row)
    }

    /// Whether the row's word came before, so that the row is never used.
    pub fn is_repeat(&self, row: usize) -> bool {
        self.index.vocabulary.is_repeat(row)
    }

    pub fn format(&self) -> &str {
        &self.index.format
    }

    pub fn subset(&self) -> Option<&subset::Provenance> {
        self.index.subset.as_ref()
    }

    /// The row's place, from 1, in the full file.
    pub fn rank(&self, row: usize) -> usize {
        self.subset().map_or(row + 1, |subset| subset.ranks[row] as usize)
    }

    /// The number of rows in the full file.
    pub fn full_rows(&self) -> usize {
        self.subset().map_or(self.rows(), |subset| subset.full_rows)
    }

    /// The number of rows whose rank is at most `rank`.
    pub fn rows_up_to(&self, rank: usize) -> usize {
        match self.subset() {
            Some(subset) => subset.ranks.partition_point(|&other| other as usize <= rank),
            None => rank.min(self.rows()),
        }
    }

    /// Whether a rank says how common a word is.
    pub fn is_by_frequency(&self) -> bool {
        self.index.is_by_frequency
    }

    /// The rank, where it says how common the word is.
    pub fn frequency_rank(&self, row: usize) -> Option<usize> {
        self.is_by_frequency().then(|| self.rank(row))
    }

    /// What indexing the file turned up.
    pub fn problems(&self) -> Vec<Problem> {
        let named = |problem: &Problem| Problem { source: self.name.clone(), ..problem.clone() };
        self.index.problems.iter().map(named).collect()
    }

    /// The commonest words that start with `prefix`, in any letter case.
    pub fn complete(&self, prefix: &str, most: usize) -> Vec<String> {
        self.index.vocabulary.starting_with(prefix).take(most).map(str::to_owned).collect()
    }

    /// A row as the file has it.
    pub fn values(&self, row: usize) -> Result<Result<Vec<f32>, Defect>> {
        self.index.read_row(&self.store, row).map_err(|error| self.explain(error))
    }

    /// A row scaled to length one.
    pub fn unit(&self, row: usize) -> Result<Result<Array1<f64>, Defect>> {
        Ok(self.values(row)?.map(|values| unit(&values)))
    }

    /// Fails if the file is no longer the one that was indexed. Call it after reading rows.
    pub fn check_unchanged(&self) -> Result<()> {
        self.stamp.as_ref().map_or(Ok(()), Stamp::check)
    }

    fn explain(&self, error: std::io::Error) -> crate::Error {
        self.check_unchanged()
            .err()
            .unwrap_or_else(|| crate::Error::from(error).in_file(self.name.as_ref()))
    }
}

fn unit(values: &[f32]) -> Array1<f64> {
    let vector: Array1<f64> = values.iter().copied().map(f64::from).collect();
    let length = vector.dot(&vector).sqrt();
    vector / length
}
