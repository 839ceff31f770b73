//! A table with a header, of any length, from a file in any of the forms in which people save one.

use std::io::Cursor;
use std::ops::Range;
use std::path::Path;

use csv::StringRecord;
use rayon::prelude::*;

use super::{Grid, HEAD_BYTES, MOST_TITLE_ROWS, Row, SEPARATORS, is_spreadsheet, sheets};
use crate::jobs::Progress;
use crate::report::wording::shortened;
use crate::{Error, InFile, Result, files};

const PART_BYTES: usize = 16_000_000;

pub struct Records {
    pub header: Row,
    body: Body,
    /// Whether a quotation mark opens a quoted cell. If not, it is text like any other.
    pub is_quoted: bool,
}

enum Body {
    Text { text: String, separator: u8 },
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
        let bytes = files::read_at_most(path, limit_bytes, "a table")?;
        let header_in = |grid: &Grid| grid.rows.iter().take(MOST_TITLE_ROWS).position(&is_header);
        let lacking = |grid: Option<&Grid>| {
            let first = grid.map(|grid| grid.first_row().join(" | ")).unwrap_or_default();
            let cause =
                format!("this table needs {needs}. Its first row is: {}.", shortened(&first, 200));
            Error::new(if first.is_empty() { "the file is empty.".into() } else { cause })
                .in_file(path)
        };
        if is_spreadsheet(Cursor::new(&bytes)) {
            let mut grids: Vec<Grid> =
                sheets(&bytes).in_file(path)?.into_iter().map(|(_, grid)| grid).collect();
            let found =
                grids.iter().enumerate().find_map(|(sheet, grid)| Some((sheet, header_in(grid)?)));
            let (sheet, header) = found.ok_or_else(|| lacking(grids.first()))?;
            let mut rows = grids.swap_remove(sheet).rows.split_off(header);
            return Ok(Self { header: rows.remove(0), body: Body::Rows(rows), is_quoted: true });
        }
        let text = files::decode_owned(bytes).in_file(path)?;
        let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
        // Under a wrong separator a header is not found, or is narrower than under the right one.
        let grids = SEPARATORS.map(|separator| (Grid::from_text(head, separator), separator));
        let width = |(grid, _): &&(Grid, u8)| {
            (header_in(grid).map(|header| grid.rows[header].cells.len()), grid.first_row().len())
        };
        let (grid, separator) = grids.iter().max_by_key(width).unwrap_or(&grids[0]);
        let header = grid.rows[header_in(grid).ok_or_else(|| lacking(Some(grid)))?].clone();
        Ok(Self { header, body: Body::Text { separator: *separator, text }, is_quoted: true })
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

    /// For a table whose first row turns out to be data.
    pub fn header_record(&self) -> StringRecord {
        let line = match &self.body {
            Body::Text { text, separator } => {
                text.split('\n').nth(self.header.line - 1).map(|line| {
                    csv::ReaderBuilder::new()
                        .has_headers(false)
                        .delimiter(*separator)
                        .from_reader(line.as_bytes())
                })
            }
            Body::Rows(_) => None,
        };
        // The line itself has the spaces that trimming took from the cells, unless a cell runs over it.
        let untrimmed = line
            .and_then(|mut reader| reader.records().next()?.ok())
            .filter(|record| self.is_header(record));
        untrimmed.unwrap_or_else(|| StringRecord::from(&self.header.cells[..]))
    }

    /// Gives each row under the header that holds anything to `add`, with its line. Parts of the table
    /// are read in parallel, each into a value of its own, and the values come back in order.
    pub fn fold<T: Default + Send>(
        &self,
        progress: &Progress,
        add: impl Fn(&mut T, usize, &StringRecord) + Sync,
    ) -> Result<Vec<T>> {
        let (text, separator) = match &self.body {
            Body::Text { text, separator } => (text.as_bytes(), *separator),
            Body::Rows(rows) => {
                let mut value = T::default();
                rows.iter()
                    .for_each(|row| add(&mut value, row.line, &StringRecord::from(&row.cells[..])));
                return Ok(vec![value]);
            }
        };
        progress.begin("Reading rows", text.len() as u64);
        let read = |(part, first_line): (Range<usize>, usize)| {
            let part = &text[part];
            let mut reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(separator)
                .quoting(self.is_quoted)
                .from_reader(part);
            let (mut value, mut record) = (T::default(), StringRecord::new());
            while reader.read_record(&mut record).unwrap_or(false) {
                // The reader counts a record from the line ends before it.
                let (start, line) =
                    record.position().map_or((0, 1), |at| (at.byte() as usize, at.line() as usize));
                let skipped = part[start..]
                    .iter()
                    .take_while(|byte| matches!(byte, b'\r' | b'\n'))
                    .filter(|&&byte| byte == b'\n');
                let line = first_line + line - 1 + skipped.count();
                let is_body = line > self.header.line
                    || line == self.header.line
                        && start > 0
                        && part[start - 1] == b'\r'
                        && !self.is_header(&record);
                if is_body && !record.as_slice().trim_start().is_empty() {
                    add(&mut value, line, &record);
                }
            }
            progress.advance(part.len() as u64).map(|()| value)
        };
        self.parts(text).into_par_iter().map(read).collect()
    }

    /// Where lines end in a carriage return alone, all rows seem to be on the header's line.
    fn is_header(&self, record: &StringRecord) -> bool {
        record.iter().map(super::trimmed).eq(self.header.cells.iter().map(String::as_str))
    }

    /// Cut at line ends outside quotes, each with the number of its first line.
    fn parts(&self, text: &[u8]) -> Vec<(Range<usize>, usize)> {
        let count = |byte: u8, part: &[u8]| memchr::memchr_iter(byte, part).count();
        let (mut parts, mut start, mut line) = (Vec::new(), 0, 1);
        while start < text.len() {
            let (mut end, mut quotes) = (start, 0);
            while end < text.len() && (end == start || self.is_quoted && quotes % 2 == 1) {
                let from = if end == start { (start + PART_BYTES).min(text.len()) } else { end };
                let next =
                    memchr::memchr(b'\n', &text[from..]).map_or(text.len(), |feed| from + feed + 1);
                (quotes, end) = (quotes + count(b'"', &text[end..next]), next);
            }
            parts.push((start..end, line));
            (line, start) = (line + count(b'\n', &text[start..end]), end);
        }
        parts
    }
}
