//! What a format's reader finds out about a file: its words, and where each one's numbers are.

use std::io;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use super::formats::{fasttext::Subwords, text};
use super::source::Store;
use super::subset::Provenance;
use super::vocabulary::{Vocabulary, Words};
use crate::report::wording::{count, counted, some_of};
use crate::{Error, Problem, Result};

pub const MOST_DIMS: usize = 20_000;
const MOST_ROWS: usize = 50_000_000;
const MOST_WORD_TEXT_BYTES: usize = 2_000_000_000;

#[derive(Debug, Serialize, Deserialize)]
pub struct Index {
    pub format: String,
    pub dims: usize,
    pub encoding: Encoding,
    pub vocabulary: Vocabulary,
    #[serde(with = "plain_data")]
    pub spans: Vec<Span>,
    pub subset: Option<Provenance>,
    pub is_by_frequency: bool,
    pub problems: Vec<Problem>,
}

/// Where a row is in its file.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Span {
    pub offset: u64,
    pub len: u32,
    /// From 1; zero in a binary file.
    pub line: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Encoding {
    Text,
    Float32,
    Float16,
    /// A span holds the word, from which its rows are worked out.
    FastText(Subwords),
}

/// Why a row cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Defect {
    Zeros,
    NotFinite,
    Damaged,
}

impl Defect {
    pub const ALL: [Self; 3] = [Self::Zeros, Self::NotFinite, Self::Damaged];

    /// Completes “its row …”.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Zeros => "is all zeros",
            Self::NotFinite => "holds nan or inf",
            Self::Damaged => "is damaged: numbers are missing or unreadable",
        }
    }

    pub fn screen(values: Vec<f32>) -> Result<Vec<f32>, Self> {
        if !values.iter().fold(true, |finite, value| finite & value.is_finite()) {
            Err(Self::NotFinite)
        } else if values.iter().all(|&value| value == 0.0) {
            Err(Self::Zeros)
        } else {
            Ok(values)
        }
    }
}

impl Span {
    pub fn binary(offset: u64, len: usize) -> Self {
        Self { offset, len: len as u32, line: 0 }
    }

    pub fn line(self) -> Option<usize> {
        (self.line > 0).then_some(self.line as usize)
    }
}

impl Index {
    pub fn read_row(&self, store: &Store, row: usize) -> io::Result<Result<Vec<f32>, Defect>> {
        let span = self.spans[row];
        let bytes = store.bytes(span.offset, span.len as usize)?;
        let values = match &self.encoding {
            Encoding::Text => text::numbers(&bytes, self.dims).ok_or(Defect::Damaged),
            Encoding::Float32 => Ok(floats(&bytes).collect()),
            Encoding::Float16 => Ok(halves(&bytes)),
            Encoding::FastText(subwords) => Ok(subwords.vector(store, &bytes, Some(row))?),
        };
        Ok(values.and_then(Defect::screen))
    }
}

pub fn floats(bytes: &[u8]) -> impl Iterator<Item = f32> {
    bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value))
}

fn halves(bytes: &[u8]) -> Vec<f32> {
    use half::slice::HalfFloatSliceExt;
    let halves: Vec<half::f16> =
        bytes.as_chunks().0.iter().map(|&value| half::f16::from_le_bytes(value)).collect();
    halves.to_f32_vec()
}

/// The rows of a file, as its reader meets them.
#[derive(Default)]
pub struct Rows {
    words: Words,
    pub spans: Vec<Span>,
    /// The rows of the words that follow the rows' own.
    alias_rows: Vec<u32>,
    /// The rows whose word is not valid UTF-8.
    garbled: Vec<usize>,
    pub problems: Vec<Problem>,
}

impl Rows {
    pub fn push(&mut self, word: &[u8], span: Span) -> Result<()> {
        let word = String::from_utf8_lossy(word);
        if matches!(word, std::borrow::Cow::Owned(_)) {
            self.garbled.push(self.spans.len());
        }
        self.words.push(&word);
        self.spans.push(span);
        self.check_size()
    }

    /// A further word for `row`. Aliases come after all rows.
    pub fn push_alias(&mut self, word: &str, row: u32) {
        self.words.push(word);
        self.alias_rows.push(row);
    }

    pub fn append(&mut self, other: &Self) -> Result<()> {
        self.garbled.extend(other.garbled.iter().map(|row| self.spans.len() + row));
        self.words.append(&other.words);
        self.spans.extend(&other.spans);
        self.check_size()
    }

