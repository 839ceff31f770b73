//! Tells a table from free text, and reads either into a list.

use std::collections::HashSet;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Entry, WordList, free_text};
use crate::report::wording::{count, shortened, some_of};
use crate::table::{self, Grid, Head, Input, MOST_TITLE_ROWS, Row};
use crate::text::regular;
use crate::{Error, Problem, Result, files};

pub const MOST_ENTRIES: usize = 200_000;
pub(super) const MOST_WORD_CHARS: usize = 1_000;
const MOST_FILE_BYTES: u64 = 50_000_000;
/// A cell takes about a hundred bytes in memory, however short it is in the file.
const MOST_CELLS: usize = 5_000_000;

const WORD: &[&str] = &["word", "words"];
const LABEL: &[&str] = &["stereotype", "stereotypes"];
const PAIR: &[&str] = &["pair", "pairs"];
const NOTE: &[&str] = &["note"];

/// The user's choice of columns, each by its name or by its number from 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Columns {
    pub word: Option<String>,
    pub label: Option<String>,
    /// With numbered columns: the first row is already a word.
    pub no_header: bool,
    /// A column that looks like labels is a question for the user, and not a problem.
    pub asks_about_labels: bool,
}

type Read = (WordList, Vec<Problem>);

pub fn is_header(row: &Row) -> bool {
    row.position(WORD).is_some()
}

pub fn from_file(path: &Path, columns: &Columns) -> Result<Read> {
    let bytes = files::read_at_most(path, MOST_FILE_BYTES, "a word list")?;
    let name = regular(&files::file_stem(path)).into_owned();
    let is_named_as_table = path.extension().is_some_and(|end| {
        ["csv", "tsv", "xlsx", "xls", "ods"].iter().any(|table| end.eq_ignore_ascii_case(table))
    });
    let read = || {
        let (head, (list, mut problems)) = if table::is_spreadsheet(Cursor::new(&bytes)) {
            let head = Head::of_input(Input::Held(path.into(), bytes.into()))?;
            let read = from_workbook(&name, &head, columns)?;
            (head, read)
        } else {
            table::refuse_other_kinds(&bytes)?;
            let text = files::decode(&bytes)?;
            let head = head_of(&text);
            let read = from_text_with(&name, &text, &head, columns)?;
            (head, read)
        };
        let first = list.entries.first();
        let first =
            first.ok_or_else(|| Error::new("the list is empty: the file holds no words."))?;
        // A table's first row is usually a header, whatever it says.
        if is_named_as_table
            && columns.word.is_none()
            && problems.is_empty()
            && !head.has(is_header)
        {
            let cause = format!(
                "no column is named “word”, so the first row was read as words too, from “{}” on",
                shortened(&first.word, 40)
            );
            let action = "If that row is a header, remove it or name the column “word”";
            problems.push(Problem::new(&name, cause, action));
        }
        Ok((list, problems))
    };
    read().map_err(|error| match error {
        Error::WhichColumn { grid, .. } => Error::WhichColumn { path: path.into(), grid },
        other => other.in_file(path),
    })
}

pub fn from_text(name: &str, text: &str) -> Result<Read> {
    from_text_with(name, text, &head_of(text), &Columns::default())
}

/// One line as typed, which is never a table: “word” is a word here.
pub fn from_typing(line: &str) -> Result<Vec<Entry>> {
    let words = free_text::lines(&free_text::untypeset(line)).concat();
    checked(WordList::of_words("", words), Vec::new()).map(|(list, _)| list.entries)
}

/// Enough lines to tell a table from free text.
fn head_of(text: &str) -> Head {
    let lines: usize = text.split_inclusive('\n').take(200).map(str::len).sum();
    Head::of_text(text[..text.floor_char_boundary(lines.min(1_000_000))].into())
        .with_only(is_content)
}

fn from_text_with(name: &str, text: &str, head: &Head, columns: &Columns) -> Result<Read> {
    if text.split(free_text::ends_an_entry).nth(MOST_CELLS).is_some() {
        return Err(Error::new(format!(
            "the file has more than {} cells, and a list may have {} entries. Keep only the words that you need.",
            count(MOST_CELLS),
            count(MOST_ENTRIES)
        )));
    }
    let text = free_text::untypeset(text);
    let is_numbered = columns.word.as_ref().is_some_and(|word| word.parse::<usize>().is_ok());
    let is_table = |sample: &&Grid| {
        (has_data_columns(sample) || is_numbered && sample.width() > 1)
            && !free_text::is_bulleted(head.text())
    };
    let with_header = head.find_by(|sample| header_row(sample, columns)).map(|(sample, _)| sample);
    if let Some(sample) = with_header.or_else(|| head.grids().iter().find(is_table)) {
        let mut grid = Grid::from_text(&text, head.separator_of(sample));
        grid.rows.retain(is_content);
        return from_grid(name, &grid, columns);
    }
    let lines = free_text::lines(table::declared_separator(&text).map_or(&text, |(_, rest)| rest));
    let mut problems = Vec::new();
    if lines.len() > 2
        && lines[0].len() > 1
        && lines.iter().all(|line| line.len() == lines[0].len())
    {
        problems.push(Problem::new(
            name,
            format!(
                "every line has {} entries, as in a table, but no column is named “word”",
                lines[0].len()
            ),
            "All entries were read as words. To read one column, name it “word”",
        ));
    }
    checked(WordList::of_words(name, lines.concat()), problems)
}

