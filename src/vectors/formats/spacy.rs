//! A spaCy model folder: a NumPy matrix, a map from the hashes of words to its rows, and the words.

use std::collections::HashMap;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::{Deserializer, MapAccess, Visitor};

use super::cut_off;
use crate::jobs::Progress;
use crate::vectors::index::{Encoding, Index, Rows, Span, check_dims};
use crate::vectors::source::Store;
use crate::{Error, Result, files};

const MOST_TABLE_BYTES: u64 = 1_000_000_000;

/// The matrix, the map and the words, wherever in a model's package `folder` points.
pub fn files_in(folder: &Path) -> Result<[PathBuf; 3]> {
    let inner = folder.read_dir()?.flatten().map(|entry| entry.path().join("vocab"));
    let vocab = [folder.join("vocab"), folder.into()]
        .into_iter()
        .chain(inner)
        .find(|vocab| vocab.join("key2row").is_file());
    let vocab = vocab.ok_or_else(|| {
        Error::new(
            "this folder is not a spaCy model: it has no vocab/key2row. Choose a file in it.",
        )
    })?;
    if std::fs::read_to_string(vocab.join("vectors.cfg"))
        .is_ok_and(|settings| settings.contains("floret"))
    {
        return Err(Error::new(
            "this spaCy model has floret vectors, which come with no list of words. Use a model with ordinary vectors.",
        ));
    }
    Ok(["vectors", "key2row", "strings.json"].map(|name| vocab.join(name)))
}

pub fn index(store: &Store, key2row: &Path, strings: &Path, progress: &Progress) -> Result<Index> {
    progress.begin("Indexing", 0);
    let (start, height, dims) = matrix_shape(store)?;
    let table = |path: &Path| files::read_at_most(path, MOST_TABLE_BYTES, "a spaCy table");
    let strings: Vec<String> =
        serde_json::from_slice(&table(strings)?).map_err(|_| damaged("strings.json"))?;
    let keys = rmp_serde::Deserializer::from_read_ref(&table(key2row)?)
        .deserialize_map(InOrder)
        .map_err(|_| damaged("key2row"))?;
    progress.check()?;
    let words: HashMap<u64, &str> = strings
        .iter()
        .map(|word| (murmur2::murmur64a(word.as_bytes(), 1), word.as_str()))
        .collect();

    // Keys are stored commonest first. Several may share a row; the first names it, in lower case
    // if that spelling shares it too.
    let mut places: HashMap<u64, usize> = HashMap::new();
    let mut named: Vec<(&str, u64)> = Vec::new();
    let mut aliases: Vec<(&str, usize)> = Vec::new();
    for (key, row) in keys {
        let Some(mut word) = words.get(&key).copied().filter(|word| !word.trim().is_empty()) else {
            continue;
        };
        if row >= height {
            return Err(damaged("key2row"));
        }
        let place = *places.entry(row).or_insert(named.len());
        match named.get_mut(place) {
            None => named.push((word, row)),
            Some((name, _)) => {
                if name.to_lowercase() == word {
                    std::mem::swap(name, &mut word);
                }
                aliases.push((word, place));
            }
        }
    }
    let mut rows = Rows::default();
    for (word, row) in named {
        rows.push(word.as_bytes(), Span::binary(start + row * 4 * dims as u64, 4 * dims))?;
    }
    for (word, place) in aliases {
        rows.push_alias(word, place as u32);
    }
    rows.into_index("spaCy model", dims, Encoding::Float32)
}

/// Where the numbers start, and the matrix's height and width.
fn matrix_shape(store: &Store) -> Result<(u64, u64, usize)> {
    let &[0x93, b'N', b'U', b'M', b'P', b'Y', 1, _, low, high] = store.bytes(0, 10)?.as_slice()
    else {
        return Err(damaged("vectors"));
    };
    let header = store.bytes(10, u16::from_le_bytes([low, high]).into())?;
    let description = String::from_utf8_lossy(&header).replace(' ', "");
    let shape = description.split_once("'shape':(").and_then(|(_, rest)| {
        let (height, width) = rest.split_once(')')?.0.split_once(',')?;
        Some((height.parse::<u64>().ok()?, width.parse::<u64>().ok()?))
    });
    let (height, width) = shape.ok_or_else(|| damaged("vectors"))?;
    if height == 0 || width == 0 {
        return Err(Error::new(
            "this spaCy model has no word vectors. Use one whose name ends in _md or _lg.",
        ));
    }
    if !description.contains("'<f4'") || !description.contains("'fortran_order':False") {
        return Err(Error::new(
            "this spaCy model's vectors are not stored as rows of 32-bit floats.",
        ));
    }
    let (start, dims) = (10 + header.len() as u64, check_dims(width)?);
    if height.saturating_mul(4 * width) > store.len() - start {
        return Err(cut_off());
    }
    Ok((start, height, dims))
}

fn damaged(part: &str) -> Error {
    Error::new(format!("the spaCy model's file vocab/{part} is damaged. Fetch the model again."))
}

/// Reads a map as its pairs, in the order stored.
struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Vec<(u64, u64)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map from keys to rows")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
