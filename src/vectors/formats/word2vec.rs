//! word2vec binary: a header line, then each word, a space and its little-endian floats.

use std::io::BufRead;

use super::{Header, cut_off, read_word};
use crate::Result;
use crate::jobs::Progress;
use crate::vectors::index::{Encoding, Index, Rows, Span};
use crate::vectors::source::Store;

pub(super) fn index(store: &Store, header: Header, progress: &Progress) -> Result<Index> {
    let row_bytes = 4 * header.dims;
    let mut offset = header.len as u64;
    let (mut reader, mut rows, mut word) = (store.reader_at(offset), Rows::default(), Vec::new());
    while read_word(&mut reader, b' ', &mut word)? {
        offset += word.len() as u64 + 1;
        // Some writers end each vector with a line feed, and some do not.
        rows.push(word.trim_ascii_start(), Span::binary(offset, row_bytes))?;
        offset += row_bytes as u64;
        skip(&mut reader, row_bytes)?;
        progress.advance((word.len() + 1 + row_bytes) as u64)?;
    }
    rows.check_count(header.rows)?;
    rows.into_index("word2vec binary", header.dims, Encoding::Float32)
}

fn skip(reader: &mut impl BufRead, mut bytes: usize) -> Result<()> {
    while bytes > 0 {
        let step = reader.fill_buf()?.len().min(bytes);
        if step == 0 {
            return Err(cut_off());
        }
        reader.consume(step);
        bytes -= step;
    }
    Ok(())
}
