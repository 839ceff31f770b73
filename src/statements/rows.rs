//! Statements in a table: which row is the header, and what each row says.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::sync::Arc;

use super::corpus::{Corpus, Statement, parse_label};
use super::read::{MOST_FILE_BYTES, Source};
use crate::jobs::Progress;
use crate::report::wording::{counted, shortened, some_of};
use crate::table::{Grid, Head, Records, Row, trimmed, unguarded};
use crate::{Error, Problem, Result, lists};

const TEXT: &[&str] = &[
    "text",
    "statement",
    "sentence",
    "tweet",
    "comment",
    "post",
    "remark",
    "quote",
    "texts",
    "statements",
    "sentences",
    "tweets",
    "comments",
    "remarks",
    "quotes",
];
const REMARKS: [&str; 4] = ["comment", "comments", "remark", "remarks"];
const LABEL: &[&str] = &["label", "labels", "sexist", "label_sexist", "is_sexist", "class"];

pub fn is_header(row: &Row) -> bool {
    row.position(TEXT).is_some()
}

/// Whether a table of several columns is one of statements. Any table may have a few remarks.
pub fn names_statements(head: &Head) -> bool {
    let is_wide_header = |row: &Row| is_header(row) && is_wide(row) && !lists::is_header(row);
    head.find(is_wide_header).is_some_and(|(grid, header)| {
        let (header, rows) = (&grid.rows[header], &grid.rows[header + 1..]);
        let text = TEXT.iter().find_map(|name| header.position(&[name])).unwrap_or(0);
        let wordy = rows.iter().filter(|row| row.cell(text).contains(' ')).count();
        !REMARKS.contains(&header.cell(text).to_lowercase().as_str())
            || header.position(LABEL).is_some()
            || 2 * wordy > rows.len()
    })
}

/// By its form, by its name, or by rows that are as wide as a header.
pub fn is_table(head: &Head) -> bool {
    let is_named_so =
        |end: &OsStr| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv");
    let is_even = |(grid, header): (&Grid, usize)| {
        let (header, rows) = (&grid.rows[header], &grid.rows[header + 1..]);
        let even = rows.iter().filter(|row| row.cells.len() == header.cells.len()).count();
        is_wide(header) && even > 1 && 10 * even >= 9 * rows.len()
    };
    head.is_surely_a_table()
        || head.input().path().extension().is_some_and(is_named_so)
        || head.find(is_header).is_some_and(is_even)
}

fn is_wide(row: &Row) -> bool {
    row.filled().count() > 1
}

fn last_label(row: &Row) -> Option<&String> {
    row.filled().last().filter(|cell| is_wide(row) && parse_label(cell).is_some())
}

/// The paper's layout: text and label, with no header. Lines of prose may well end in “, no”, so
/// such labels count only in a file that is named as a table.
pub(super) fn is_labelled_text(grid: &Grid, is_table: bool) -> bool {
    let is_telling = |label: &&String| {
        is_table
            || label.starts_with(['0', '1'])
            || label.to_lowercase().contains("sexist")
            || label.eq_ignore_ascii_case("neutral")
    };
    let rows = &grid.rows[title_rows(grid)..];
    let labelled: Vec<&Row> =
        rows.iter().filter(|row| last_label(row).filter(is_telling).is_some()).collect();
    let needed = if labelled.iter().all(|row| row.filled().count() == 2) { 0.6 } else { 0.9 };
    !labelled.is_empty() && labelled.len() as f32 >= needed * rows.len() as f32
}

/// The rows above the first label, where an empty line parts them from it and more rows follow.
fn title_rows(grid: &Grid) -> usize {
    let first = grid.header(|row| last_label(row).is_some()).unwrap_or(0);
    let is_apart = |rows: &[Row]| {
        rows[0].line + 1 + rows[0].cells.concat().matches('\n').count() < rows[1].line
    };
    let mut gaps = grid.rows.windows(2).map(is_apart);
    let is_title = first > 0
        && 2 * first < grid.rows.len()
        && gaps.nth(first - 1) == Some(true)
        && gaps.next() == Some(false);
    if is_title { first } else { 0 }
}

#[derive(Clone, Copy)]
enum Layout {
    Columns {
        text: usize,
        label: Option<usize>,
        group: Option<usize>,
    },
    /// The label is the last cell, and the text all that comes before it.
    TextAndLabel,
    /// All cells are one text that has commas.
    Text,
}

pub(super) struct Table {
    records: Records,
    layout: Layout,
    has_header: bool,
    /// About the first row.
    doubt: Option<&'static str>,
}

