//! The start of a file, from which its kind and its columns are told.

use std::fs::File;
use std::io::{Read, Seek};
use std::path::Path;

use super::sheet::MOST_FILE_BYTES;
use super::{Grid, HEAD_BYTES, MOST_TITLE_ROWS, Row, SEPARATORS, is_spreadsheet, sheets};
use crate::{InFile, Result, files};

pub struct Head {
    bytes: Vec<u8>,
    /// Under each separator, or of each sheet.
    grids: Vec<Grid>,
    is_workbook: bool,
}

impl Head {
    pub fn of(path: &Path) -> Result<Self> {
        let (mut bytes, mut file) = (Vec::new(), File::open(path).in_file(path)?);
        (&file)
            .take(HEAD_BYTES as u64)
            .read_to_end(&mut bytes)
            .and_then(|_| file.rewind())
            .in_file(path)?;
        let is_workbook = is_spreadsheet(&file);
        let grids = if is_workbook {
            let whole = files::read_at_most(path, MOST_FILE_BYTES, "a workbook")?;
            sheets(&whole).in_file(path)?.into_iter().map(|(_, grid)| grid).collect()
        } else {
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            SEPARATORS.map(|separator| Grid::from_text(&text, separator)).into()
        };
        Ok(Self { bytes, grids, is_workbook })
    }

    pub fn grids(&self) -> &[Grid] {
        &self.grids
    }

    /// Under which one of [`Self::grids`] was read.
    pub fn separator_of(&self, grid: &Grid) -> u8 {
        SEPARATORS
            [self.grids.iter().position(|other| other == grid).unwrap_or(0) % SEPARATORS.len()]
    }

    pub fn has_quoted_line(&self) -> bool {
        self.bytes
            .split(|&byte| byte == b'\n')
            .any(|line| line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).starts_with(b"\""))
    }

    pub fn is_workbook(&self) -> bool {
        self.is_workbook
    }

    pub fn has(&self, is_header: impl Fn(&Row) -> bool) -> bool {
        self.grids.iter().any(|grid| grid.rows.iter().take(MOST_TITLE_ROWS).any(&is_header))
    }

    /// The widest row that `is_header` accepts, and the first few under it.
    pub fn preview(&self, is_header: impl Fn(&Row) -> bool) -> Option<Grid> {
        let from_header = |grid: &Grid| {
            let header = grid.rows.iter().take(MOST_TITLE_ROWS).position(&is_header)?;
            Some(Grid { rows: grid.rows[header..].iter().take(7).cloned().collect() })
        };
        self.grids.iter().filter_map(from_header).max_by_key(|grid| grid.first_row().len())
    }

    pub fn starts_with(&self, magic: &[u8]) -> bool {
        self.bytes.starts_with(magic)
    }
}
