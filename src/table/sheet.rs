//! A small table with a header, from a file in any of the forms in which people save one.

use std::fs::File;
use std::io::{Cursor, Read, Seek};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Grid, Row, SEPARATORS, is_spreadsheet, sheets};
use crate::report::wording::shortened;
use crate::{Error, InFile, Result, files};

const MOST_FILE_BYTES: u64 = 50_000_000;
const HEAD_BYTES: usize = 65_536;
/// How far down a header is looked for.
pub const MOST_TITLE_ROWS: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub header: Row,
    pub rows: Vec<Row>,
}

/// The start of a file, from which its kind is told.
pub struct Head {
    bytes: Vec<u8>,
    /// Under each separator, or of each sheet.
    grids: Vec<Grid>,
}

impl Head {
    pub fn of(path: &Path) -> Result<Self> {
        let (mut bytes, mut file) = (Vec::new(), File::open(path).in_file(path)?);
        (&file)
            .take(HEAD_BYTES as u64)
            .read_to_end(&mut bytes)
            .and_then(|_| file.rewind())
            .in_file(path)?;
        let grids = if is_spreadsheet(&file) {
            let whole = files::read_at_most(path, MOST_FILE_BYTES, "a workbook")?;
            sheets(&whole).in_file(path)?.into_iter().map(|(_, grid)| grid).collect()
        } else {
            let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
            SEPARATORS.map(|separator| Grid::from_text(&text, separator)).into()
        };
        Ok(Self { bytes, grids })
    }

    pub fn has(&self, is_header: impl Fn(&Row) -> bool) -> bool {
        self.grids.iter().any(|grid| grid.rows.iter().take(MOST_TITLE_ROWS).any(&is_header))
    }

    pub fn starts_with(&self, magic: &[u8]) -> bool {
        self.bytes.starts_with(magic)
    }
}

impl Sheet {
    /// The header is the first row that `is_header` accepts; `needs` says what that is, for the error.
    pub fn read(path: &Path, is_header: impl Fn(&Row) -> bool, needs: &str) -> Result<Self> {
        let bytes = files::read_at_most(path, MOST_FILE_BYTES, "a table")?;
        let header_in = |grid: &Grid| grid.rows.iter().take(MOST_TITLE_ROWS).position(&is_header);
        let mut grids: Vec<Grid> = if is_spreadsheet(Cursor::new(&bytes)) {
            sheets(&bytes).in_file(path)?.into_iter().map(|(_, grid)| grid).collect()
        } else {
            let text = files::decode(&bytes).in_file(path)?;
            let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
            // Under a wrong separator a header is not found, or is narrower than under the right one.
            let width = |separator: &u8| {
                let grid = Grid::from_text(head, *separator);
                (
                    header_in(&grid).map(|header| grid.rows[header].cells.len()),
                    grid.first_row().len(),
                )
            };
            SEPARATORS
                .into_iter()
                .max_by_key(width)
                .map(|separator| Grid::from_text(&text, separator))
                .into_iter()
                .collect()
        };
        let Some((index, header)) =
            grids.iter().enumerate().find_map(|(index, grid)| Some((index, header_in(grid)?)))
        else {
            let first = grids.first().map(|grid| grid.first_row().join(" | ")).unwrap_or_default();
            let cause =
                format!("this table needs {needs}. Its first row is: {}.", shortened(&first, 200));
            return Err(Error::new(if first.is_empty() {
                "the file is empty.".into()
            } else {
                cause
            })
            .in_file(path));
        };
        let mut rows = grids.swap_remove(index).rows.split_off(header);
        Ok(Self { header: rows.remove(0), rows })
    }
}
