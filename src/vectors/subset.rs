//! Slantscope's own file of vectors: some rows of a larger file, each with its rank in
//! that file. `docs/formats.md` gives the layout.

use std::collections::BTreeMap;
use std::io::Write;

use half::f16;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::formats::cut_off;
use super::index::{Encoding, Index, Rows, Span, check_dims};
use super::source::Store;
use super::{Found, Vectors};
use crate::jobs::Progress;
use crate::{Error, Result, files};

pub const MAGIC: &[u8] = b"SLANTVEC";
/// The magic, the version and the length of the description.
const PREAMBLE_BYTES: usize = 16;

/// Its number is the file's version.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Precision {
    Half = 1,
    Full = 2,
}

/// How a subset relates to its full file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Provenance {
    pub full_name: String,
    pub full_rows: usize,
    pub is_by_frequency: bool,
    /// The source and terms of the vectors.
    pub notice: String,
    /// Ascending, one for each row.
    pub ranks: Vec<u32>,
    /// For each row: it is there only because a list named it, so it is no random draw from its ranks.
    pub listed_only: Vec<bool>,
}

#[derive(Serialize, Deserialize)]
struct Description {
    dims: u64,
    words: Vec<String>,
    /// Further words, each with the row that it shares.
    aliases: BTreeMap<String, u32>,
    provenance: Provenance,
}

#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// How many of the first rows to take.
    pub commonest: usize,
    pub words: Vec<String>,
    /// How many of the remaining rows to draw at random.
    pub sample: usize,
    pub seed: u64,
    pub notice: String,
}

/// What went into a subset.
#[derive(Debug)]
pub struct Written {
    pub words: usize,
    /// The selection's words that the vectors lack.
    pub missing: Vec<String>,
}

