//! CSV and xlsx, in which users' text stays text.

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};

use super::table::Cell;
use crate::jobs::check_own_job;
use crate::{Error, Result};

/// A spreadsheet would take a cell that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// With an apostrophe before what a spreadsheet would run.
pub fn guarded(text: &str) -> String {
    if is_like_a_formula(text) { format!("'{text}") } else { text.into() }
}

/// Takes off what [`guarded`] put before a cell to keep it text.
pub fn unguarded(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| is_like_a_formula(rest)).unwrap_or(cell)
}

fn is_like_a_formula(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(FORMULA_STARTS)
}

pub fn unrounded_csv(header: &[&str], rows: impl Iterator<Item = Vec<Cell>>) -> Result<Vec<u8>> {
    let field = |cell: &Cell| match cell.number() {
        Some(number) => {
            if number.is_finite() {
                number.to_string()
            } else {
                String::new()
            }
        }
        None => guarded(&cell.to_string()),
    };
    let header = header.iter().map(|name| guarded(name)).collect();
    csv(std::iter::once(header).chain(rows.map(|row| row.iter().map(field).collect())))
}

/// The text among the fields must be [`guarded`].
pub fn csv(rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    // Without this mark, Excel does not read CSV as UTF-8.
    let mut out = String::from("\u{feff}");
    for row in rows {
        check_own_job()?;
        // Spreadsheets also split at a semicolon or tab, and what follows one could be a formula.
        let fields = row.iter().map(|field| {
            match field.contains([',', ';', '\t', '"', '\n', '\r']) || *row == [""] {
                true => format!("\"{}\"", field.replace('"', "\"\"")),
                false => field.clone(),
            }
        });
        out += &fields.collect::<Vec<String>>().join(",");
        out.push('\n');
    }
    Ok(out.into())
}

pub fn workbook(fill: impl FnOnce(&mut Workbook) -> Result<(), XlsxError>) -> Result<Vec<u8>> {
    let unfit = |error: XlsxError| {
        Error::new(format!("the table does not fit a workbook ({error}). Export it as CSV."))
    };
    let mut workbook = Workbook::new();
    // With no real time in it, the same content gives the same bytes.
    let made = ExcelDateTime::from_ymd(2000, 1, 1).map_err(unfit)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&made));
    fill(&mut workbook).map_err(unfit)?;
    check_own_job()?;
    workbook.save_to_buffer().map_err(unfit)
}

/// Stops short if the job is cancelled, which [`workbook`] reports.
pub fn add_sheet(
    workbook: &mut Workbook,
    name: &str,
    header: &[&str],
    rows: impl Iterator<Item = Vec<Cell>>,
) -> Result<(), XlsxError> {
    let sheet = workbook.add_worksheet().set_name(name)?.set_freeze_panes(1, 0)?;
    for (name, column) in header.iter().zip(0..) {
        sheet.write_string_with_format(0, column, *name, &Format::new().set_bold())?;
    }
    for (cells, row) in rows.zip(1..) {
        if check_own_job().is_err() {
            return Ok(());
        }
        for (cell, column) in cells.iter().zip(0..) {
            match cell.number() {
                Some(number) if number.is_finite() => {
                    _ = sheet.write_number(row, column, number)?
                }
                Some(_) => {}
                None => _ = sheet.write_string(row, column, cell.to_string())?,
            }
        }
    }
    sheet.set_autofit_max_width(420).autofit();
    Ok(())
}
