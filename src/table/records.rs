//! A table with a header, of any length, from a file in any of the forms in which people save one.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use csv::StringRecord;
use encoding_rs_io::DecodeReaderBytesBuilder;
use rayon::prelude::*;

use super::{Grid, Head, MOST_TITLE_ROWS, Row};
use crate::jobs::Progress;
use crate::report::wording::{shortened, size};
use crate::{Error, InFile, Result, files};

const PART_BYTES: u64 = 12_000_000;

pub struct Records {
    pub header: Row,
    body: Body,
    /// Whether a quotation mark opens a quoted cell. If not, it is text like any other.
    pub is_quoted: bool,
}

enum Body {
    /// Read a part at a time, and never held whole.
    Text {
        path: PathBuf,
        separator: u8,
    },
    Rows(Vec<Row>),
}

impl Records {
    /// The header is the first row that `is_header` accepts; `needs` says what that is, for the error.
    pub fn open(
        path: &Path,
        limit_bytes: u64,
        is_header: impl Fn(&Row) -> bool,
        needs: &str,
    ) -> Result<Self> {
        if path.metadata().in_file(path)?.len() > limit_bytes {
            return Err(Error::new(format!(
                "the file is larger than {}, the limit for this kind of table.",
                size(limit_bytes)
            ))
            .in_file(path));
        }
        let head = Head::of(path)?;
        let header_in = |grid: &Grid| grid.rows.iter().take(MOST_TITLE_ROWS).position(&is_header);
        // Under a wrong separator a header is not found, or is narrower than under the right one.
        let width = |grid: &&Grid| {
            (header_in(grid).map(|header| grid.rows[header].cells.len()), grid.first_row().len())
        };
        let grid = match head.is_workbook() {
            true => {
                head.grids().iter().find(|grid| header_in(grid).is_some()).or(head.grids().first())
            }
            false => head.grids().iter().max_by_key(width),
        };
        let Some((grid, header)) = grid.and_then(|grid| Some((grid, header_in(grid)?))) else {
            let first = grid.map(|grid| grid.first_row().join(" | ")).unwrap_or_default();
            let cause =
                format!("this table needs {needs}. Its first row is: {}.", shortened(&first, 200));
            return Err(Error::new(if first.is_empty() {
                "the file is empty.".into()
            } else {
                cause
            })
            .in_file(path));
        };
        let body = match head.is_workbook() {
            true => Body::Rows(grid.rows[header + 1..].to_vec()),
            false => Body::Text { path: path.into(), separator: head.separator_of(grid) },
        };
        Ok(Self { header: grid.rows[header].clone(), body, is_quoted: true })
    }

    /// Where the first row is too narrow to show the separator.
    #[must_use]
    pub fn with_separator(mut self, known: u8) -> Self {
        if let Body::Text { separator, .. } = &mut self.body {
            *separator = known;
        }
        self
    }

    /// What stood between two cells.
    pub fn separator(&self) -> String {
        match self.body {
            Body::Text { separator, .. } => char::from(separator).into(),
            Body::Rows(_) => " ".into(),
        }
    }

    /// Gives each row under the header that holds anything to `add`, with its line. Parts of the table
    /// are read in parallel, each into a value of its own, and the values come back in order.
    pub fn fold<T: Default + Send>(
        &self,
        progress: &Progress,
        add: impl Fn(&mut T, usize, &StringRecord) + Sync,
    ) -> Result<Vec<T>> {
        self.fold_from(false, progress, add)
    }

    /// The same; `with_header` is for a table whose first row turns out to be data.
    pub fn fold_from<T: Default + Send>(
        &self,
        with_header: bool,
        progress: &Progress,
        add: impl Fn(&mut T, usize, &StringRecord) + Sync,
    ) -> Result<Vec<T>> {
        let (path, separator) = match &self.body {
            Body::Text { path, separator } => (path, *separator),
            Body::Rows(rows) => {
                let mut value = T::default();
                let rows = with_header.then_some(&self.header).into_iter().chain(rows);
                rows.for_each(|row| add(&mut value, row.line, &StringRecord::from(&row.cells[..])));
                return Ok(vec![value]);
            }
        };
        let file = File::open(path).in_file(path)?;
        progress.begin("Reading rows", file.metadata()?.len());
        let read = |part: std::io::Result<(usize, Vec<u8>)>| {
            let (first_line, part) = part?;
            files::decode_from_line(&part, first_line)?;
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(separator)
                .quoting(self.is_quoted)
                .from_reader(&part[..]);
            let (mut value, mut record, mut is_in_body) =
                (T::default(), StringRecord::new(), first_line > self.header.line);
            while reader.read_record(&mut record).unwrap_or(false) {
                // The reader counts a record from the line ends before it.
                let (start, line) =
                    record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
                let skipped = part[start..]
                    .iter()
                    .take_while(|byte| matches!(byte, b'\r' | b'\n'))
                    .filter(|&&byte| byte == b'\n');
                let line = first_line + line - 1 + skipped.count();
                // Where lines end in a carriage return alone, all rows seem to be on the header's line.
                let is_header = !is_in_body
                    && line == self.header.line
                    && record.iter().map(super::trimmed).eq(self
                        .header
                        .cells
                        .iter()
                        .map(String::as_str));
                is_in_body |= is_header || line > self.header.line;
                if is_in_body
                    && (with_header || !is_header)
                    && !record.as_slice().trim_start().is_empty()
                {
                    add(&mut value, line, &record);
                }
            }
            progress.advance(part.len() as u64).map(|()| (first_line, value))
        };
        let mut values: Vec<(usize, T)> =
            self.parts(file).par_bridge().map(read).collect::<Result<_>>().in_file(path)?;
        values.sort_by_key(|(first_line, _)| *first_line);
        Ok(values.into_iter().map(|(_, value)| value).collect())
    }

    /// Cut at line ends outside quotes, each with the number of its first line.
    fn parts(&self, file: File) -> impl Iterator<Item = std::io::Result<(usize, Vec<u8>)>> + Send {
        let count = |byte: u8, part: &[u8]| memchr::memchr_iter(byte, part).count();
        let mut text = BufReader::new(
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file),
        );
        let mut line = 1;
        let mut next = move || {
            let mut part = Vec::with_capacity(PART_BYTES as usize + 65_536);
            text.by_ref().take(PART_BYTES).read_to_end(&mut part)?;
            let (mut quotes, mut counted) = (0, 0);
            while text.read_until(b'\n', &mut part)? > 0 {
                (quotes, counted) = (quotes + count(b'"', &part[counted..]), part.len());
                if !self.is_quoted || quotes % 2 == 0 {
                    break;
                }
            }
            let first_line = line;
            line += count(b'\n', &part);
            Ok((!part.is_empty()).then_some((first_line, part)))
        };
        std::iter::from_fn(move || next().transpose())
    }
}
