//! A small table, held whole.

use std::borrow::Cow;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::numbers::{numbers, use_decimal_points};
use super::{Records, Row};
use crate::jobs::Progress;
use crate::{Error, InFile, Result};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sheet {
    pub header: Row,
    pub rows: Vec<Row>,
}

impl Sheet {
    pub const MOST_BYTES: u64 = 50_000_000;

    /// See [`Records::open`].
    pub fn read(path: &Path, is_header: impl Fn(&Row) -> bool, needs: &str) -> Result<Self> {
        Self::of(Records::open(path, Self::MOST_BYTES, is_header, needs)?, false)
    }

    /// See [`Records::each_row`] for `with_header`. The columns then have no names.
    pub fn of(records: Records, with_header: bool) -> Result<Self> {
        let add =
            |rows: &mut Vec<Row>, line, cells: &[Cow<'_, str>]| rows.push(Row::of(line, cells));
        let rows = records.fold_from(with_header, &Progress::default(), add)?.into_iter().flatten();
        let mut sheet = Self { header: records.header.clone(), rows: rows.collect() };
        if with_header {
            sheet.header.cells.fill(String::new());
        }
        // Tables that were put end to end repeat their header.
        sheet.rows.retain(|row| row.cells != sheet.header.cells);
        if let Some(separator) = records.delimiter() {
            let (width, path) = (sheet.header.cells.len(), records.input.path());
            sheet.check_widths(separator).in_file(path)?;
            use_decimal_points(&mut sheet.rows, width, separator).in_file(path)?;
        }
        Ok(sheet)
    }

    /// The first row with something else in a column of which half or more is numbers.
    pub fn slip(&self, column: usize) -> Option<&Row> {
        let is_number = |row: &&Row| numbers([row.cell(column)].into_iter()).is_some();
        // Beside a number, a mark for a missing value passes.
        let is_odd = |row: &&Row| numbers([row.cell(column), "1"].into_iter()).is_none();
        let mut odd = self.rows.iter().filter(is_odd);
        let is_rare = odd.clone().count() <= self.rows.iter().filter(is_number).count();
        odd.next().filter(|_| is_rare)
    }

    /// In a row with too many cells, some stand in the wrong column.
    fn check_widths(&self, separator: u8) -> Result<()> {
        let width = self.header.cells.len();
        let is_too_wide = |row: &&Row| row.cells.iter().skip(width).any(|cell| !cell.is_empty());
        self.rows.iter().find(is_too_wide).map_or(Ok(()), |row| {
            Err(Error::new(format!(
                "line {} has more cells than the header on line {}. Name every column, and put \
                 quotation marks around a text or number that has “{}” in it.",
                row.line,
                self.header.line,
                separator.escape_ascii()
            )))
        })
    }
}
