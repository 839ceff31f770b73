//! Tables out to CSV and xlsx.

use std::path::Path;

pub use crate::report::sheets::unguarded;
use crate::report::sheets::{add_sheet, unrounded_csv, workbook};
use crate::report::table::Cell;
use crate::{InFile, Result, files};

/// As xlsx if `path` ends in that, else as CSV. Numbers are not rounded.
pub fn write(path: &Path, header: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Result<()> {
    let bytes = match files::has_extension(path, "xlsx") {
        true => workbook(|workbook| add_sheet(workbook, "Data", header, rows)),
        false => unrounded_csv(header, rows),
    };
    files::save(path, &bytes.in_file(path)?)
}
