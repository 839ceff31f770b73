//! Raters' sheets: a column for each rater, a row for each rating, a row for each rater, or a file or
//! worksheet for each.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::lists::WordList;
use crate::report::table::Cell;
use crate::report::wording::counted;
use crate::stats::mean;
use crate::table::{Head, Records, Row, Sheet, numbers, plain};
use crate::{Error, Result, files, table};

const WORD: [&str; 7] = ["word", "words", "item", "trait", "term", "verb", "adjective"];
const RATER: [&str; 14] = [
    "rater",
    "coder",
    "judge",
    "annotator",
    "participant",
    "respondent",
    "raterid",
    "ratername",
    "coderid",
    "annotatorid",
    "participantid",
    "respondentid",
    "responseid",
    "timestamp",
];
const RATING: [&str; 7] = ["rating", "score", "fit", "value", "response", "label", "stereotype"];
const NUMBERING: [&str; 5] = ["id", "no", "nr", "number", "index"];
const REMARKS: [&str; 11] = [
    "remark",
    "remarks",
    "list",
    "concept",
    "category",
    "note",
    "notes",
    "comment",
    "comments",
    "definition",
    "timestamp",
];
const SUMMARIES: [&str; 21] = [
    "mean",
    "average",
    "avg",
    "median",
    "sd",
    "std",
    "stdev",
    "deviation",
    "variance",
    "sum",
    "total",
    "consensus",
    "majority",
    "mittelwert",
    "durchschnitt",
    "standardabweichung",
    "summe",
    "gesamt",
    "moyenne",
    "media",
    "promedio",
];
/// What a survey asks of its raters, or records about them.
const ABOUT_RATERS: [&str; 8] =
    ["age", "gender", "sex", "education", "name", "email", "emailaddress", "duration"];
const MOST_RATINGS: usize = 1_000_000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rater {
    pub file: String,
    pub name: String,
    /// Words with their ratings, as written.
    pub ratings: Vec<(String, String)>,
    /// The columns and rows of the rater's sheet that were not taken for ratings.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passed_over: Vec<String>,
}

fn is_header(row: &Row) -> bool {
    row.filled().count() > 1 && row.position(&WORD).or(row.column(None, &RATER)).is_some()
}

/// Whether a header shows by itself that its table holds ratings.
pub fn names_raters(row: &Row) -> bool {
    let is_rater =
        |cell: &String| RATER[..4].iter().any(|rater| cell.to_lowercase().starts_with(rater));
    row.position(&WORD).is_some() && row.cells.iter().any(is_rater)
}

pub fn read(path: &Path) -> Result<Vec<Rater>> {
    let head = Head::of(path)?;
    let mut sheets = Vec::new();
    for (name, grid) in head.sheet_names().iter().zip(head.grids()) {
        let records =
            grid.header(is_header).map(|at| Records::under(&head, grid, at, Sheet::MOST_BYTES));
        sheets.extend(records.map(|records| (name.clone(), records)));
    }
    if sheets.len() < 2 {
        let needs = "a column “word”, and beside it a column of ratings for each rater";
        sheets = vec![(
            files::file_stem(path),
            Records::find(&head, Sheet::MOST_BYTES, is_header, needs)?,
        )];
    }
    let mut raters: Vec<Rater> = Vec::new();
    for (name, records) in sheets {
        let sheet = Sheet::of(records, false)?;
        let layout = Layout::of(&sheet);
        let mut passed_over = layout.passed_over();
        for (name, word, rating) in layout.ratings(&name) {
            let place = raters
                .iter()
                .rposition(|rater| rater.name.eq_ignore_ascii_case(&name))
                .unwrap_or_else(|| {
                    let (file, passed_over) =
                        (path.display().to_string(), std::mem::take(&mut passed_over));
                    raters.push(Rater { file, name, ratings: Vec::new(), passed_over });
                    raters.len() - 1
                });
            raters[place].ratings.push((table::unguarded(word).into(), rating.into()));
        }
    }
    match raters.iter().map(|rater| rater.ratings.len()).sum() {
        0 => Err(Error::new("the sheet holds no ratings.").in_file(path)),
        1..=MOST_RATINGS => Ok(raters),
        _ => {
            Err(Error::new(format!("the sheet has more than {}.", counted(MOST_RATINGS, "rating")))
                .in_file(path))
        }
    }
}

/// A sheet for one rater to fill in. It is in alphabetical order, which hides the list's own.
pub fn write_blank(list: &WordList, path: &Path) -> Result<()> {
    let words: BTreeSet<&str> = list.words().collect();
    table::write(
        path,
        &["word", "rating"],
        words.into_iter().map(|word| vec![Cell::text(word), Cell::Empty]),
    )
}

/// A file that is opened again replaces its earlier raters.
pub fn add(raters: &mut Vec<Rater>, new: Vec<Rater>) {
    raters.retain(|rater| new.iter().all(|other| other.file != rater.file));
    raters.extend(new);
}

/// Where in a sheet the ratings are.
struct Layout<'a> {
    header: &'a Row,
    word: Option<usize>,
    rater: Option<usize>,
    columns: Vec<usize>,
    rows: &'a [Row],
    /// Means and the like, below the ratings.
    footer: &'a [Row],
}

impl<'a> Layout<'a> {
    fn of(Sheet { header, rows }: &'a Sheet) -> Self {
        let (word, rater) = (header.position(&WORD), header.column(None, &RATER));
        let others =
            (0..header.cells.len()).filter(|&column| ![word, rater].contains(&Some(column)));
        let columns = match word {
            Some(_) => without_derived(rating_columns(header, others, rater.is_some()), rows),
            None => word_columns(header, rows, others),
        };
        let title = word.or(rater).unwrap_or(0);
        let is_footer = |row: &&Row| {
            is_summary(row.cell(title), columns.iter().map(|&column| row.cell(column)))
        };
        let (rows, footer) =
            rows.split_at(rows.len() - rows.iter().rev().take_while(is_footer).count());
        Self { header, word, rater, columns, rows, footer }
    }

