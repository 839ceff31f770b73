//! A whole set of vectors out, in word2vec's formats.

use std::io::Write;
use std::path::Path;

use rayon::prelude::*;

use super::Vectors;
use crate::jobs::Progress;
use crate::{Error, Result, files};

const BATCH_ROWS: usize = 4_096;

impl Vectors {
    /// As text if `path` ends in `.txt` or `.vec`, else binary. Returns the number of words written.
    pub fn save_as_word2vec(&self, path: &Path, progress: &Progress) -> Result<usize> {
        if self.stamp.as_ref().is_some_and(|stamp| stamp.covers(path)) {
            let cause = "the vectors are read from this file. Choose another name.";
            return Err(Error::new(cause).in_file(path));
        }
        let is_text = ["txt", "vec"].iter().any(|text| files::has_extension(path, text));
        // The header counts the rows, so the unusable ones must be known beforehand.
        let sketch = self.sketch(progress)?;
        let rows: Vec<usize> = (0..self.rows()).filter(|&row| sketch.row(row).step > 0.0).collect();
        let record = |&row: &usize| -> Result<Vec<u8>> {
            // Other readers end a word at its first space.
            let mut bytes = format!("{} ", self.word(row).replace([' ', '\n'], "_")).into_bytes();
            let values = self.values(row)?.unwrap_or_default();
            if is_text {
                bytes.extend(
                    values.iter().map(f32::to_string).collect::<Vec<_>>().join(" ").bytes(),
                );
            } else {
                bytes.extend(values.into_iter().flat_map(f32::to_le_bytes));
            }
            bytes.push(b'\n');
            Ok(bytes)
        };
        progress.begin("Writing the vectors", rows.len() as u64);
        files::write_atomically(path, |out: &mut dyn Write| {
            writeln!(out, "{} {}", rows.len(), self.dims())?;
            for batch in rows.chunks(BATCH_ROWS) {
                out.write_all(&batch.par_iter().map(record).collect::<Result<Vec<_>>>()?.concat())?;
                progress.advance(batch.len() as u64)?;
            }
            self.check_unchanged().map(|()| rows.len())
        })
    }
}
