//! Statements from lines of text, tables and Word documents.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::corpus::{Corpus, Statement, parse_label};
use crate::jobs::Progress;
use crate::report::wording::{counted, shortened, some_of};
use crate::table::{self, Grid, Head, Records, Row, trimmed, unguarded};
use crate::text::sentences;
use crate::{Error, InFile, Problem, Result, files};

const MOST_FILE_BYTES: u64 = 1_000_000_000;
const MOST_DOCUMENT_BYTES: u64 = 200_000_000;
const TEXT: &[&str] = &[
    "text",
    "statement",
    "sentence",
    "texts",
    "statements",
    "sentences",
    "tweet",
    "comment",
    "post",
];
const LABEL: &[&str] = &["label", "labels", "sexist", "label_sexist", "is_sexist", "class"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Source {
    /// None for the sample.
    pub file: Option<PathBuf>,
    /// Each by name, or by number from 1.
    pub text_column: Option<String>,
    pub label_column: Option<String>,
    /// With numbered columns: the first row is already a statement.
    pub no_header: bool,
    /// Makes each sentence a statement of its own, as it always is in a Word document.
    pub by_sentence: bool,
}

pub fn is_header(row: &Row) -> bool {
    row.position(TEXT).is_some()
}

/// The paper's layout: text and label, with no header.
fn is_labelled_text(grid: &Grid) -> bool {
    let labelled = grid.rows.iter().filter(|row| {
        row.filled().count() > 1
            && row.filled().last().is_some_and(|cell| parse_label(cell).is_some())
    });
    let labelled: Vec<&Row> = labelled.collect();
    // A few lines of prose may well end in “, no”.
    let needed = if labelled.iter().all(|row| row.filled().count() == 2) { 0.6 } else { 0.9 };
    let is_numbered =
        |row: &&Row| row.filled().last().is_some_and(|cell| cell.starts_with(['0', '1']));
    (labelled.len() > 1 || labelled.iter().any(is_numbered))
        && labelled.len() as f32 >= needed * grid.rows.len() as f32
}

/// Whether a file that could be anything is best taken for statements.
pub fn looks_like_statements(head: &Head) -> bool {
    let is_wordy = |grid: &Grid| {
        2 * grid.rows.iter().filter(|row| row.cell(0).split(' ').count() > 3).count()
            > grid.rows.len()
    };
    head.has(is_header)
        || head.grids().iter().any(|grid| is_labelled_text(grid) && is_wordy(grid))
        || head.grids().first().is_some_and(|grid| is_wordy(grid) && reads_as_prose(grid))
}

fn reads_as_prose(grid: &Grid) -> bool {
    let is_prose =
        |text: &&str| text.split([',', ';']).any(|clause| clause.split_whitespace().count() > 3);
    2 * grid.rows.iter().map(|row| row.cell(0)).filter(is_prose).count() > grid.rows.len()
}

pub fn is_word_document(path: &Path) -> bool {
    let archive = std::fs::File::open(path).ok().and_then(|file| zip::ZipArchive::new(file).ok());
    archive.is_some_and(|archive| archive.index_for_name("word/document.xml").is_some())
}

/// Fails with [`Error::WhichColumn`] for a table in which the text's column is not evident.
pub fn read(source: &Source, progress: &Progress) -> Result<Corpus> {
    let Some(path) = &source.file else { return Ok(sample()) };
    let mut corpus = Corpus { name: files::file_name(path), ..Corpus::default() };
    let is_document = is_word_document(path);
    if is_document {
        corpus.statements = paragraphs(path).in_file(path)?;
    } else {
        read_rows(path, source, &mut corpus, progress)?;
    }
    if is_document || source.by_sentence {
        let split = |whole: &Statement| {
            sentences(&whole.text)
                .into_iter()
                .map(|range| Statement::new(&whole.text[range], whole.line))
                .collect::<Vec<_>>()
        };
        if corpus.statements.iter().any(|statement| statement.label.is_some()) {
            corpus.problems.push(Problem::new(
                &corpus.name,
                "its labels are for whole rows, which were split into sentences",
                "The labels were not used",
            ));
        }
        corpus.statements = corpus.statements.iter().flat_map(split).collect();
    }
    if corpus.statements.is_empty() {
        return Err(Error::new("the file is empty: it holds no statements.").in_file(path));
    }
    Ok(corpus)
}

fn sample() -> Corpus {
    let rows = Grid::from_text(include_str!("../../assets/sample-statements.tsv"), b'\t')
        .rows
        .into_iter()
        .skip(1);
    let statements = rows.map(|row| Statement {
        label: parse_label(row.cell(1)),
        ..Statement::new(row.cell(0), row.line - 1)
    });
    Corpus {
        name: "the invented sample".into(),
        is_invented: true,
        statements: statements.collect(),
        problems: Vec::new(),
    }
}

/// Where a row's parts are. Without a column for the text, it is all that comes before the label.
#[derive(Clone, Copy, Default)]
struct Layout {
    text: Option<usize>,
    label: Option<usize>,
    group: Option<usize>,
}

fn read_rows(path: &Path, source: &Source, corpus: &mut Corpus, progress: &Progress) -> Result<()> {
    let head = Head::of(path)?;
    if head.starts_with(b"%PDF") {
        return Err(Error::new("this is a PDF. Copy its text and paste it, or save it as plain text or a Word document.").in_file(path));
    }
    let number = |choice: &Option<String>| choice.as_ref()?.parse::<usize>().ok()?.checked_sub(1);
    let is_wide = |row: &Row| row.filled().count() > 1;
    let is_table = head.is_workbook()
        || path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"));
    let names_text = |row: &Row| match (&source.text_column, number(&source.text_column)) {
        (None, _) => {
            is_header(row)
                && (is_table || row.line <= 3 && row.filled().all(|cell| !cell.contains(' ')))
        }
        (Some(name), None) => row.position(&[name]).is_some(),
        (_, Some(column)) => column < row.cells.len() && (is_wide(row) || !head.has(is_wide)),
    };
    let open = |is_header: &dyn Fn(&Row) -> bool| {
        Records::open(
            path,
            MOST_FILE_BYTES,
            is_header,
            &format!("a column “{}”", source.text_column.as_deref().unwrap_or("text")),
        )
    };

    let (records, layout, has_header) = if source.text_column.is_some() || head.has(names_text) {
        let records = open(&names_text)?;
        let column = |choice: &Option<String>, usual: &[&str]| match choice {
            Some(name) => records
                .header
                .position(&[name])
                .or(number(choice))
                .filter(|&column| column < records.header.cells.len())
                .map(Some)
                .ok_or_else(|| {
                    Error::new(format!("the table has no column “{name}”.")).in_file(path)
                }),
            None => Ok(usual.iter().find_map(|name| records.header.position(&[name]))),
        };
        let text = column(&source.text_column, TEXT)?.filter(|_| records.header.cells.len() > 1);
        let layout = Layout {
            text,
            label: column(&source.label_column, LABEL)?,
            group: records.header.position(&["group"]),
        };
        (records, layout, !source.no_header)
    } else if head.grids().iter().any(is_labelled_text) {
        let is_labelled = |row: &Row| {
            is_wide(row) && row.filled().last().is_some_and(|cell| parse_label(cell).is_some())
        };
        (open(&is_labelled)?, Layout { label: Some(usize::MAX), ..Layout::default() }, false)
    } else if let Some(grid) = head
        .grids()
        .iter()
        .find(|grid| is_table && grid.width() > 1 && (head.is_workbook() || has_even_rows(grid)))
    {
        return Err(Error::WhichTextColumn {
            path: path.into(),
            grid: Arc::new(Grid {
                rows: grid.rows.iter().skip_while(|row| !is_wide(row)).take(7).cloned().collect(),
            }),
        });
    } else if head.is_workbook() {
        (open(&|_| true)?, Layout::default(), false)
    } else {
        return read_lines(path, is_table, corpus);
    };

    let separator = records.separator();
    let add = |(statements, unread): &mut (Vec<Statement>, Vec<(usize, String)>),
               line: usize,
               record: &csv::StringRecord| {
        let mut cells: Vec<&str> = record.iter().collect();
        cells.truncate(
            cells.iter().rposition(|cell| !trimmed(cell).is_empty()).map_or(0, |last| last + 1),
        );
        let cell = |column: Option<usize>| {
            column.and_then(|column| cells.get(column)).map_or("", |cell| trimmed(cell))
        };
        let last = cells
            .len()
            .checked_sub(1)
            .filter(|&last| last > 0 && parse_label(cell(Some(last))).is_some());
        let label_column = if layout.label == Some(usize::MAX) { last } else { layout.label };
        let text = layout.text.map_or_else(
            || cells[..label_column.unwrap_or(cells.len()).min(cells.len())].join(&separator),
            |column| cell(Some(column)).into(),
        );
        let label = parse_label(cell(label_column));
        if label.is_none() && !matches!(cell(label_column), "" | "NA") || trimmed(&text).is_empty()
        {
            unread.push((
                line,
                if trimmed(&text).is_empty() {
                    String::new()
                } else {
                    shortened(cell(label_column), 30)
                },
            ));
        }
        if !trimmed(&text).is_empty() {
            let group = Some(cell(layout.group)).filter(|group| !group.is_empty()).map(Into::into);
            statements.push(Statement {
                label,
                group,
                ..Statement::new(unguarded(trimmed(&text)), line)
            });
        }
    };
    let mut first = <_>::default();
    if !has_header {
        add(&mut first, records.header.line, &records.header_record());
    }
    let (statements, unread): (Vec<_>, Vec<_>) =
        std::iter::once(first).chain(records.fold(progress, add)?).unzip();
    corpus.statements = statements.into_iter().flatten().collect();
    let (empty, mut odd): (Vec<(usize, String)>, Vec<_>) =
        unread.into_iter().flatten().partition(|(_, label)| label.is_empty());
    if let Some((line, _)) = empty.first() {
        corpus.problems.push(
            Problem::new(
                &corpus.name,
                format!("{} with no text", counted(empty.len(), "row")),
                "Left out",
            )
            .at_line(Some(*line)),
        );
    }
    if let Some(&(line, _)) = odd.first() {
        let rows = counted(odd.len(), "row");
        odd.sort_by(|a, b| a.1.cmp(&b.1));
        odd.dedup_by(|a, b| a.1 == b.1);
        let cause = format!(
            "{rows} with a label that is not 1 or 0, yes or no, or sexist or neutral: {}",
            some_of(&odd.iter().map(|(_, label)| label).collect::<Vec<_>>())
        );
        corpus.problems.push(
            Problem::new(&corpus.name, cause, "Scored, but taken as unlabelled")
                .at_line(Some(line)),
        );
    }
    Ok(())
}

/// The commas of prose do not make rows of one width.
fn has_even_rows(grid: &Grid) -> bool {
    let widths: Vec<usize> = grid.rows.iter().map(|row| row.cells.len()).collect();
    widths.len() > 1
        && 10 * widths.iter().filter(|&&width| width == grid.width()).count()
            >= 9 * (widths.len() - 1)
        && widths[widths.len().min(3) - 1] > 1
}

/// A spreadsheet saves one column as CSV with quotes around the cells that hold a comma.
fn read_lines(path: &Path, is_csv: bool, corpus: &mut Corpus) -> Result<()> {
    let text = files::decode_owned(files::read_at_most(path, MOST_FILE_BYTES, "statements")?)
        .in_file(path)?;
    let lines = text
        .split('\n')
        .zip(1..)
        .flat_map(|(line, number)| line.split('\r').map(move |line| (trimmed(line), number)));
    let statements = lines.filter(|(line, _)| !line.is_empty()).map(|(line, number)| {
        match line.strip_prefix('"').and_then(|line| line.strip_suffix('"')) {
            Some(quoted) if is_csv => Statement::new(&quoted.replace("\"\"", "\""), number),
            _ => Statement::new(line, number),
        }
    });
    corpus.statements = statements.collect();
    Ok(())
}

/// Of the document's body, tables included, and of its notes and comments after that.
fn paragraphs(path: &Path) -> Result<Vec<Statement>> {
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(format!(
            "the Word document cannot be read ({cause}). Save it again, or as plain text."
        ))
    };
    let bytes = files::read_at_most(path, MOST_FILE_BYTES, "statements")?;
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let mut found = Vec::new();
    for part in ["document", "footnotes", "endnotes", "comments"] {
        let Ok(file) = archive.by_name(&format!("word/{part}.xml")) else { continue };
        let mut xml = String::new();
        if file
            .take(MOST_DOCUMENT_BYTES)
            .read_to_string(&mut xml)
            .map_err(|error| damaged(&error))? as u64
            == MOST_DOCUMENT_BYTES
        {
            return Err(Error::new("the document unpacks to more than 200 MB, the limit."));
        }
        let document = roxmltree::Document::parse(&xml).map_err(|error| damaged(&error))?;
        let is = |node: &roxmltree::Node<'_, '_>, name: &str| node.tag_name().name() == name;
        // A text box is stored twice, once as a fallback for old programs.
        for paragraph in document
            .descendants()
            .filter(|node| is(node, "p") && !node.ancestors().any(|above| is(&above, "Fallback")))
        {
            let own = paragraph
                .descendants()
                .filter(|node| node.ancestors().find(|above| is(above, "p")) == Some(paragraph));
            let text: String = own
                .filter_map(|node| match node.tag_name().name() {
                    "t" => node.text(),
                    "br" | "cr" => Some("\n"),
                    "tab" => Some(" "),
                    "noBreakHyphen" => Some("-"),
                    _ => None,
                })
                .collect();
            if !table::trimmed(&text).is_empty() {
                found.push(Statement::new(trimmed(&text), found.len() + 1));
            }
        }
    }
    Ok(found)
}
