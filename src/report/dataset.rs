//! The data behind a result as a tidy table, for R, SPSS or JASP.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::sheets;
use super::table::{Cell, Table};
use crate::text::free_name;
use crate::{InFile, Result, files};

/// SPSS takes none of these for a variable's name, or R does not.
const RESERVED: [&str; 24] = [
    "all", "and", "by", "eq", "ge", "gt", "le", "lt", "ne", "not", "or", "to", "with", "if",
    "else", "for", "in", "while", "repeat", "next", "break", "function", "true", "false",
];
const MOST_NAME_CHARS: usize = 60;

type Rows = dyn Fn() -> Box<dyn Iterator<Item = Vec<Cell>>> + Send + Sync;

/// One row for each case and one column for each variable, unrounded.
#[derive(Clone)]
pub struct Dataset {
    /// Names its file.
    pub name: String,
    /// What a row is.
    pub about: String,
    pub variables: Vec<Variable>,
    /// Made when asked for, since most data never are.
    rows: Arc<Rows>,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    pub meaning: String,
    /// Holds people's names or messages, which leave the program only on request.
    pub is_private: bool,
}

impl Dataset {
    /// `variables` are names with their meanings. Any name will do: it is made fit and unique.
    pub fn new(
        name: &str,
        about: &str,
        variables: &[(impl AsRef<str>, impl AsRef<str>)],
        rows: impl Fn() -> Vec<Vec<Cell>> + Send + Sync + 'static,
    ) -> Self {
        let mut fit: Vec<Variable> = Vec::new();
        for (name, meaning) in variables {
            let stem = identifier(name.as_ref());
            let is_taken = |name: &String| fit.iter().any(|other| other.name == *name);
            let name = free_name(stem.clone(), |number| format!("{stem}_{number}"), is_taken);
            fit.push(Variable { name, meaning: meaning.as_ref().into(), is_private: false });
        }
        let rows: Arc<Rows> = Arc::new(move || Box::new(rows().into_iter()));
        Self { name: name.into(), about: about.into(), variables: fit, rows }
    }

    /// The same for very many rows: each is made as it is written, so that an export can be cancelled.
    pub fn row_by_row(
        name: &str,
        about: &str,
        variables: &[(impl AsRef<str>, impl AsRef<str>)],
        count: usize,
        row: impl Fn(usize) -> Vec<Cell> + Send + Sync + 'static,
    ) -> Self {
        let row = Arc::new(row);
        let rows: Arc<Rows> = Arc::new(move || {
            let row = Arc::clone(&row);
            Box::new((0..count).map(move |place| row(place)))
        });
        Self { rows, ..Self::new(name, about, variables, Vec::new) }
    }

    /// A table as tidy data, in which an interval is two variables.
    pub fn of_table(name: &str, about: &str, table: &Table) -> Self {
        let is_interval = |column: usize| {
            table.rows.iter().any(|row| matches!(row.cells[column], Cell::Interval(..)))
        };
        let are_intervals: Vec<bool> = (0..table.columns.len()).map(is_interval).collect();
        let (mut variables, mut sources) = (Vec::new(), Vec::new());
        for (column, &is_interval) in table.columns.iter().zip(&are_intervals) {
            let meaning = if column.help.is_empty() { &column.name } else { &column.help };
            for end in if is_interval { &[" low", " high"][..] } else { &[""] } {
                variables.push((column.name.replace("95% ", "") + end, meaning));
                sources.push(column);
            }
        }
        let rows = Arc::clone(&table.rows);
        let mut set = Self::new(name, about, &variables, move || {
            let split = |(cell, &is_interval): (&Cell, &bool)| match *cell {
                Cell::Interval(ends, places) => ends.map(|end| Cell::Decimal(end, places)).into(),
                _ => vec![cell.clone(); 1 + usize::from(is_interval)],
            };
            rows.iter()
                .map(|row| row.cells.iter().zip(&are_intervals).flat_map(split).collect())
                .collect()
        });
        for (variable, column) in set.variables.iter_mut().zip(sources) {
            variable.is_private = column.is_private;
        }
        set
    }

