//! Tables from delimited text, spreadsheets, JSON and Parquet, as rows of trimmed text.

mod delimited;
mod head;
mod input;
pub mod json;
mod numbers;
mod other_kinds;
mod parquet;
mod parts;
mod records;
mod sheet;
mod spreadsheet;
mod write;

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

pub use head::Head;
pub use input::Input;
pub use numbers::numbers;
pub use other_kinds::refuse_other_kinds;
pub use parts::{Part, Parts, Place, Seams};
pub use records::Records;
pub use sheet::Sheet;
pub use spreadsheet::{WORKBOOK, is_spreadsheet};
pub use write::{unguarded, write};

/// How far down a header is looked for.
pub const MOST_TITLE_ROWS: usize = 20;
/// The separators that spreadsheets write.
const SEPARATORS: [u8; 3] = [b'\t', b';', b','];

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
    fn of(line: usize, cells: &[Cow<'_, str>]) -> Self {
        Self { line, cells: cells.iter().map(|cell| trimmed(cell).to_owned()).collect() }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    /// See [`find_column`]. An empty choice is that of no column.
    pub fn column(&self, choice: Option<&str>, usual: &[&str]) -> Option<usize> {
        find_column(&self.cells, choice, usual).filter(|_| choice != Some(""))
    }

    /// What chooses a column of this header: its name, or its number where the name would not do.
    pub fn choice_of(&self, column: usize) -> String {
        let name = self.cell(column);
        if self.column(Some(name), &[]) == Some(column) {
            name.into()
        } else {
            (column + 1).to_string()
        }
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
        let text = declared_separator(text).map_or(text, |(_, rest)| rest);
        let mut rows = Vec::new();
        delimited::Dialect { separator, is_quoted: true }
            .each_row(text, 1, |line, cells| rows.push(Row::of(line, cells)));
        // R's `write.table` numbers the rows, in quotation marks, and gives that column no name.
        // The last row may be cut short.
        if let [header, first, rest @ ..] = &mut rows[..]
            && first.cell(0).parse::<usize>().is_ok()
            && text.starts_with('"')
            && text.lines().nth(1).is_some_and(|line| line.starts_with('"'))
            && rest
                .iter()
                .rev()
                .skip(1)
                .chain([&*first])
                .all(|row| row.cells.len() == header.cells.len() + 1)
        {
            header.cells.insert(0, String::new());
        }
        Self { rows }
    }

    /// The place of the first row, under any title, that `is_header` accepts.
    pub fn header(&self, is_header: impl Fn(&Row) -> bool) -> Option<usize> {
        self.rows.iter().take(MOST_TITLE_ROWS).position(is_header)
    }

    pub fn first_row(&self) -> &[String] {
        self.rows.first().map_or(&[], |row| &row.cells)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }
}

/// What Excel's first line `sep=;` names, and the text from that line's end on.
pub fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let after = text.strip_prefix("sep=").or(text.strip_prefix("\"sep="))?;
    let (line, rest) = after.split_at(after.find(['\r', '\n'])?);
    let is_mark = |byte: u8| byte.is_ascii_punctuation() || byte.is_ascii_whitespace();
    let separator = line.bytes().next().filter(|&byte| byte != b'"')?;
    line.bytes().all(is_mark).then_some((separator, rest))
}

/// Without the white space around it: no-break and zero-width spaces too, and the mark with which
/// Windows' `copy` ends a file.
#[inline]
pub fn trimmed(text: &str) -> &str {
    if matches!(text.as_bytes(), [b'!'..=b'~', .., b'!'..=b'~']) {
        return text;
    }
    text.trim_matches(|c: char| {
        c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}' | '\u{1a}')
    })
}

/// The index of a column that the user chose by its number, counting from 1.
pub fn column_number(choice: &str) -> Option<usize> {
    choice.parse::<usize>().ok()?.checked_sub(1)
}

/// `Participant_ID` is `participantid`.
pub fn plain(name: &str) -> String {
    crate::text::regular(name)
        .chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

/// Whether a column's name has one of these [`plain`] words in it.
pub fn asks_for(name: &str, words: &[&str]) -> bool {
    name.split(|c: char| !c.is_alphabetic()).any(|word| words.contains(&plain(word).as_str()))
}

/// The column that the user chose by name or number or, with no choice, the one with the first of
/// the `usual` names, which are [`plain`].
pub fn find_column(header: &[String], choice: Option<&str>, usual: &[&str]) -> Option<usize> {
    let names: Vec<String> = header.iter().map(|cell| plain(cell)).collect();
    let named = |name: &str| names.iter().position(|cell| cell == name && !name.is_empty());
    let Some(choice) = choice else { return usual.iter().find_map(|name| named(name)) };
    let exact = header.iter().position(|cell| cell == choice);
    let numbered = column_number(choice).filter(|&column| column < header.len());
    exact.or_else(|| named(&plain(choice))).or(numbered)
}

/// The only column with one of these words in its name, as a questionnaire's “What is your gender?”.
pub fn column_asking(header: &[String], words: &[&str]) -> Option<usize> {
    let mut asking = (0..header.len()).filter(|&column| asks_for(&header[column], words));
    asking.next().filter(|_| asking.next().is_none())
}
