//! A long input as parts that are read in parallel, and any of which can be read again.

use std::io::{self, Read};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::delimited::Dialect;
use super::input::{Input, Stream};
use crate::jobs::Progress;
use crate::report::wording::size;
use crate::{Error, InFile, Result, files};

const PART_BYTES: usize = 2_000_000;
const MOST_ROW_BYTES: usize = 100_000_000;
const MOST_WHOLE_BYTES: usize = 1_000_000_000;

/// Where an input may be cut.
#[derive(Clone, Copy, Debug)]
pub enum Seams {
    Rows(Dialect),
    Lines,
    Nowhere,
    /// So many parts, which their reader finds by number.
    Numbered(usize),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// In the unpacked text; or the part's number.
    pub offset: u64,
    length: usize,
    pub line: usize,
}

#[derive(Default)]
pub struct Part {
    pub place: Place,
    /// Used again for the next part, so it may be longer than this one.
    buffer: Vec<u8>,
}

impl Part {
    pub fn text(&self) -> Result<&str> {
        let bytes = &self.buffer[..self.place.length];
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match encoding_rs::UTF_8.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(std::borrow::Cow::Borrowed(text)) => Ok(text),
            _ => files::decode_from_line(bytes, self.place.line).map(|_| ""),
        }
    }

    /// Reads on after the `filled` bytes, up to `wanted`, and returns how many there are then.
    fn fill(&mut self, text: &mut dyn Read, mut filled: usize, wanted: usize) -> io::Result<usize> {
        while filled < wanted {
            if self.buffer.len() <= filled {
                self.buffer.resize(wanted.min(2 * filled + 65_536), 0);
            }
            let end = wanted.min(self.buffer.len());
            match text.read(&mut self.buffer[filled..end])? {
                0 => break,
                length => filled += length,
            }
        }
        Ok(filled)
    }
}

pub struct Parts {
    input: Input,
    seams: Seams,
    limit_bytes: u64,
    part_bytes: usize,
    stream: Stream,
    next: Place,
    /// What was read past the last part's end.
    carried: Vec<u8>,
}

impl Parts {
    /// `limit_bytes` holds for the unpacked text.
    pub fn of(input: &Input, seams: Seams, limit_bytes: u64) -> Result<Self> {
        let stream = input.open_at(0).in_file(input.path())?;
        let next = Place { line: 1, ..Place::default() };
        Ok(Self {
            input: input.clone(),
            seams,
            limit_bytes,
            part_bytes: PART_BYTES,
            stream,
            next,
            carried: Vec::new(),
        })
    }

    /// For a reader with much to join between parts, and no need to read one again.
    #[must_use]
    pub fn long(self) -> Self {
        Self { part_bytes: 6 * PART_BYTES, ..self }
    }

    /// Puts the next part into `part`, unless there is none. `progress` counts the input's bytes.
    pub fn next(&mut self, part: &mut Part, progress: &Progress) -> Result<bool> {
        part.place = self.next;
        if let Seams::Numbered(parts) = self.seams {
            self.next.offset += 1;
            let is_there = part.place.offset < parts as u64;
            progress.advance(if is_there { self.input.size() / parts as u64 } else { 0 })?;
            return Ok(is_there);
        }
        let mut filled = self.carried.len();
        part.buffer.resize(part.buffer.len().max(filled), 0);
        part.buffer[..filled].copy_from_slice(&self.carried);
        let end = loop {
            let wanted = filled + self.part_bytes.max(filled / 2);
            filled = part.fill(&mut self.stream.text, filled, wanted)?;
            progress.advance(self.stream.advanced())?;
            // Small tables are read without a handle.
            crate::jobs::check_own_job()?;
            let bytes = &part.buffer[..filled];
            let (end, most_bytes, what) = match self.seams {
                Seams::Rows(dialect) => (dialect.end_of_rows(bytes), MOST_ROW_BYTES, "a row"),
                Seams::Lines => {
                    (memchr::memrchr(b'\n', bytes).map(|at| at + 1), MOST_ROW_BYTES, "a line")
                }
                _ => (None, MOST_WHOLE_BYTES, "the file, which must be read whole,"),
            };
            if self.next.offset + filled as u64 > self.limit_bytes {
                return Err(too_large(self.limit_bytes));
            }
            match (filled < wanted).then_some(filled).or(end) {
                Some(end) => break end,
                None if filled > most_bytes => {
                    let limit = size(most_bytes as u64);
                    return Err(Error::new(format!("{what} is longer than {limit}, the limit.")));
                }
                None => {}
            }
        };
        part.place.length = end;
        part.buffer[end..filled].clone_into(&mut self.carried);
        self.next.offset += end as u64;
        self.next.line += memchr::memchr_iter(b'\n', &part.buffer[..end]).count();
        Ok(end > 0)
    }

    /// What `read` makes of each part, in order.
    pub fn map<T: Send>(
        self,
        progress: &Progress,
        read: impl Fn(&Part) -> Result<T> + Sync,
    ) -> Result<Vec<(Place, T)>> {
        let path = self.input.path().to_owned();
        // A thread that fails takes the parts away, so that the others stop too.
        let shared = Mutex::new(Some(self));
        let parts = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let work = || {
            let (mut part, mut values) = (Part::default(), Vec::new());
            while parts().as_mut().map_or(Ok(false), |parts| parts.next(&mut part, progress))? {
                values.push((part.place, read(&part)?));
            }
            Ok(values)
        };
        let values: Vec<Vec<(Place, T)>> = (0..rayon::current_num_threads())
            .into_par_iter()
            .map(|_| work().inspect_err(|_| *parts() = None))
            .collect::<Result<_>>()
            .in_file(&path)?;
        let mut values: Vec<(Place, T)> = values.into_iter().flatten().collect();
        values.sort_by_key(|(place, _)| place.offset);
        Ok(values)
    }

    /// Reads the part at `place` again. Places must come in order: packed text cannot go back.
    pub fn fetch(&mut self, place: Place, part: &mut Part, progress: &Progress) -> Result<()> {
        part.place = place;
        if matches!(self.seams, Seams::Numbered(_)) {
            return Ok(());
        }
        if self.stream.is_plain {
            (self.stream, self.next.offset) = (self.input.open_at(place.offset)?, place.offset);
        }
        while self.next.offset < place.offset {
            let step = (place.offset - self.next.offset).min(PART_BYTES as u64);
            part.fill(&mut self.stream.text, 0, step as usize)?;
            self.next.offset += step;
            progress.check()?;
        }
        self.next.offset += place.length as u64;
        match part.fill(&mut self.stream.text, 0, place.length)? == place.length {
            true => Ok(()),
            false => Err(Error::Changed(self.input.path().into())),
        }
    }
}

pub(super) fn too_large(limit_bytes: u64) -> Error {
    Error::new(format!(
        "the file is larger than {}, the limit for this kind of table.",
        size(limit_bytes)
    ))
}