    #[must_use]
    pub fn with_private(mut self, names: &[&str]) -> Self {
        for variable in &mut self.variables {
            variable.is_private |= names.contains(&variable.name.as_str());
        }
        self
    }

    pub fn has_private(&self) -> bool {
        self.variables.iter().any(|variable| variable.is_private)
    }

    #[must_use]
    pub fn without_private(&self) -> Self {
        let whole = self.clone();
        let variables = self.variables.iter().filter(|variable| !variable.is_private);
        let rows: Arc<Rows> = Arc::new(move || {
            let all = whole.variables.clone();
            Box::new((whole.rows)().map(move |mut row| {
                let mut variables = all.iter();
                row.retain(|_| variables.next().is_some_and(|variable| !variable.is_private));
                row
            }))
        });
        Self { variables: variables.cloned().collect(), rows, ..self.clone() }
    }

    pub fn rows(&self) -> Vec<Vec<Cell>> {
        (self.rows)().collect()
    }

    fn header(&self) -> Vec<&str> {
        self.variables.iter().map(|variable| variable.name.as_str()).collect()
    }

    /// As xlsx if `path` ends in that, else as CSV.
    pub fn write(&self, path: &Path) -> Result<()> {
        let bytes = if files::has_extension(path, "xlsx") { self.to_xlsx() } else { self.to_csv() };
        crate::jobs::check_own_job()?;
        files::save(path, &bytes.in_file(path)?)
    }

    pub fn to_csv(&self) -> Result<Vec<u8>> {
        sheets::unrounded_csv(&self.header(), (self.rows)())
    }

    /// Its second sheet says what the variables mean.
    fn to_xlsx(&self) -> Result<Vec<u8>> {
        let codebook = Self::codebook([(self.name.clone(), self)]);
        sheets::workbook(|workbook| {
            sheets::add_sheet(workbook, "Data", &self.header(), (self.rows)())?;
            sheets::add_sheet(workbook, "Codebook", &codebook.header(), codebook.rows().into_iter())
        })
    }

    /// The meaning of every variable of some named data sets.
    pub fn codebook<'a>(sets: impl IntoIterator<Item = (String, &'a Self)>) -> Self {
        let mut rows = Vec::new();
        for (name, set) in sets {
            rows.push([&name, "", &set.about].map(Cell::text).into());
            let variables = set.variables.iter();
            rows.extend(variables.map(|variable| {
                [&name, &variable.name, &variable.meaning].map(|text| Cell::text(text)).into()
            }));
        }
        Self::new("codebook", "", &[("data", ""), ("variable", ""), ("meaning", "")], move || {
            rows.clone()
        })
    }
}

impl fmt::Debug for Dataset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dataset").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The plain letters and digits of `text`, in lower case, with `joint` between its words.
pub fn slug(text: &str, joint: &str) -> String {
    let letters: String =
        text.nfkd().filter(|&c| !unicode_normalization::char::is_combining_mark(c)).collect();
    let words = letters.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<&str>>().join(joint).to_lowercase();
    slug.truncate(MOST_NAME_CHARS);
    slug.trim_end_matches(joint).into()
}

fn identifier(name: &str) -> String {
    match slug(name, "_") {
        name if name.is_empty() => "variable".into(),
        name if name.starts_with(|c: char| c.is_ascii_digit()) || RESERVED.contains(&&*name) => {
            format!("v_{name}")
        }
        name => name,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_suit_spss_and_private_variables_come_out_whole() {
        let variables = ["Año (US$)", "ano us", "2nd", "by", "性", "text"].map(|name| (name, ""));
        let data = Dataset::new("", "", &variables, || vec![(0..6).map(Cell::Count).collect()]);
        let public = data.with_private(&["text", "v_2nd"]).without_private();
        let names: Vec<&str> = public.variables.iter().map(|variable| &*variable.name).collect();
        assert_eq!(names, ["ano_us", "ano_us_2", "v_by", "variable"]);
        assert_eq!(public.rows(), [[0, 1, 3, 4].map(Cell::Count)]);
    }
}