impl Table {
    /// None for a file that is lines of text.
    pub fn find(source: &Source, head: &Head) -> Result<Option<Self>> {
        let (path, is_table) = (head.input().path(), is_table(head));
        let names_text = |row: &Row| match (&source.text_column, number(&source.text_column)) {
            (None, _) => {
                is_header(row)
                    && (is_table || row.line <= 3 && row.filled().all(|cell| !cell.contains(' ')))
            }
            (Some(name), None) => row.position(&[name]).is_some(),
            (_, Some(column)) => column < row.cells.len() && (is_wide(row) || !head.has(is_wide)),
        };
        if source.text_column.is_some() || head.has(names_text) {
            let needs = format!("a column “{}”", source.text_column.as_deref().unwrap_or("text"));
            return Self::with_columns(
                Records::find(head, MOST_FILE_BYTES, names_text, &needs)?,
                source,
            )
            .map(Some)
            .map_err(|error| error.in_file(path));
        }
        if let Some(grid) = head.grids().iter().find(|grid| is_labelled_text(grid, is_table)) {
            return Ok(Some(Self::without_names(head, grid)));
        }
        if let Some(grid) = head.grids().iter().find(|grid| {
            is_table && grid.width() > 1 && (head.is_surely_a_table() || has_even_rows(grid))
        }) {
            let rows = grid.rows.iter().skip_while(|row| !is_wide(row)).take(7).cloned().collect();
            return Err(Error::WhichTextColumn {
                path: path.into(),
                grid: Arc::new(Grid { rows }),
            });
        }
        // A spreadsheet saves one column as CSV with quotes around the cells that need them.
        let may_be_one_column = head.is_surely_a_table() || is_table && head.has_quoted_line();
        let column = head.grids().iter().find(|grid| may_be_one_column && grid.width() == 1);
        Ok(column.map(|grid| Self {
            records: Records::under(head, grid, 0, MOST_FILE_BYTES),
            layout: Layout::Text,
            has_header: false,
            doubt: None,
        }))
    }

    /// Texts and labels, perhaps under a title or a header of unusual names.
    fn without_names(head: &Head, grid: &Grid) -> Self {
        let (titles, first) = (title_rows(grid), &grid.rows[0]);
        let is_heading = titles > 0
            || last_label(first).is_none()
                && (first.cells.len() == 1
                    || is_wide(first) && first.cell(0).split(' ').count() <= 2);
        let is_only_unlabelled =
            grid.rows.iter().rposition(|row| last_label(row).is_none()) == Some(0);
        Self {
            records: Records::under(head, grid, titles.saturating_sub(1), MOST_FILE_BYTES),
            layout: Layout::TextAndLabel,
            has_header: is_heading,
            doubt: match is_heading {
                true => Some("It was taken for a title or a header, and not scored"),
                false => is_only_unlabelled
                    .then_some("It has no label, and was scored. If it is a title, remove it"),
            },
        }
    }

    fn with_columns(records: Records, source: &Source) -> Result<Self> {
        let header = &records.header;
        let column = |choice: &Option<String>, usual: &[&str]| match choice {
            Some(name) => header
                .position(&[name])
                .or(number(choice))
                .filter(|&column| column < header.cells.len())
                .map(Some)
                .ok_or_else(|| Error::new(format!("the table has no column “{name}”."))),
            None => Ok(usual.iter().find_map(|name| header.position(&[name]))),
        };
        let layout = match column(&source.text_column, TEXT)? {
            Some(text) if header.cells.len() > 1 => Layout::Columns {
                text,
                label: column(&source.label_column, LABEL)?,
                group: header.position(&["group"]),
            },
            _ => Layout::Text,
        };
        let is_doubtful = !source.no_header
            && number(&source.text_column)
                .is_some_and(|text| header.cell(text).split(' ').count() > 2);
        Ok(Self { records, layout, has_header: !source.no_header, doubt: is_doubtful.then_some("It was taken for the header. If it is a statement, say so with --no-header or in the column chooser") })
    }

