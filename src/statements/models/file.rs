//! A model on disk: a magic, a format version, a checksum, and the model in MessagePack.

use std::fs::File;
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::Model;
use crate::{Error, InFile, Result, files};

const MAGIC: &[u8; 8] = b"SLANTMDL";
/// Raise this when a saved type changes, or the way in which a text is read or hashed.
const VERSION: u32 = 1;
const LIMIT_BYTES: u64 = 2_000_000_000;

/// Whether the file is meant as a model. It may still turn out to be damaged or too new.
pub fn is_model(path: &Path) -> bool {
    files::head(path, MAGIC.len() as u64) == MAGIC
}

impl Model {
    pub fn save(&self, path: &Path) -> Result<()> {
        files::save(path, &self.to_bytes()?)
    }

    pub fn load(path: &Path) -> Result<Self> {
        if !is_model(path) {
            // A file that cannot be opened has a cause of its own.
            File::open(path).in_file(path)?;
            let cause = "this is not a Slantscope model. Choose a file that training saved.";
            return Err(Error::new(cause).in_file(path));
        }
        Self::from_bytes(&files::read_at_most(path, LIMIT_BYTES, "a model")?).in_file(path)
    }

    pub(super) fn to_bytes(&self) -> Result<Vec<u8>> {
        let body = rmp_serde::to_vec_named(self).map_err(|error| Error::new(error.to_string()))?;
        Ok([MAGIC.as_slice(), &VERSION.to_le_bytes(), &xxh3_64(&body).to_le_bytes(), &body]
            .concat())
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = || Error::new("this model is damaged or incomplete. Copy or train it again.");
        let (version, rest) =
            bytes.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or_else(damaged)?;
        let version = u32::from_le_bytes(*version);
        if version > VERSION {
            return Err(Error::new(
                "this model was saved by a newer Slantscope. Update the program to open it.",
            ));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or_else(damaged)?;
        if version != VERSION || u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(damaged());
        }
        // Serde reserves little memory for a list until its items have come.
        files::unpacked(body).filter(Self::is_sound).ok_or_else(damaged)
    }

    /// Whether the parts fit together, so that scoring cannot fail on them.
    fn is_sound(&self) -> bool {
        self.lexicon.is_sound()
            && self.classifier.has_shape(self.version.method(None), self.lexicon.dims())
    }
}