    fn passed_over(&self) -> Vec<String> {
        let used: BTreeSet<usize> =
            self.columns.iter().copied().chain(self.word).chain(self.rater).collect();
        let columns = (0..self.header.cells.len()).filter(|column| !used.contains(column));
        let rows = self.footer.iter().map(|row| row.cell(self.word.or(self.rater).unwrap_or(0)));
        let names = columns.map(|column| self.header.cell(column)).chain(rows);
        names.filter(|name| !name.is_empty()).map(String::from).collect()
    }

    /// Each rater, word and rating. `name` is the sheet's.
    fn ratings(&self, name: &str) -> Vec<(String, &'a str, &'a str)> {
        let Self { header, word, rater, ref columns, rows, .. } = *self;
        // Two people can send a form at the same time.
        let is_anonymous = word.is_none() && rater == header.column(None, &["timestamp"]);
        let cells = rows.iter().flat_map(|row| columns.iter().map(move |&column| (row, column)));
        let ratings = cells.map(|(row, column)| {
            let by = match rater {
                Some(_) if is_anonymous => format!("line {}", row.line),
                Some(rater) => row.cell(rater).into(),
                None if columns.len() == 1 => name.into(),
                None => header.cell(column).into(),
            };
            (
                by,
                word.map_or(asked_about(header.cell(column)), |word| row.cell(word)),
                row.cell(column),
            )
        });
        ratings.filter(|(_, word, rating)| !word.is_empty() && !rating.is_empty()).collect()
    }
}

/// Those that hold ratings, where each row has a word.
fn rating_columns(
    header: &Row,
    others: impl Iterator<Item = usize>,
    has_raters: bool,
) -> Vec<usize> {
    let is_rating = |&column: &usize| {
        let name = header.cell(column).to_lowercase();
        // “Rater no. 2” numbers a rater, not the rows.
        let has_digit = name.contains(|c: char| c.is_ascii_digit());
        let is_other = |part: &str| {
            SUMMARIES.contains(&part)
                || REMARKS.contains(&part)
                || NUMBERING.contains(&part) && !has_digit
        };
        // An initial may name a rater, but “M” before “SD” is the mean.
        let is_mean = name == "m" && plain(header.cell(column + 1)) == "sd";
        !plain(&name).is_empty()
            && !is_mean
            && !name.split(|c: char| !c.is_alphabetic()).any(is_other)
    };
    let mut columns: Vec<usize> = others.filter(is_rating).collect();
    let Some(named) = header.column(None, &RATING) else { return columns };
    // Beside several raters' columns, one of labels is the list's own.
    let is_label = header.column(None, &["label", "stereotype"]) == Some(named);
    if !has_raters && (names_raters(header) && columns.len() > 1 || is_label && columns.len() > 2) {
        columns.retain(|&column| column != named);
        return columns;
    }
    vec![named]
}

/// Without those that are the mean or the sum of the raters before them, whatever their names.
fn without_derived(columns: Vec<usize>, rows: &[Row]) -> Vec<usize> {
    /// A mean may be rounded to one decimal.
    const ROUNDING: f64 = 0.051;
    const LEAST_ROWS: usize = 3;
    let (mut kept, mut given) = (Vec::new(), vec![Vec::<f64>::new(); rows.len()]);
    for column in columns {
        let values = numbers(rows.iter().map(|row| row.cell(column))).unwrap_or_default();
        let both =
            || values.iter().zip(&given).filter_map(|(value, given)| Some(((*value)?, given)));
        let follows = |summary: fn(&[f64]) -> f64| {
            both().all(|(value, given)| (value - summary(given)).abs() < ROUNDING)
        };
        // Where all agree, every rater equals the mean.
        let telling = both().filter(|(_, given)| given.iter().any(|rating| *rating != given[0]));
        let has_fraction = values.iter().flatten().any(|value| value.fract() != 0.0);
        let is_derived = telling.count() >= LEAST_ROWS
            && (has_fraction && follows(mean) || follows(|given| given.iter().sum()));
        if !is_derived {
            kept.push(column);
            given.iter_mut().zip(values).for_each(|(given, value)| given.extend(value));
        }
    }
    kept
}

/// Those that are rated words, where each row is a rater.
fn word_columns(header: &Row, rows: &[Row], others: impl Iterator<Item = usize>) -> Vec<usize> {
    let is_word = |&column: &usize| {
        let name = plain(header.cell(column));
        let is_other = [&NUMBERING[..], &REMARKS, &ABOUT_RATERS, &RATER]
            .iter()
            .any(|names| names.contains(&&*name));
        !name.is_empty() && !is_other && !is_summary(&name, rows.iter().map(|row| row.cell(column)))
    };
    others.filter(is_word).collect()
}

/// “Mean” and “average” are also traits, but then their ratings are whole numbers or labels.
fn is_summary<'a>(name: &str, cells: impl Iterator<Item = &'a str> + Clone) -> bool {
    match &*plain(name) {
        "mean" | "average" | "moyenne" | "media" | "m" => {
            numbers(cells).into_iter().flatten().flatten().any(|value| value.fract() != 0.0)
        }
        name => SUMMARIES.contains(&name),
    }
}

/// Forms name a column `How well does it fit? [kind]` or `How well does it fit? - kind`.
fn asked_about(column: &str) -> &str {
    let bracketed = column.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    bracketed.or_else(|| column.rsplit_once(" - ")).map_or(column, |(_, word)| word.trim())
}
