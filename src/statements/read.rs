//! Statements from lines of text, tables and Word documents.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::corpus::{Corpus, Statement, parse_label};
use super::rows::{Table, is_header, is_labelled_text};
pub use super::rows::{is_table, names_statements};
use super::word_document::{is_word_document, paragraphs};
use crate::jobs::Progress;
use crate::report::wording::shortened;
use crate::table::{Grid, Head, refuse_other_kinds, trimmed};
use crate::text::sentences;
use crate::{Error, InFile, Problem, Result, files};

pub(super) const MOST_FILE_BYTES: u64 = 1_000_000_000;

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

/// Whether a file that could be anything is best taken for statements.
pub fn looks_like_statements(head: &Head) -> bool {
    let is_wordy = |grid: &Grid| {
        2 * grid.rows.iter().filter(|row| row.cell(0).split(' ').count() > 3).count()
            > grid.rows.len()
    };
    head.has(is_header)
        || head.grids().iter().any(|grid| is_labelled_text(grid, false) && is_wordy(grid))
        || head.grids().first().is_some_and(|grid| is_wordy(grid) && reads_as_prose(grid))
}

fn reads_as_prose(grid: &Grid) -> bool {
    let is_prose =
        |text: &&str| text.split([',', ';']).any(|clause| clause.split_whitespace().count() > 3);
    2 * grid.rows.iter().map(|row| row.cell(0)).filter(is_prose).count() > grid.rows.len()
}

/// Fails with [`Error::WhichTextColumn`] for a table in which the text's column is not evident.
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

/// What [`read`] would find wrong with the start of a file.
pub fn check(head: &Head) -> Result<()> {
    let path = head.input().path();
    if is_word_document(path) {
        return paragraphs(path).map(drop).in_file(path);
    }
    head.check()?;
    Table::find(&Source::default(), head).map(drop)
}

fn read_rows(path: &Path, source: &Source, corpus: &mut Corpus, progress: &Progress) -> Result<()> {
    let head = Head::of(path)?;
    head.check()?;
    let is_table = is_table(&head);
    match Table::find(source, &head)? {
        Some(table) => table.read_into(corpus, progress)?,
        None => corpus.statements = lines(path)?,
    }
    let is_like_a_header = |first: &&Statement| {
        first.line == 1
            && first.label.is_none()
            && (first.text.split(' ').count() <= 2 || first.text.ends_with(['?', ':']))
    };
    if let Some(first) = corpus.statements.first().filter(is_like_a_header).filter(|_| is_table) {
        let cause = format!(
            "no column is named “text”, so “{}” was scored too",
            shortened(&first.text, 60)
        );
        corpus.problems.push(
            Problem::new(&corpus.name, cause, "If that is a header, name it “text”")
                .at_line(Some(1)),
        );
    }
    Ok(())
}

fn lines(path: &Path) -> Result<Vec<Statement>> {
    let bytes = files::read_at_most(path, MOST_FILE_BYTES, "statements")?;
    let text = refuse_other_kinds(&bytes).and_then(|()| files::decode(&bytes)).in_file(path)?;
    let lines = text
        .split('\n')
        .zip(1..)
        .flat_map(|(line, number)| line.split('\r').map(move |line| (trimmed(line), number)));
    Ok(lines
        .filter(|(line, _)| !line.is_empty())
        .map(|(line, number)| Statement::new(line, number))
        .collect())
}