/// In half precision, which moves a cosine in its fourth decimal.
pub fn write(
    vectors: &Vectors,
    selection: &Selection,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<Written> {
    write_in(Precision::Half, vectors, selection, out, progress)
}

/// So that a study gives the same numbers as on `vectors`. Words built from n-grams get the last rank.
pub fn write_exact(
    vectors: &Vectors,
    selection: &Selection,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<Written> {
    write_in(Precision::Full, vectors, selection, out, progress)
}

fn write_in(
    precision: Precision,
    vectors: &Vectors,
    selection: &Selection,
    out: &mut dyn Write,
    progress: &Progress,
) -> Result<Written> {
    let commonest = selection.commonest.min(vectors.rows());
    let rarer = vectors.rows() - commonest;
    let drawn = rand::seq::index::sample(
        &mut ChaCha8Rng::seed_from_u64(selection.seed),
        rarer,
        selection.sample.min(rarer),
    );
    let was_listed_only =
        |row: usize| vectors.subset().is_some_and(|subset| subset.listed_only[row]);
    let unlisted = (0..commonest).chain(drawn.iter().map(|index| commonest + index));
    let mut listed_only: BTreeMap<usize, bool> =
        unlisted.map(|row| (row, was_listed_only(row))).collect();
    let mut missing = Vec::new();
    let mut aliases: BTreeMap<usize, Vec<String>> = BTreeMap::new();
    let mut built: BTreeMap<&str, Vec<f32>> = BTreeMap::new();
    for word in &selection.words {
        let (row, spelling) = match vectors.look_up(word)? {
            Ok(Found { row: Some(row), spelling, .. }) => (row, spelling),
            Ok(found) if precision == Precision::Full => {
                built.insert(
                    word,
                    found.unit.iter().map(|&value| (value * found.length) as f32).collect(),
                );
                continue;
            }
            _ => {
                missing.push(word.clone());
                continue;
            }
        };
        listed_only.entry(row).or_insert(true);
        if *spelling != *vectors.word(row) {
            aliases.entry(row).or_default().push(spelling.to_string());
        }
    }
    missing.sort();
    missing.dedup();

    let mut description = Description {
        dims: vectors.dims() as u64,
        words: Vec::new(),
        aliases: BTreeMap::new(),
        provenance: Provenance {
            full_name: vectors.subset().map_or(vectors.name(), |subset| &subset.full_name).into(),
            full_rows: vectors.full_rows(),
            is_by_frequency: vectors.is_by_frequency(),
            notice: match vectors.subset() {
                Some(subset) if selection.notice.is_empty() => subset.notice.clone(),
                _ => selection.notice.clone(),
            },
            ranks: Vec::new(),
            listed_only: Vec::new(),
        },
    };
    progress.begin("Copying rows", listed_only.len() as u64);
    let mut matrix = Vec::new();
    for (row, listed_only) in listed_only {
        progress.advance(1)?;
        if let Ok(values) = vectors.values(row)?
            && !vectors.is_repeat(row)
        {
            match precision {
                Precision::Half => matrix.extend(halved(&values).flat_map(f16::to_le_bytes)),
                Precision::Full => matrix.extend(values.into_iter().flat_map(f32::to_le_bytes)),
            }
            let place = description.words.len() as u32;
            description
                .aliases
                .extend(aliases.remove(&row).into_iter().flatten().map(|alias| (alias, place)));
            description.words.push(vectors.word(row).into());
            description.provenance.ranks.push(vectors.rank(row) as u32);
            description.provenance.listed_only.push(listed_only);
        }
    }
    for (word, values) in built {
        matrix.extend(values.into_iter().flat_map(f32::to_le_bytes));
        description.words.push(word.into());
        description.provenance.ranks.push(vectors.full_rows() as u32);
        description.provenance.listed_only.push(true);
    }
    vectors.check_unchanged()?;
    if description.words.is_empty() {
        return Err(Error::new("the subset would be empty. Choose some words for it."));
    }
    let encoded =
        rmp_serde::to_vec_named(&description).map_err(|error| Error::new(error.to_string()))?;
    for part in [
        MAGIC,
        &(precision as u32).to_le_bytes(),
        &(encoded.len() as u32).to_le_bytes(),
        &encoded,
        &matrix,
    ] {
        out.write_all(part)?;
    }
    Ok(Written { words: description.words.len(), missing })
}

/// A row outside the range that half precision holds well is rescaled, which leaves its cosines as they are.
fn halved(values: &[f32]) -> impl Iterator<Item = f16> {
    let largest = values.iter().fold(0.0, |largest: f32, value| largest.max(value.abs()));
    let scale = if (0.01..60_000.0).contains(&largest) { 1.0 } else { largest };
    values.iter().map(move |value| f16::from_f32(value / scale))
}

pub fn is_subset(path: &std::path::Path) -> bool {
    let start =
        std::fs::File::open(path).and_then(Store::of).and_then(|store| store.bytes(0, MAGIC.len()));
    start.is_ok_and(|start| start == MAGIC)
}

pub(super) fn index(store: &Store) -> Result<Index> {
    let preamble = store.bytes(0, PREAMBLE_BYTES)?;
    let [version, len] = [2, 3].map(|field| u32::from_le_bytes(preamble.as_chunks().0[field]));
    let (encoding, value_bytes) = match version {
        1 => (Encoding::Float16, 2),
        2 => (Encoding::Float32, 4),
        _ => {
            return Err(Error::new(
                "this subset was written by a newer Slantscope. Update the program to open it.",
            ));
        }
    };
    let start = PREAMBLE_BYTES as u64 + u64::from(len);
    if start > store.len() {
        return Err(cut_off());
    }
    let damaged = || Error::new("this subset is damaged. Make it again from the full file.");
    let Description { dims, words, aliases, provenance } =
        files::unpacked(&store.bytes(PREAMBLE_BYTES as u64, len as usize)?).ok_or_else(damaged)?;
    let dims = check_dims(dims)?;
    let ranks_are_sound = provenance.ranks.is_sorted()
        && provenance
            .ranks
            .iter()
            .all(|&rank| (1..=provenance.full_rows).contains(&(rank as usize)));
    if provenance.ranks.len() != words.len()
        || provenance.listed_only.len() != words.len()
        || !ranks_are_sound
        || aliases.values().any(|&row| row as usize >= words.len())
    {
        return Err(damaged());
    }
    let row_bytes = value_bytes * dims;
    if start + (row_bytes * words.len()) as u64 > store.len() {
        return Err(cut_off());
    }
    let mut rows = Rows::default();
    for (row, word) in words.iter().enumerate() {
        rows.push(word.as_bytes(), Span::binary(start + (row_bytes * row) as u64, row_bytes))?;
    }
    aliases.iter().for_each(|(word, &row)| rows.push_alias(word, row));
    let index = rows.into_index("Slantscope subset", dims, encoding)?;
    Ok(Index { is_by_frequency: provenance.is_by_frequency, subset: Some(provenance), ..index })
}