    pub fn read_into(&self, corpus: &mut Corpus, progress: &Progress) -> Result<()> {
        let (header, mut lapses) = (&self.records.header, Vec::new());
        for part in self.records.fold_from(!self.has_header, progress, |part, line, record| {
            self.add(part, line, record)
        })? {
            corpus.statements.extend(part.statements);
            lapses.extend(part.lapses);
        }
        corpus.problems.extend(self.records.unread_sheets.clone());
        let mut report = |line: usize, cause: String, action: &str| {
            corpus.problems.push(Problem::new(&corpus.name, cause, action).at_line(Some(line)))
        };
        if let Some(doubt) = self.doubt {
            report(
                header.line,
                format!("the first row is “{}”", shortened(&header.cells.join(", "), 60)),
                doubt,
            );
        }
        let lines = |wanted: fn(&Lapse) -> bool| {
            Some(
                lapses
                    .iter()
                    .filter(|(_, lapse)| wanted(lapse))
                    .map(|(line, _)| *line)
                    .collect::<Vec<usize>>(),
            )
            .filter(|lines| !lines.is_empty())
        };
        let kinds = [
            (lines(|lapse| *lapse == Lapse::NoText), "with no text", "Left out"),
            (
                lines(|lapse| *lapse == Lapse::ExtraCells),
                "with more cells than the header",
                "The extra cells were taken for commas in the text",
            ),
            (
                lines(|lapse| *lapse == Lapse::OpenQuote),
                "with a quotation mark that seems not to be closed",
                "The lines after it became part of that statement. Close or remove the mark",
            ),
        ];
        for (lines, what, action) in kinds {
            lines.into_iter().for_each(|lines| {
                report(lines[0], format!("{} {what}", counted(lines.len(), "row")), action)
            });
        }
        if let Some(lines) = lines(|lapse| matches!(lapse, Lapse::Label(_))) {
            let odd: BTreeSet<&String> = lapses
                .iter()
                .filter_map(
                    |(_, lapse)| if let Lapse::Label(label) = lapse { Some(label) } else { None },
                )
                .collect();
            let cause = format!(
                "{} with a label that is not 1 or 0, yes or no, or sexist or neutral: {}",
                counted(lines.len(), "row"),
                some_of(&Vec::from_iter(odd))
            );
            // Codes such as 1 and 2 would otherwise leave a file of one class.
            let is_another_coding = [true, false].iter().any(|&class| {
                corpus.statements.iter().all(|statement| statement.label != Some(class))
            });
            report(
                lines[0],
                cause,
                if is_another_coding {
                    "No label of the file was used. Write 1 for sexist and 0 for not"
                } else {
                    "Scored, but taken as unlabelled"
                },
            );
            corpus
                .statements
                .iter_mut()
                .filter(|_| is_another_coding)
                .for_each(|statement| statement.label = None);
        }
        Ok(())
    }

    fn add(&self, part: &mut Part, line: usize, record: &[Cow<'_, str>]) {
        let mut cells: Vec<&str> = record.iter().map(|cell| &**cell).collect();
        let given = cells.len();
        // Tables that were put end to end repeat their header.
        if self.has_header && given > 1 && cells == self.records.header.cells {
            return;
        }
        let margin = cells.iter().take_while(|cell| cell.is_empty()).count();
        cells.truncate(
            cells.iter().rposition(|cell| !trimmed(cell).is_empty()).map_or(0, |last| last + 1),
        );
        let cell = |column: Option<usize>| {
            column.and_then(|column| cells.get(column)).map_or("", |cell| trimmed(cell))
        };
        let (width, last) = (self.records.header.cells.len(), cells.len().saturating_sub(1));
        let extra = if matches!(self.layout, Layout::Columns { .. }) {
            cells.len().saturating_sub(width)
        } else {
            0
        };
        let (text, label, group) = match self.layout {
            Layout::Columns { text, label, group } => {
                let moved = |column: usize| if column > text { column + extra } else { column };
                (text..=text + extra, cell(label.map(moved)), cell(group.map(moved)))
            }
            // A last cell of one word is a label, if perhaps a mistyped one.
            Layout::TextAndLabel
                if last > 0
                    && (parse_label(cell(Some(last))).is_some() || !cells[last].contains(' ')) =>
            {
                (margin..=last - 1, cell(Some(last)), "")
            }
            Layout::TextAndLabel | Layout::Text => (margin..=last, "", ""),
        };
        let text = cells.get(text).unwrap_or_default().join(&self.records.separator());
        let (text, answer) = (unguarded(trimmed(&text)), parse_label(label));
        let lapses = [
            text.is_empty().then_some(Lapse::NoText),
            (extra > 0).then_some(Lapse::ExtraCells),
            (given != width && text.contains('\n')).then_some(Lapse::OpenQuote),
            (answer.is_none() && !matches!(label, "" | "NA"))
                .then(|| Lapse::Label(shortened(label, 30))),
        ];
        part.lapses.extend(lapses.into_iter().flatten().map(|lapse| (line, lapse)));
        if !text.is_empty() {
            part.statements.push(Statement {
                label: answer,
                group: (!group.is_empty()).then(|| group.into()),
                ..Statement::new(text, line)
            });
        }
    }
}

#[derive(Default)]
struct Part {
    statements: Vec<Statement>,
    /// With their lines.
    lapses: Vec<(usize, Lapse)>,
}

#[derive(PartialEq)]
enum Lapse {
    NoText,
    ExtraCells,
    OpenQuote,
    Label(String),
}

fn number(choice: &Option<String>) -> Option<usize> {
    crate::table::column_number(choice.as_ref()?)
}

/// The commas of prose do not make rows of one width.
fn has_even_rows(grid: &Grid) -> bool {
    let widths: Vec<usize> = grid.rows.iter().map(|row| row.cells.len()).collect();
    let even = widths.iter().filter(|&&width| width == grid.width()).count();
    widths.len() > 1
        && 10 * even >= 9 * (widths.len() - 1)
        && widths[widths.len().min(3) - 1] > 1
        && even > 1
}