    fn check_size(&self) -> Result<()> {
        if self.spans.len() > MOST_ROWS || self.words.text_len() > MOST_WORD_TEXT_BYTES {
            return Err(Error::new(format!(
                "the file has more than {} words, which is the limit.",
                count(MOST_ROWS)
            )));
        }
        Ok(())
    }

    /// Records one problem for all of `rows`, if there are any.
    pub fn note(&mut self, rows: &[usize], cause: &str, action: &str) {
        self.problems.extend(problem_with(
            rows,
            |row| self.words.get(row),
            &self.spans,
            cause,
            action,
        ));
    }

    /// Compares the rows found with the number that the header promised.
    pub fn check_count(&mut self, promised: u64) -> Result<()> {
        let found = self.spans.len() as u64;
        let cause = format!(
            "the header promises {}, but the file has {}",
            counted(promised as usize, "word"),
            count(found as usize)
        );
        if promised.saturating_sub(found) > (promised / 1000).max(5) {
            return Err(Error::new(format!(
                "{cause}: the download looks incomplete. Fetch it again, or correct the first line if you cut the file on purpose."
            )));
        }
        if promised != found {
            self.problems.push(Problem::new("", cause, "Every row that is there was read"));
        }
        Ok(())
    }

    pub fn into_index(mut self, format: &str, dims: usize, encoding: Encoding) -> Result<Index> {
        let garbled = std::mem::take(&mut self.garbled);
        self.note(
            &garbled,
            "the word is not valid UTF-8",
            "Its broken characters read as \u{fffd}, so it cannot be looked up. If the file is in a Windows encoding, save it as UTF-8",
        );
        let vocabulary = Vocabulary::new(self.words, self.alias_rows)?;
        let repeats: Vec<usize> = vocabulary
            .repeats()
            .iter()
            .map(|&row| row as usize)
            .filter(|&row| row < self.spans.len())
            .collect();
        let word = |row: usize| vocabulary.word(row);
        self.problems.extend(problem_with(
            &repeats,
            word,
            &self.spans,
            "the word is a repeat of an earlier one",
            "The first is used",
        ));
        Ok(Index {
            format: format.into(),
            dims,
            encoding,
            is_by_frequency: is_by_frequency(&vocabulary),
            vocabulary,
            spans: self.spans,
            subset: None,
            problems: self.problems,
        })
    }
}

/// One problem that counts `rows`, names the first few and points to the first.
pub fn problem_with<'a>(
    rows: &[usize],
    word: impl Fn(usize) -> &'a str,
    spans: &[Span],
    cause: &str,
    action: &str,
) -> Option<Problem> {
    let words: Vec<&str> = rows.iter().map(|&row| word(row)).collect();
    let cause = format!("in {}, {cause} ({})", counted(rows.len(), "row"), some_of(&words));
    Some(Problem::new("", cause, action).at_line(spans[*rows.first()?].line()))
}

pub fn check_dims(dims: u64) -> Result<usize> {
    if dims == 0 || dims > MOST_DIMS as u64 {
        return Err(Error::new(format!(
            "the vectors have {dims} dimensions; 1 to {} are possible.",
            count(MOST_DIMS)
        )));
    }
    Ok(dims as usize)
}

/// In every language the commonest words are short (Zipf's law of abbreviation). So a file counts
/// as ordered by frequency if its first words are clearly shorter than the rest, and not sorted.
fn is_by_frequency(vocabulary: &Vocabulary) -> bool {
    const FIRST: usize = 200;
    let rows = vocabulary.rows();
    if rows < 5 * FIRST {
        return false;
    }
    let length = |row: usize| vocabulary.word(row).chars().count() as f64;
    let first: Vec<f64> = (0..FIRST).map(length).collect();
    let rest: Vec<f64> = (FIRST..rows).step_by(rows / 1000).map(length).collect();
    let ascending =
        (1..5 * FIRST).filter(|&row| vocabulary.word(row - 1) < vocabulary.word(row)).count();
    ascending < 4 * FIRST && crate::stats::mean(&first) < 0.8 * crate::stats::mean(&rest)
}

/// Stores an array of plain numbers as one run of bytes, which loads at the speed of a copy.
pub mod plain_data {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(
        values: &[T],
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}
