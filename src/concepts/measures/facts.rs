//! Real figures about words, against which WEFAT holds the vectors.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::lists::{MOST_ENTRIES, WordList};
use crate::report::wording::{counted, shortened, some_of};
use crate::stats::Spread;
use crate::table::{Grid, Head, Records, Row, Sheet, column_number, numbers};
use crate::{Error, InFile, Problem, Result, files};

const WORD: [&str; 8] =
    ["word", "words", "occupation", "occupations", "job", "profession", "name", "term"];

/// What statistics programs put for a missing value.
const CODES: [f64; 7] = [-9.0, -99.0, -999.0, -9999.0, 999.0, 9999.0, 99999.0];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Facts {
    pub name: String,
    words: Vec<String>,
    /// Every column of numbers, with its name.
    columns: Vec<(String, Vec<Option<f64>>)>,
    pub chosen: usize,
}

/// The share of women in 60 occupations.
impl Default for Facts {
    fn default() -> Self {
        let mut rows =
            Grid::from_text(include_str!("../../../wordlists/occupations.csv"), b',').rows;
        rows.retain(Self::is_header);
        let header = rows.remove(0);
        Self::of("occupations", Sheet { header, rows }).expect("the built-in table is tested")
    }
}

impl Facts {
    fn is_header(row: &Row) -> bool {
        row.filled().count() > 1 && !row.cell(0).starts_with("# ")
    }

    pub fn read(path: &Path) -> Result<Self> {
        // A year may name a column. Any other number shows that the row is no header.
        let is_figure = |cell: &String| {
            numbers([cell.as_str()].into_iter()).is_some()
                && !cell.parse().is_ok_and(|year: u16| (1500..2200).contains(&year))
        };
        let has_figure = |row: &Row| row.cells.iter().any(is_figure);
        // A title with a comma in it looks like a header too.
        let names_words =
            |row: &Row| Self::is_header(row) && row.position(&WORD).is_some() && !has_figure(row);
        let head = Head::of(path)?;
        let is_named = head.has(names_words);
        let is_header = |row: &Row| if is_named { names_words(row) } else { Self::is_header(row) };
        let needs = "a column of words and one of numbers";
        let records = Records::find(&head, Sheet::MOST_BYTES, is_header, needs)?;
        let is_data = records.header.position(&WORD).is_none() && has_figure(&records.header);
        Self::of(&files::file_stem(path), Sheet::of(records, is_data)?).in_file(path)
    }

    fn of(name: &str, mut sheet: Sheet) -> Result<Self> {
        sheet.rows.pop_if(|last| last.position(&["total"]).is_some());
        let Sheet { header, rows } = &sheet;
        if rows.len() > MOST_ENTRIES {
            return Err(Error::new(format!(
                "the table has more than {}.",
                counted(MOST_ENTRIES, "row")
            )));
        }
        let numbers_in = |column: usize| numbers(rows.iter().map(move |row| row.cell(column)));
        let places = 0..header.cells.len();
        let is_text = |&column: &usize| {
            numbers_in(column).is_none() && rows.iter().any(|row| !row.cell(column).is_empty())
        };
        let word = header.position(&WORD).or_else(|| places.clone().find(is_text));
        let word = word.ok_or_else(|| Error::new("the table has no column of words."))?;
        let is_numbering = |column: usize| {
            header.position(&["id", "no", "nr", "#"]) == Some(column)
                || column < word && header.cell(column).is_empty()
        };
        let column = |column: usize| {
            let name = Some(header.cell(column)).filter(|name| !name.is_empty());
            Some((name.map_or(format!("column {}", column + 1), String::from), numbers_in(column)?))
        };
        let others = places.filter(|&place| place != word && !is_numbering(place));
        // One slip in the first column of figures must not make the second stand in for it.
        let mut passed_over = others.clone().take_while(|&place| numbers_in(place).is_none());
        if let Some((place, row)) = passed_over.find_map(|place| Some((place, sheet.slip(place)?)))
        {
            return Err(Error::new(format!(
                "line {} has “{}” in a column of figures. Write a number, or leave the cell empty.",
                row.line,
                row.cell(place)
            )));
        }
        if let Some((place, row)) =
            others.clone().find_map(|place| Some((place, share_among_percents(rows, place)?)))
        {
            return Err(Error::new(format!(
                "line {} has “{}” among percentages. Write all of that column with “%”, or none of it.",
                row.line,
                row.cell(place)
            )));
        }
        let columns: Vec<_> = others.filter_map(column).collect();
        if columns.is_empty() {
            let example = rows.first().map_or(String::new(), |row| {
                format!(": line {} has “{}”", row.line, shortened(&row.cells.join(" | "), 80))
            });
            return Err(Error::new(format!(
                "no column beside the words holds only numbers{example}."
            )));
        }
        let words = rows.iter().map(|row| row.cell(word).to_owned()).collect();
        let counts_rows = |(_, values): &(String, Vec<Option<f64>>)| {
            values.iter().zip(1..).all(|(value, row)| *value == Some(row.into()))
        };
        let chosen = columns.iter().position(|column| !counts_rows(column)).unwrap_or(0);
        Ok(Self { name: name.into(), words, columns, chosen })
    }

