//! Tables from delimited text and from spreadsheets, as rows of trimmed text.

mod head;
mod numbers;
mod records;
mod sheet;
mod spreadsheet;
mod write;

use serde::{Deserialize, Serialize};

pub use head::Head;
pub use numbers::numbers;
pub use records::Records;
pub use sheet::Sheet;
pub use spreadsheet::{is_spreadsheet, sheets};
pub use write::{unguarded, write};

/// How far down a header is looked for.
pub const MOST_TITLE_ROWS: usize = 20;
const HEAD_BYTES: usize = 65_536;
/// The separators that spreadsheets write.
pub const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

/// The rows that hold anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// The column with one of these names, in any letter case.
    pub fn position(&self, names: &[&str]) -> Option<usize> {
        self.cells
            .iter()
            .position(|cell| names.iter().any(|name| cell.to_lowercase() == name.to_lowercase()))
    }
}

impl Grid {
    pub fn from_rows(rows: impl IntoIterator<Item = Row>) -> Self {
        Self { rows: rows.into_iter().filter(|row| row.filled().next().is_some()).collect() }
    }

    pub fn from_text(text: &str, separator: u8) -> Self {
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(separator)
            .from_reader(text.as_bytes());
        // The reader counts a record from the blank lines before it, so count lines here.
        let (mut line, mut counted_to) = (1, 0);
        Self::from_rows(reader.records().flatten().map(|record| {
            let from = record.position().map_or(0, |position| position.byte() as usize);
            let start = text.len() - text[from..].trim_start_matches(['\r', '\n']).len();
            line += text[counted_to..start].matches('\n').count();
            counted_to = start;
            Row { line, cells: record.iter().map(|cell| trimmed(cell).to_owned()).collect() }
        }))
    }

    pub fn first_row(&self) -> &[String] {
        self.rows.first().map_or(&[], |row| &row.cells)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

/// Without the white space around it, no-break and zero-width spaces included.
pub fn trimmed(text: &str) -> &str {
    if matches!(text.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']) {
        return text;
    }
    text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}'))
}

/// The index of a column that the user chose by its number, counting from 1.
pub fn column_number(choice: &str) -> Option<usize> {
    choice.parse::<usize>().ok()?.checked_sub(1)
}
