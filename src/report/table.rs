//! A table whose cells keep their values, so that it can be sorted as well as printed.

use std::cmp::Ordering;
use std::fmt::{self, Display};
use std::sync::Arc;

use super::{Member, Subject, wording};

#[derive(Clone, Debug)]
pub struct Table {
    pub title: String,
    pub columns: Vec<Column>,
    pub rows: Arc<[Row]>,
    pub notes: Vec<String>,
    /// One row for each item: searchable in the window, and printed only on request.
    pub is_listing: bool,
}

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// What the statistic means, for a reader who does not know it.
    pub help: String,
    pub is_numeric: bool,
    /// Holds people's names or messages, which leave the program only on request.
    pub is_private: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub cells: Vec<Cell>,
    pub subject: Option<Subject>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(Arc<str>),
    Count(usize),
    /// A value and its decimal places.
    Decimal(f64, usize),
    /// A share from 0 to 1.
    Percent(f64),
    P(f64),
    Interval([f64; 2], usize),
}

impl Table {
    pub fn new(title: impl Into<String>, columns: Vec<Column>, rows: Vec<Row>) -> Self {
        Self {
            title: title.into(),
            columns,
            rows: rows.into(),
            notes: Vec::new(),
            is_listing: false,
        }
    }

    /// Words by their value, largest first.
    pub fn ranking(title: impl Into<String>, column: Column, mut members: Vec<Member>) -> Self {
        members.sort_by(|a, b| b.1.total_cmp(&a.1));
        let rows =
            members.iter().map(|(word, value)| Row::of_word(word, vec![Cell::Decimal(*value, 3)]));
        Self::new(title, vec![Column::text("Word"), column], rows.collect())
    }

    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    #[must_use]
    pub fn listing(self) -> Self {
        Self { is_listing: true, ..self }
    }

    /// These rows alone, in this order.
    #[must_use]
    pub fn with_rows(&self, rows: impl Iterator<Item = usize>) -> Self {
        Self { rows: rows.map(|row| self.rows[row].clone()).collect(), ..self.clone() }
    }

    pub fn has_private(&self) -> bool {
        self.columns.iter().any(|column| column.is_private)
    }

    #[must_use]
    pub fn without_private(&self) -> Self {
        let public = |row: &Row| {
            let cells =
                row.cells.iter().zip(&self.columns).filter(|(_, column)| !column.is_private);
            Row { cells: cells.map(|(cell, _)| cell.clone()).collect(), subject: None }
        };
        Self {
            columns: self.columns.iter().filter(|column| !column.is_private).cloned().collect(),
            rows: self.rows.iter().map(public).collect(),
            ..self.clone()
        }
    }

    /// The rows whose text holds `search`, ordered by a column (descending if its flag is set).
    pub fn view(&self, search: &str, sort: Option<(usize, bool)>) -> Vec<usize> {
        let search = search.trim().to_lowercase();
        let matches =
            |cell: &Cell| matches!(cell, Cell::Text(text) if text.to_lowercase().contains(&search));
        let mut shown: Vec<usize> = (0..self.rows.len())
            .filter(|&row| search.is_empty() || self.rows[row].cells.iter().any(matches))
            .collect();
        if let Some((column, descending)) = sort.filter(|&(column, _)| column < self.columns.len())
        {
            shown.sort_by(|&a, &b| {
                self.rows[a].cells[column].order(&self.rows[b].cells[column], descending)
            });
        }
        shown
    }
}

impl Column {
    pub fn text(name: impl Into<String>) -> Self {
        Self { name: name.into(), help: String::new(), is_numeric: false, is_private: false }
    }

    pub fn number(name: impl Into<String>, help: impl Into<String>) -> Self {
        Self { help: help.into(), is_numeric: true, ..Self::text(name) }
    }

