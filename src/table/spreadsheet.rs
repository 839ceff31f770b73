//! Excel and OpenDocument workbooks.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek};

use calamine::{Data, Reader, Sheets};

use super::{Grid, Row, trimmed};
use crate::isolation;
use crate::{Error, Result};

const MOST_UNPACKED_BYTES: u128 = 500_000_000;
const MOST_COLUMNS: u32 = 1_000;

pub const WORKBOOK: isolation::Reader<Vec<(String, Vec<Row>)>> = isolation::Reader {
    kind: "workbook",
    advice: "Copy the table to a new one, or save it as CSV.",
    parse: rows_by_sheet,
};

pub fn is_spreadsheet(mut file: impl Read + Seek) -> bool {
    let mut magic = [0; 4];
    if file.read_exact(&mut magic).is_err() {
        return false;
    }
    let is_workbook_part = |name: &[u8]| name.starts_with(b"xl/") || name == b"content.xml";
    match &magic {
        b"\xD0\xCF\x11\xE0" => true,
        b"PK\x03\x04" => {
            zip::ZipArchive::new(file).is_ok_and(|zip| zip.file_names_raw().any(is_workbook_part))
        }
        _ => false,
    }
}

/// The sheets that hold anything, with their names.
pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<(String, Grid)>> {
    Ok(WORKBOOK.read(bytes)?.into_iter().map(|(name, rows)| (name, Grid { rows })).collect())
}

fn rows_by_sheet(bytes: &[u8]) -> Result<Vec<(String, Vec<Row>)>> {
    let unpacked =
        zip::ZipArchive::new(Cursor::new(bytes)).ok().and_then(|zip| zip.decompressed_size());
    if unpacked.is_some_and(|size| size > MOST_UNPACKED_BYTES) {
        return Err(Error::new(
            "the workbook unpacks to more than 500 MB. Copy the list to a new one.",
        ));
    }
    let mut workbook =
        calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(unreadable)?;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        each_cell(&mut workbook, &name, |(row, column), value| {
            if column < MOST_COLUMNS && *value != Data::Empty {
                let cells = rows.entry(row).or_default();
                cells.resize(cells.len().max(column as usize + 1), String::new());
                cells[column as usize] = trimmed(&text_of(value)).to_owned();
            }
        })
        .map_err(unreadable)?;
        let grid = Grid::from_rows(
            rows.into_iter().map(|(row, cells)| Row { line: row as usize + 1, cells }),
        );
        if !grid.rows.is_empty() {
            sheets.push((name, grid.rows));
        }
    }
    Ok(sheets)
}

fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(time) if time.is_datetime() || (0.0..1.0).contains(&time.as_f64()) => {
            let (year, month, day, hour, minute, second, milli) = time.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let clock = format!("{hour:02}:{minute:02}:{second:02}.{milli:03}");
            let clock = clock.trim_end_matches(".000");
            match time.as_f64() {
                0.0..1.0 => clock.into(),
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            }
        }
        // OpenDocument writes a time of day as `PT14H05M00S`.
        Data::DurationIso(time) => time.trim_matches(['P', 'T', 'S']).replace(['H', 'M'], ":"),
        // A Boolean prints as "true" or "false", which is the word that was typed.
        other => other.to_string(),
    }
}

fn each_cell(
    workbook: &mut Sheets<Cursor<&[u8]>>,
    sheet: &str,
    mut visit: impl FnMut((u32, u32), &Data),
) -> Result<(), calamine::Error> {
    // A range is dense, so one stray cell in a far corner of an xlsx sheet would fill the memory.
    if let Sheets::Xlsx(workbook) = workbook {
        let mut cells = match workbook.worksheet_cells_reader(sheet) {
            Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(()),
            cells => cells?,
        };
        while let Some(cell) = cells.next_cell()? {
            visit(cell.get_position(), &cell.get_value().clone().into());
        }
        return Ok(());
    }
    let range = workbook.worksheet_range(sheet)?;
    let (top, left) = range.start().unwrap_or_default();
    range
        .used_cells()
        .for_each(|(row, column, value)| visit((top + row as u32, left + column as u32), value));
    Ok(())
}

fn unreadable(error: calamine::Error) -> Error {
    Error::new(match error {
        // Text documents come in the same two containers.
        calamine::Error::Msg(_) => {
            "this is a text document (doc, odt), or a workbook that is damaged or \
            has a password. Save it again as plain text, CSV or xlsx, with no password."
                .into()
        }
        _ => format!(
            "the workbook cannot be read ({error}). Save it again as xlsx or CSV, with no password."
        ),
    })
}
