//! Tables out to CSV and xlsx, in which users' text stays text.

use std::path::Path;

use crate::report::table::Cell;
use crate::{Error, InFile, Result, files};

/// A spreadsheet would take a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// As xlsx if `path` ends in that, else as CSV. Numbers are not rounded.
pub fn write(path: &Path, header: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Result<()> {
    let rows = std::iter::once(header.iter().map(|name| Cell::text(name)).collect()).chain(rows);
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx")) {
        let bytes = workbook(rows)
            .map_err(|error| {
                Error::new(format!(
                    "the table does not fit a workbook ({error}). Export it as CSV."
                ))
            })
            .in_file(path)?;
        return files::write_atomically(path, |out| Ok(out.write_all(&bytes)?));
    }
    files::write_atomically(path, |out| {
        // Without this mark, Excel does not read CSV as UTF-8.
        out.write_all("\u{feff}".as_bytes())?;
        let mut writer = csv::Writer::from_writer(out);
        for row in rows {
            let cells = row.iter().map(|cell| match (cell, cell.number()) {
                (_, Some(number)) => number.to_string(),
                (Cell::Text(text), _) if text.starts_with(FORMULA_STARTS) => format!("'{text}"),
                _ => cell.to_string(),
            });
            writer.write_record(cells).map_err(std::io::Error::from)?;
        }
        Ok(writer.flush()?)
    })
}

/// Takes off what [`write`] put before a cell to keep it text.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.starts_with(FORMULA_STARTS)).unwrap_or(cell)
}

fn workbook(rows: impl Iterator<Item = Vec<Cell>>) -> Result<Vec<u8>, rust_xlsxwriter::XlsxError> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    let sheet = workbook.add_worksheet();
    for (cells, row) in rows.zip(0..) {
        for (cell, column) in cells.iter().zip(0..) {
            match cell.number() {
                Some(number) => sheet.write_number(row, column, number)?,
                None => sheet.write_string(row, column, cell.to_string())?,
            };
        }
    }
    workbook.save_to_buffer()
}