    pub fn column_names(&self) -> Vec<&str> {
        self.columns.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// By its name, or by its number among the columns of numbers.
    pub fn choose(&mut self, column: &str) -> Result<()> {
        let names = self.column_names();
        let named = names.iter().position(|name| name.to_lowercase() == column.to_lowercase());
        let place = named.or(column_number(column)).filter(|&place| place < names.len());
        self.chosen = place.ok_or_else(|| {
            let (name, names) = (&self.name, some_of(&names));
            Error::new(format!("“{name}” has no column of numbers “{column}”. It has: {names}."))
        })?;
        Ok(())
    }

    pub fn column_name(&self) -> &str {
        self.columns.get(self.chosen).map_or("", |(name, _)| name)
    }

    fn figures(&self) -> &[Option<f64>] {
        self.columns.get(self.chosen).map_or(&[], |(_, values)| values)
    }

    /// The [`CODES`] that lie far from all the other figures, and so stand for none.
    fn codes(&self) -> Vec<f64> {
        let others = self.figures().iter().flatten().filter(|value| !CODES.contains(value));
        let Some(Spread { min, max, .. }) = Spread::of(&others.copied().collect::<Vec<f64>>())
        else {
            return Vec::new();
        };
        let is_far = |code: &f64| (min - code).max(code - max) > (max - min) / 2.0;
        CODES
            .into_iter()
            .filter(|&code| is_far(&code) && self.figures().contains(&Some(code)))
            .collect()
    }

    fn rows(&self) -> impl DoubleEndedIterator<Item = (&str, Option<f64>)> {
        let codes = self.codes();
        let values =
            self.figures().iter().map(move |value| value.filter(|value| !codes.contains(value)));
        let rows = self.words.iter().map(String::as_str).zip(values);
        rows.filter(|(word, _)| !word.is_empty())
    }

    /// A repeated word keeps its first figure.
    pub(super) fn values(&self) -> HashMap<&str, f64> {
        self.rows().rev().filter_map(|(word, value)| Some((word, value?))).collect()
    }

    /// Those that have a figure.
    pub fn words(&self) -> WordList {
        WordList::of_words(&self.name, self.rows().filter_map(|(word, value)| value.map(|_| word)))
    }

    pub(super) fn problem(&self) -> Option<Problem> {
        let blank: Vec<&str> = self.rows().filter(|row| row.1.is_none()).map(|row| row.0).collect();
        let cause =
            format!("{} without a figure ({})", counted(blank.len(), "word"), some_of(&blank));
        let action = self.codes().first().map_or("Left out".into(), |code| {
            format!("Left out; {code} was taken for the code of a missing value")
        });
        (!blank.is_empty()).then(|| Problem::new(&self.name, cause, action))
    }
}

/// `0.45` beside `45%`, which could mean 45% or 0.45%.
fn share_among_percents(rows: &[Row], column: usize) -> Option<&Row> {
    let values = numbers(rows.iter().map(|row| row.cell(column)))?;
    let is_percent = |row: &Row| row.cell(column).contains('%');
    let is_share = |(row, value): &(&Row, Option<f64>)| {
        !is_percent(row) && value.is_some_and(|value| 0.0 < value && value <= 1.0)
    };
    let (row, _) = rows.iter().zip(values).find(is_share)?;
    rows.iter().any(is_percent).then_some(row)
}
