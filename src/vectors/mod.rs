//! Word vectors. Opening a file only indexes it; a row's numbers are read when it is asked for.
//!
//! ```text
//! source -> (archive) -> formats -> index -> lookup
//!                                       \--> sketch -> search
//! ```

mod archive;
pub mod cache;
pub mod debias;
mod described;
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
mod write;

use std::sync::{Arc, Mutex, OnceLock};

use ndarray::Array1;

pub use index::Defect;
pub use lookup::{Absence, Found, Usage, Vector};
pub use open::{check_start, is_model_folder, looks_like_vectors};
pub use search::Match;
pub use source::Source;
pub(crate) use vocabulary::Words;

use self::index::Index;
use self::sketch::Sketch;
use self::source::{Stamp, Store};
use crate::{Problem, Result};

/// An open set of vectors.
pub struct Vectors {
    name: String,
    long_name: String,
    index: Index,
    store: Store,
    /// The source as it was when it was indexed; none for the built-in vectors.
    stamp: Option<Stamp>,
    cache_entry: cache::Entry,
    /// Applied to each row as it is read.
    projection: Option<debias::Projection>,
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

    pub fn long_name(&self) -> &str {
        &self.long_name
    }

    /// Its name, or its long name if another of `sets` has the same.
    pub fn name_among<'a>(&self, sets: impl IntoIterator<Item = &'a Arc<Self>>) -> &str {
        match sets.into_iter().any(|other| other.name == self.name && **other != *self) {
            true => &self.long_name,
            false => &self.name,
        }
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

    /// How often the word occurred in the corpus, which only a fastText model records.
    pub fn count(&self, row: usize) -> Option<u64> {
        let span = self.index.spans[row];
        let after_word = span.offset + u64::from(span.len) + 1;
        let is_model = matches!(self.index.encoding, index::Encoding::FastText(_));
        let bytes = is_model.then(|| self.store.bytes(after_word, 8))?.ok()?;
        Some(u64::from_le_bytes(bytes.try_into().ok()?)).filter(|&count| count > 0)
    }

    /// Whether the row can stand for the words of its rank. A subset's listed words are no fair sample.
    pub fn is_fair(&self, row: usize) -> bool {
        !self.is_repeat(row) && self.subset().is_none_or(|subset| !subset.listed_only[row])
    }

    /// The other fair rows, from the nearest in rank outward.
    pub fn peers(&self, row: usize) -> impl Iterator<Item = usize> {
        let mut commoner = (0..row).rev().peekable();
        let mut rarer = (row + 1..self.rows()).peekable();
        let gap = move |other: usize| self.rank(other).abs_diff(self.rank(row));
        let outward = std::iter::from_fn(move || {
            let next_rarer = rarer.peek().map_or(usize::MAX, |&other| gap(other));
            commoner.next_if(|&other| gap(other) <= next_rarer).or_else(|| rarer.next())
        });
        outward.filter(|&other| self.is_fair(other))
    }

    /// How the set was debiased, if it was.
    pub fn projection(&self) -> Option<&debias::Projection> {
        self.projection.as_ref()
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

    /// A row as the file has it, or as debiasing leaves it.
    pub fn values(&self, row: usize) -> Result<Result<Vec<f32>, Defect>> {
        let values = self.index.read_row(&self.store, row).map_err(|error| self.explain(error))?;
        Ok(values.and_then(|values| self.debiased(Some(row), values)))
    }

    fn debiased(&self, row: Option<usize>, values: Vec<f32>) -> Result<Vec<f32>, Defect> {
        match &self.projection {
            Some(projection) => Defect::screen(projection.apply(row, &values)),
            None => Ok(values),
        }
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
    unit_and_length(values).0
}

fn unit_and_length(values: &[f32]) -> (Array1<f64>, f64) {
    let vector: Array1<f64> = values.iter().copied().map(f64::from).collect();
    let length = vector.dot(&vector).sqrt();
    (vector / length, length)
}

/// Scaled to length one, unless it is all but zero.
pub fn direction(vector: Array1<f64>) -> Option<Vector> {
    let length = vector.dot(&vector).sqrt();
    (length > 1e-9).then(|| vector / length)
}