fn from_workbook(name: &str, head: &Head, columns: &Columns) -> Result<Read> {
    let with_header = head.find_by(|grid| header_row(grid, columns)).map(|(grid, _)| grid);
    let Some(grid) = with_header.or(head.grids().first()) else {
        return checked(WordList::new(name, Vec::new()), Vec::new());
    };
    let (list, mut problems) = from_grid(name, grid, columns)?;
    problems.extend(head.unread_sheets(grid, name));
    Ok((list, problems))
}

/// Fails with [`Error::WhichColumn`] when the words' column is neither evident nor chosen.
pub fn from_grid(name: &str, grid: &Grid, columns: &Columns) -> Result<Read> {
    let number = |choice: &Option<String>| crate::table::column_number(choice.as_ref()?);
    let header = match header_row(grid, columns) {
        None if number(&columns.word).is_some() => (!columns.no_header).then(|| title_rows(grid)),
        None if grid.rows.len() == 1 || grid.rows.iter().all(|row| row.filled().count() == 1) => {
            return checked(
                WordList::of_words(name, grid.rows.iter().flat_map(Row::filled)),
                Vec::new(),
            );
        }
        None => {
            let grid = Grid { rows: grid.rows[title_rows(grid)..].to_vec() };
            return Err(Error::WhichColumn { path: PathBuf::from(name), grid: Arc::new(grid) });
        }
        header => header,
    };
    let named = |names: &[&str]| grid.rows.get(header?)?.position(names);
    let column = |choice: &Option<String>, usual: &[&str]| match choice {
        None => Ok(named(usual)),
        Some(wanted) => named(&[wanted])
            .or(number(choice).filter(|&column| column < grid.width()))
            .map(Some)
            .ok_or_else(|| Error::new(format!("the table has no column “{wanted}”."))),
    };
    let word = column(&columns.word, WORD)
        .or_else(|error| named(WORD).map(Some).ok_or(error))?
        .unwrap_or(0);
    let (label, pair, note) = (column(&columns.label, LABEL)?, named(PAIR), named(NOTE));
    let body =
        grid.rows.get(header.map_or(title_rows(grid), |header| header + 1)..).unwrap_or_default();

    let mut problems = Vec::new();
    if let Some(row) = body.iter().find(|row| row.cell(word).is_empty()) {
        let cause = "a row has no word in the column of words";
        problems.push(Problem::new(name, cause, "Such rows were skipped").at_line(Some(row.line)));
    }
    if let Some(header) = header.and_then(|header| grid.rows.get(header)) {
        if let Some(row) = body
            .iter()
            .find(|row| row.cells.iter().skip(header.cells.len()).any(|cell| !cell.is_empty()))
        {
            let cause = "a row has more cells than the header";
            problems.push(
                Problem::new(name, cause, "The extra cells were not read").at_line(Some(row.line)),
            );
        }
        let unused = (0..header.cells.len())
            .filter(|&column| ![Some(word), pair, note].contains(&Some(column)));
        let like_labels: Vec<&str> = unused
            .filter(|&column| holds_labels(body, column))
            .map(|column| header.cell(column))
            .collect();
        if label.is_none() && !like_labels.is_empty() && columns.asks_about_labels {
            let grid = Grid { rows: grid.rows[grid.rows.len() - body.len() - 1..].to_vec() };
            return Err(Error::WhichColumn { path: PathBuf::from(name), grid: Arc::new(grid) });
        } else if label.is_none() && !like_labels.is_empty() && columns.word.is_none() {
            problems.push(Problem::new(
                name,
                format!(
                    "no column is named “stereotype”, but these may hold labels: {}",
                    some_of(&like_labels)
                ),
                "The words were read without labels. Rename the column, or choose it with --label-column",
            ));
        }
    }
    // Tables that were put end to end repeat their header. Alone in its row, “word” may be a word.
    let header = header.and_then(|at| grid.rows.get(at)).filter(|row| row.filled().count() > 1);
    let has_a_word = |row: &&Row| {
        !row.cell(word).is_empty() && header.is_none_or(|header| header.cells != row.cells)
    };
    let entries = body.iter().filter(has_a_word).map(|row| {
        let text = |column: Option<usize>| {
            Some(row.cell(column?).to_owned()).filter(|text| !text.is_empty() && text != "NA")
        };
        Entry {
            word: row.cell(word).into(),
            label: text(label),
            pair: text(pair),
            note: text(note),
            off: false,
        }
    });
    checked(WordList::new(name, entries.collect()), problems)
}

