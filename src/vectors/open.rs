//! From a source to an open set of vectors.

use std::fs::File;
use std::path::Path;

use super::archive::Packing;
use super::cache::{Cache, Entry};
use super::debias::Projection;
use super::formats::{self, Format, read_head, spacy};
use super::index::Index;
use super::source::{Stamp, Store};
use super::{Source, Vectors};
use crate::error::InFile;
use crate::jobs::Progress;
use crate::{Error, Result};

static BUILT_IN: &[u8] = include_bytes!("../../assets/glove-subset.slantvec");

impl Vectors {
    pub fn open(source: &Source, cache: &Cache, progress: &Progress) -> Result<Self> {
        let (index, store, stamp, cache_entry) = match source {
            Source::BuiltIn => {
                let store = Store::Embedded(BUILT_IN);
                (super::subset::index(&store)?, store, None, Entry::default())
            }
            Source::Debiased(recipe) => {
                // Debiasing always starts from the file's own rows.
                let base = Self::open(recipe.base.original(), cache, progress)?;
                let projection = Some(Projection::fit(recipe, &base, progress)?);
                return Ok(Self {
                    name: source.name(),
                    long_name: source.long_name(),
                    projection,
                    ..base
                });
            }
            Source::File { path, member } => {
                open_file(path, member.as_deref(), cache, progress).in_file(path)?
            }
        };
        Ok(Self {
            name: source.name(),
            long_name: source.long_name(),
            index,
            store,
            stamp,
            cache_entry,
            projection: None,
            sketch: <_>::default(),
            sketching: <_>::default(),
        })
    }
}

fn open_file(
    path: &Path,
    member: Option<&str>,
    cache: &Cache,
    progress: &Progress,
) -> Result<(Index, Store, Option<Stamp>, Entry)> {
    let paths = if path.is_dir() { spacy::files_in(path)?.to_vec() } else { vec![path.into()] };
    let stamp = Stamp::of(&paths)?;
    let entry = cache.entry(path, member, &stamp);
    let mut file = File::open(&paths[0])?;
    if let Some(packing) = Packing::of(&file, &read_head(&file)?, path, member)? {
        file = entry.file("unpacked", &|out| {
            packing.unpack(&file, out, progress).and_then(|()| stamp.check())
        })?;
    }
    let store = Store::of(file)?;
    if let Some(index) = entry.load("index").and_then(|bytes| rmp_serde::from_slice(&bytes).ok()) {
        stamp.check()?;
        return Ok((index, store, Some(stamp), entry));
    }
    let index = match paths.as_slice() {
        [_, key2row, strings] => spacy::index(&store, key2row, strings, progress),
        _ => Format::of(&read_head(store.reader_at(0))?)?.index(&store, progress),
    };
    stamp.check()?;
    let index = index?;
    check_some_row_is_usable(&index, &store, progress)?;
    entry.save("index", &|mut out| {
        rmp_serde::encode::write(&mut out, &index).map_err(|error| Error::new(error.to_string()))
    })?;
    Ok((index, store, Some(stamp), entry))
}

fn check_some_row_is_usable(index: &Index, store: &Store, progress: &Progress) -> Result<()> {
    for row in 0..index.spans.len() {
        if index.read_row(store, row)?.is_ok() {
            return Ok(());
        }
        progress.check()?;
    }
    Err(Error::new(
        "the file has no usable row: each is all zeros, holds nan or inf, or is damaged.",
    ))
}

/// Whether a file or folder is meant as vectors. It may still turn out to be damaged.
pub fn looks_like_vectors(path: &Path) -> Result<bool> {
    if path.is_dir() {
        return Ok(true);
    }
    Stamp::of(&[path.into()])?;
    let file = File::open(path).in_file(path)?;
    // A table may be packed too, or be Parquet.
    let unpacked = crate::table::Input::File(path.into()).open_at(0);
    let head = unpacked.and_then(|stream| read_head(stream.text)).in_file(path)?;
    let is_document = || {
        zip::ZipArchive::new(&file)
            .is_ok_and(|zip| zip.index_for_name("word/document.xml").is_some())
    };
    let is_office_file = crate::table::is_spreadsheet(File::open(path).in_file(path)?)
        || head.starts_with(b"PK") && is_document();
    Ok(!is_office_file && !head.starts_with(b"PAR1\x15") && formats::is_meant_as_vectors(&head))
}

/// Whether a folder is a spaCy model's, or holds one.
pub fn is_model_folder(folder: &Path) -> bool {
    let mut entries = walkdir::WalkDir::new(folder).max_depth(4).into_iter().flatten().take(50_000);
    entries.any(|entry| entry.file_name() == "key2row")
}

/// Fails, saying what the file is instead, unless it starts as vectors or an archive do.
pub fn check_start(file: &File) -> Result<()> {
    let head = read_head(file)?;
    if Packing::is_archive(&head) { Ok(()) } else { Format::of(&head).map(|_| ()) }
}