    #[must_use]
    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    /// For type of a fixed width: numbers to the right, and text to the left.
    pub(super) fn padded(&self, text: &str, width: usize) -> String {
        let padding = " ".repeat(width.saturating_sub(textwrap::core::display_width(text)));
        if self.is_numeric { padding + text } else { format!("{text}{padding}") }
    }
}

impl Row {
    /// A row that starts with its name.
    pub fn named(name: &str, mut cells: Vec<Cell>) -> Self {
        cells.insert(0, Cell::text(name));
        Self { cells, subject: None }
    }

    /// A row that starts with the word it stands for.
    pub fn of_word(word: &Arc<str>, mut cells: Vec<Cell>) -> Self {
        cells.insert(0, Cell::Text(Arc::clone(word)));
        Self { cells, subject: Some(Subject::Word(Arc::clone(word))) }
    }

    #[must_use]
    pub fn opening(self, subject: Subject) -> Self {
        Self { subject: Some(subject), ..self }
    }
}

impl Cell {
    pub fn text(text: &str) -> Self {
        Self::Text(text.into())
    }

    /// Empty where there is no value.
    pub fn decimal(value: Option<f64>, places: usize) -> Self {
        value.map_or(Self::Empty, |value| Self::Decimal(value, places))
    }

    pub fn interval(ends: Option<[f64; 2]>, places: usize) -> Self {
        ends.map_or(Self::Empty, |ends| Self::Interval(ends, places))
    }

    /// A score or a share, which is undefined where there is nothing to take it of.
    pub fn score(value: Option<f64>) -> Self {
        value.map_or(Self::text("undefined"), |value| Self::Decimal(value, 3))
    }

    /// A value of a data set, where it is never rounded.
    pub fn value(value: impl Into<Option<f64>>) -> Self {
        Self::decimal(value.into(), 6)
    }

    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Count(n) => Some(n as f64),
            Self::Decimal(value, _)
            | Self::Percent(value)
            | Self::P(value)
            | Self::Interval([value, _], _) => Some(value),
            Self::Empty | Self::Text(_) => None,
        }
    }

    /// Empty cells come last in both directions.
    fn order(&self, other: &Self, descending: bool) -> Ordering {
        let ascending = match (self, other) {
            (Self::Text(a), Self::Text(b)) => {
                a.chars().flat_map(char::to_lowercase).cmp(b.chars().flat_map(char::to_lowercase))
            }
            (Self::Empty, _) | (_, Self::Empty) => {
                return (*self == Self::Empty).cmp(&(*other == Self::Empty));
            }
            _ => self.number().unwrap_or(f64::MAX).total_cmp(&other.number().unwrap_or(f64::MAX)),
        };
        if descending { ascending.reverse() } else { ascending }
    }
}

impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Empty => Ok(()),
            Self::Text(ref text) => f.write_str(text),
            Self::Count(n) => f.write_str(&wording::count(n)),
            Self::Decimal(value, places) => f.write_str(&wording::decimal(value, places)),
            Self::Percent(share) => f.write_str(&wording::percent(share)),
            Self::P(p) => f.write_str(&wording::p_value(p)),
            Self::Interval(bounds, places) => f.write_str(&wording::interval(bounds, places)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_view_searches_text_and_sorts_by_value_with_empty_cells_last() {
        let rows = [
            ("Bold", Cell::Count(9)),
            ("cold", Cell::Empty),
            ("old", Cell::Count(10)),
            ("new", Cell::Count(1)),
        ];
        let rows = rows.into_iter().map(|(word, rank)| Row::named(word, vec![rank])).collect();
        let table = Table::new("", vec![Column::text("Word"), Column::number("Rank", "")], rows);
        assert_eq!(table.view("OLD", Some((1, true))), [2, 0, 1]);
        assert_eq!(table.view("", Some((1, false))), [3, 0, 2, 1]);
        assert_eq!(table.view("", Some((0, false))), [0, 1, 3, 2]);
    }
}
