//! How a model knows its vectors again, whatever their file is called.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::report::wording::counted;
use crate::vectors::Vectors;
use crate::{Error, Result};

/// This many first rows are hashed, and as many spread over the file. Reading every row of a large
/// file would take seconds, and the check runs at each keystroke.
const SAMPLE: usize = 128;
/// Those that a debiased copy is likeliest to change.
const PROBES: [&str; 8] = ["she", "he", "her", "his", "woman", "man", "women", "men"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    /// Only for messages.
    pub name: String,
    pub dims: usize,
    rows: usize,
    hash: u64,
}

impl Fingerprint {
    pub fn of(vectors: &Vectors) -> Result<Self> {
        let rows = vectors.rows();
        let sample = (0..rows.min(SAMPLE))
            .chain((SAMPLE..rows).step_by(rows.div_ceil(SAMPLE).max(1)))
            .chain(PROBES.iter().filter_map(|word| vectors.row(word)));
        let mut hasher = Xxh3::new();
        for row in sample {
            hasher.update(vectors.word(row).as_bytes());
            let values = vectors.values(row)?.unwrap_or_default();
            hasher
                .update(&values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<u8>>());
        }
        vectors.check_unchanged()?;
        Ok(Self { name: vectors.name().into(), dims: vectors.dims(), rows, hash: hasher.digest() })
    }

    pub fn matches(&self, other: &Self) -> bool {
        (self.dims, self.rows, self.hash) == (other.dims, other.rows, other.hash)
    }

    pub fn check(&self, vectors: &Vectors) -> Result<()> {
        let other = Self::of(vectors)?;
        if self.matches(&other) {
            return Ok(());
        }
        Err(Error::new(format!(
            "This model was trained on the vectors {}, and works with no others. The content of {} \
             differs. Open the model's own vectors, or train it again on these.",
            self.describe(),
            other.describe()
        )))
    }

    fn describe(&self) -> String {
        let (words, dims) = (counted(self.rows, "word"), counted(self.dims, "dimension"));
        format!("“{}” ({words}, {dims})", self.name)
    }
}