fn is_content(row: &Row) -> bool {
    !free_text::is_comment(row.cell(0))
}

/// The row that names the words' column. “word” is also a word, so the row must look like a header.
fn header_row(grid: &Grid, columns: &Columns) -> Option<usize> {
    let chosen = columns.word.as_deref().filter(|word| word.parse::<usize>().is_err());
    if columns.word.is_some() && chosen.is_none() {
        return None;
    }
    let rows = &grid.rows[..grid.rows.len().min(MOST_TITLE_ROWS)];
    let is_chosen = |row: &Row| chosen.is_some_and(|name| row.position(&[name]).is_some());
    let is_header = |index: usize| {
        let (row, above, below) = (&rows[index], &rows[..index], &rows[index + 1..]);
        let is_title = |title: &Row| {
            let is_phrase =
                title.filled().count() == 1 && title.filled().any(|text| text.contains([' ', ':']));
            is_phrase || index == 1 && title.line + 1 < row.line
        };
        let is_alone_in_its_width =
            row.filled().count() > 1 && above.iter().all(|title| title.filled().count() == 1);
        let heads_a_table = match row.cells.len() {
            1 => below.iter().all(|row| row.cells.len() == 1),
            width => !below.is_empty() && below.iter().all(|row| row.cells.len() == width),
        };
        let names_more = row.position(LABEL).or(row.position(PAIR)).is_some();
        row.position(WORD).is_some()
            && (names_more
                || (heads_a_table || has_data_columns(grid))
                    && (is_alone_in_its_width || above.iter().all(is_title)))
    };
    rows.iter().position(is_chosen).or_else(|| (0..rows.len()).find(|&index| is_header(index)))
}

/// How many single-cell rows stand above the first row of several cells.
fn title_rows(grid: &Grid) -> usize {
    grid.rows.iter().take(MOST_TITLE_ROWS).position(|row| row.filled().count() > 1).unwrap_or(0)
}

/// Whether some columns hold numbers or labels, so that not every cell can be a word.
fn has_data_columns(grid: &Grid) -> bool {
    let rows = &grid.rows[title_rows(grid)..];
    let body = rows.get(1..).unwrap_or_default();
    let width = rows.first().map_or(0, |row| row.cells.len());
    width > 1 && (0..width).any(|column| holds_numbers(body, column) || holds_labels(body, column))
}

/// The columns that most likely hold the words and their labels, in a table that starts with its header.
pub fn likely_columns(grid: &Grid) -> (usize, Option<usize>) {
    let body = grid.rows.get(1..).unwrap_or_default();
    let texts = || (0..grid.width()).filter(|&column| !holds_numbers(body, column));
    let named = grid.rows.first().and_then(|header| header.position(WORD));
    let word = named
        .or_else(|| texts().find(|&column| !holds_labels(body, column)))
        .or(texts().next())
        .unwrap_or(0);
    (word, texts().find(|&column| column != word && holds_labels(body, column)))
}

fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && text.replace(',', ".").parse::<f64>().is_ok()
}

fn holds_numbers(rows: &[Row], column: usize) -> bool {
    2 * rows.iter().filter(|row| is_number(row.cell(column))).count() > rows.len()
}

/// A few values, each used again and again.
fn holds_labels(rows: &[Row], column: usize) -> bool {
    let values: Vec<String> = rows
        .iter()
        .map(|row| row.cell(column).to_lowercase())
        .filter(|cell| !cell.is_empty())
        .collect();
    let distinct = values.iter().collect::<HashSet<&String>>().len();
    (1..=5).contains(&distinct) && 2 * values.len() >= 3 * distinct
}

fn checked(list: WordList, mut problems: Vec<Problem>) -> Result<Read> {
    if list.entries.len() > 2 && list.entries.iter().all(|entry| is_number(&entry.word)) {
        problems.push(Problem::new(
            &list.name,
            "every entry is a number, as in a column of IDs",
            "The numbers were looked up as words",
        ));
    }
    if list.entries.len() > MOST_ENTRIES {
        return Err(Error::new(format!(
            "the list has more than {} entries, which is the limit.",
            count(MOST_ENTRIES)
        )));
    }
    match list.entries.iter().find(|entry| entry.word.chars().count() > MOST_WORD_CHARS) {
        Some(entry) => Err(Error::new(format!(
            "the entry “{}” is longer than {} characters. Separate words with line breaks or commas.",
            shortened(&entry.word, 40),
            count(MOST_WORD_CHARS)
        ))),
        None => Ok((list, problems)),
    }
}
