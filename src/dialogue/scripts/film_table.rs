//! The user's own table about films, joined by file name or title.

use std::collections::HashMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::table::{self, Row, Sheet};
use crate::text::folded;
use crate::{Problem, Result, files};

const FILE: &[&str] = &["file", "file name", "filename", "script"];
const TITLE: &[&str] = &["title", "film", "movie", "film title", "movie title"];
const YEAR: &[&str] = &["year", "release year"];
const RATING: &[&str] = &["bechdel", "bechdel rating", "bechdel score", "rating"];

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FilmTable {
    pub name: String,
    pub sheet: Sheet,
}

/// A column of the table, as numbers where all its cells are.
pub struct Variable {
    pub name: String,
    pub column: usize,
    /// One for each row of the table.
    pub numbers: Option<Vec<Option<f64>>>,
}

impl FilmTable {
    pub fn is_header(row: &Row) -> bool {
        row.position(FILE).or(row.position(TITLE)).is_some() && row.filled().count() > 1
    }

    pub fn read(path: &Path) -> Result<Self> {
        let sheet = Sheet::read(
            path,
            Self::is_header,
            "a column “title” or “file”, and at least one more",
        )?;
        Ok(Self { name: files::file_name(path), sheet })
    }

    /// Every column but those by which films are found.
    pub fn variable_names(&self) -> impl Iterator<Item = (usize, &String)> {
        let header = &self.sheet.header;
        let keys = [header.position(FILE), header.position(TITLE)];
        header
            .cells
            .iter()
            .enumerate()
            .filter(move |(column, name)| !name.is_empty() && !keys.contains(&Some(*column)))
    }

    pub fn variables(&self) -> Vec<Variable> {
        self.variable_names()
            .map(|(column, name)| Variable {
                name: name.clone(),
                column,
                numbers: self.numbers(column),
            })
            .collect()
    }

    /// About the columns that a slip keeps from being numbers.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.variable_names().filter_map(|(column, name)| {
            let row = self.sheet.slip(column)?;
            let cause = format!("the column “{name}” has “{}” among its numbers", row.cell(column));
            let action =
                "The whole column was read as text. Write a number, or leave the cell empty";
            Some(Problem::new(&self.name, cause, action).at_line(Some(row.line)))
        })
    }

    fn numbers(&self, column: usize) -> Option<Vec<Option<f64>>> {
        table::numbers(self.sheet.rows.iter().map(|row| row.cell(column)))
    }

    pub fn title(&self, row: usize) -> &str {
        let header = &self.sheet.header;
        let cells = [TITLE, FILE].map(|names| {
            header.position(names).map_or("", |column| self.sheet.rows[row].cell(column))
        });
        cells.into_iter().find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    /// Only a column of whole numbers from 0 to 3 is taken for Bechdel ratings: “rating” may be stars.
    pub fn rating_column(&self) -> Option<usize> {
        let is_rating = |numbers: Vec<Option<f64>>| {
            numbers.iter().flatten().all(|number| [0.0, 1.0, 2.0, 3.0].contains(number))
        };
        RATING
            .iter()
            .filter_map(|name| self.sheet.header.position(&[name]))
            .find(|&column| self.numbers(column).is_some_and(is_rating))
    }

    /// Each row's Bechdel rating.
    pub fn ratings(&self) -> Vec<Option<u8>> {
        self.whole_numbers(self.rating_column())
            .map(|rating| rating.map(|rating| rating as u8))
            .collect()
    }

    pub fn years(&self) -> Vec<Option<u16>> {
        self.whole_numbers(self.sheet.header.position(YEAR)).collect()
    }

    fn whole_numbers(&self, column: Option<usize>) -> impl Iterator<Item = Option<u16>> {
        let numbers = column
            .and_then(|column| self.numbers(column))
            .unwrap_or_else(|| vec![None; self.sheet.rows.len()]);
        numbers.into_iter().map(|number| number.map(|number| number as u16))
    }

    pub fn index(&self) -> Index {
        let mut index =
            Index { by_file: HashMap::new(), by_title: HashMap::new(), years: self.years() };
        let [file, title] =
            [FILE, TITLE].map(|names| self.sheet.header.position(names).unwrap_or(usize::MAX));
        for (place, row) in self.sheet.rows.iter().enumerate() {
            let name = row.cell(file).rsplit(['/', '\\']).next().unwrap_or_default();
            index.by_file.entry(folded(name)).or_default().push(place);
            let mut keys = vec![title_key(name), title_key(row.cell(title))];
            keys.dedup();
            keys.into_iter()
                .filter(|key| !key.is_empty())
                .for_each(|key| index.by_title.entry(key).or_default().push(place));
        }
        index
    }
}

pub struct Index {
    by_file: HashMap<String, Vec<usize>>,
    by_title: HashMap<String, Vec<usize>>,
    years: Vec<Option<u16>>,
}

impl Index {
    /// The only row for a file name or title. Years, where both are known, tell a remake apart.
    pub fn find(&self, name: &str, year: Option<u16>) -> Option<usize> {
        let rows =
            self.by_file.get(&folded(name)).or_else(|| self.by_title.get(&title_key(name)))?;
        let mut fitting = rows
            .iter()
            .filter(|&&row| self.years[row].zip(year).is_none_or(|(a, b)| a.abs_diff(b) <= 1));
        fitting.next().copied().filter(|_| fitting.next().is_none())
    }
}

/// The same for `The Matrix`, `matrix` and `Matrix,-The.txt`.
pub fn title_key(name: &str) -> String {
    const EXTENSIONS: [&str; 8] =
        [".txt", ".html", ".htm", ".pdf", ".fountain", ".fdx", ".xml", ".spmd"];
    let name = folded(name).replace('&', " and ").replace(['\'', '’'], "");
    let name =
        EXTENSIONS.iter().find_map(|extension| name.strip_suffix(extension)).unwrap_or(&name);
    let words: Vec<&str> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match words[..] {
        ["the" | "a" | "an", ref rest @ ..] | [ref rest @ .., "the"] if !rest.is_empty() => {
            rest.concat()
        }
        [ref rest @ .., "a" | "an"] if name.contains(',') => rest.concat(),
        _ => words.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_among_numbers_is_named_but_a_column_of_text_is_not() {
        let text = "title,gross,rated\nA,1,PG\nB,about 2,12\nC,3,R\nD,n/a,R";
        let mut rows = table::Grid::from_text(text, b',').rows;
        let table =
            FilmTable { name: "films".into(), sheet: Sheet { header: rows.remove(0), rows } };
        let problems: Vec<_> = table.problems().map(|found| (found.line, found.cause)).collect();
        assert_eq!(
            problems,
            [(Some(3), "the column “gross” has “about 2” among its numbers".into())]
        );
    }
}
