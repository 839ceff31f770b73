//! Reports as one document, with numbered figures and tables. `html` and `docx` set the same parts.

use std::collections::HashSet;
use std::path::Path;

use super::drawing::{COLUMNS_MM, Drawing, Look};
use super::prose::{self, Run};
use super::wording::{count, counted};
use super::{Block, Figure, Report, Table, WriteUp, apa};
use crate::jobs::Progress;
use crate::{Error, InFile, Problem, Result, files};

/// Between the margins of A4 or letter paper.
pub const TEXT_WIDTH_MM: f32 = 160.0;
const MOST_PROBLEMS: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Manuscript {
    pub title: String,
    /// Small print under the title.
    pub preface: Vec<String>,
    pub chapters: Vec<Chapter>,
    pub is_grey: bool,
}

#[derive(Clone, Debug)]
pub struct Chapter {
    /// May be empty.
    pub title: String,
    pub report: Report,
    /// In print.
    pub starts_page: bool,
}

impl Chapter {
    pub fn new(title: impl Into<String>, report: Report) -> Self {
        Self { title: title.into(), report, starts_page: false }
    }
}

/// What a paragraph is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Chapter,
    Heading,
    /// The result in one sentence.
    Lead,
    Body,
    Note,
    Caution,
    Problem,
    Reference,
}

pub enum Part<'a> {
    Text(Role, Vec<Run>),
    /// With its number.
    Figure(usize, &'a Figure),
    Table(usize, &'a Table),
    PageBreak,
}

impl Manuscript {
    pub fn of(title: impl Into<String>, report: Report) -> Self {
        Self { title: title.into(), chapters: vec![Chapter::new("", report)], ..Self::default() }
    }

    /// As a Word document if the name ends in `.docx`, else as HTML.
    pub fn write(&self, path: &Path, progress: &Progress) -> Result<()> {
        let is_word = files::has_extension(path, "docx");
        // A slip of the hand must not turn a project, lesson or review file into a web page.
        let is_page = ["html", "htm"].iter().any(|ending| files::has_extension(path, ending));
        if path.is_file() && !is_word && !is_page {
            let advice = "this file exists, and is left as it is. Choose a name that ends in .html or .docx.";
            return Err(Error::new(advice).in_file(path));
        }
        let bytes =
            if is_word { self.to_docx(progress).in_file(path)? } else { self.to_html().into() };
        progress.check()?;
        files::save(path, &bytes)
    }

    /// With people's names and messages either shown throughout, or gone.
    #[must_use]
    pub fn for_export(mut self, with_private: bool) -> Self {
        for chapter in &mut self.chapters {
            chapter.report = std::mem::take(&mut chapter.report).for_export(with_private);
        }
        self
    }

    /// Those of all chapters together.
    pub fn write_up(&self) -> WriteUp {
        let mut all = WriteUp::default();
        self.chapters.iter().for_each(|chapter| all.append(&chapter.report.write_up));
        all
    }

    /// Everything after the title.
    pub fn parts(&self) -> Vec<Part<'_>> {
        let mut parts: Vec<Part<'_>> =
            self.preface.iter().map(|note| text(Role::Note, note)).collect();
        let (mut figures, mut tables) = (1.., 1..);
        for Chapter { title, report, starts_page } in &self.chapters {
            parts.extend(starts_page.then_some(Part::PageBreak));
            parts.extend([text(Role::Chapter, title), text(Role::Lead, &report.headline)]);
            parts.extend(
                report
                    .write_up
                    .results_paragraphs()
                    .into_iter()
                    .map(|runs| Part::Text(Role::Body, runs)),
            );
            let problems_place =
                report.blocks.iter().position(|block| matches!(block, Block::Problems));
            for (place, block) in report.blocks.iter().enumerate() {
                match block {
                    Block::Heading(heading) => parts.push(text(Role::Heading, heading)),
                    Block::Sentence(sentence) => {
                        parts.push(text(Role::Body, &prose::for_print(sentence)))
                    }
                    Block::Note(note) => parts.push(text(Role::Note, &prose::for_print(note))),
                    Block::Caution(caution) => parts.push(text(Role::Caution, caution)),
                    Block::Figures(own) => parts.extend(
                        own.iter()
                            .zip(&mut figures)
                            .map(|(figure, number)| Part::Figure(number, figure)),
                    ),
                    Block::Tables(own) => {
                        let filled = own
                            .iter()
                            .filter(|table| !table.rows.is_empty() && !table.columns.is_empty());
                        parts.extend(
                            filled
                                .zip(&mut tables)
                                .map(|(table, number)| Part::Table(number, table)),
                        )
                    }
                    Block::Problems if problems_place == Some(place) => {
                        parts.extend(problems(&report.problems))
                    }
                    Block::Problems => {}
                }
            }
            if problems_place.is_none() {
                parts.extend(problems(&report.problems));
            }
            parts.extend(section(
                Role::Heading,
                "Method",
                Role::Body,
                report.write_up.methods_paragraphs(),
            ));
        }
        parts.extend(section(
            Role::Chapter,
            "References",
            Role::Reference,
            self.write_up().references(),
        ));
        parts.retain(|part| !matches!(part, Part::Text(_, runs) if runs.is_empty()));
        parts
    }

    /// The title and the note are set as text around it.
    pub(super) fn draw(&self, figure: &Figure) -> Drawing {
        let width_mm = Some(if figure.is_wide() { TEXT_WIDTH_MM } else { COLUMNS_MM[1] });
        figure.draw(&Look { width_mm, is_grey: self.is_grey, has_title: false, ..Look::default() })
    }

    pub(super) fn note_on(&self, figure: &Figure) -> Option<Vec<Run>> {
        apa::note(&figure.printed_caption(self.is_grey))
    }
}

impl Table {
    /// At most so many of its rows, with a note if there are more.
    pub(super) fn abridged(&self, most: usize) -> Self {
        if self.rows.len() <= most {
            return self.clone();
        }
        let note = format!(
            "These are the first {} of {}. Export the table for the rest.",
            count(most),
            counted(self.rows.len(), "row")
        );
        self.with_rows(0..most).with_note(note)
    }
}

fn text<'a>(role: Role, text: &str) -> Part<'a> {
    Part::Text(role, prose::runs(text))
}

/// Nothing, if there are no paragraphs.
fn section<'a>(
    rank: Role,
    heading: &str,
    role: Role,
    paragraphs: Vec<Vec<Run>>,
) -> impl Iterator<Item = Part<'a>> + use<'a> {
    let heading = (!paragraphs.is_empty()).then(|| text(rank, heading));
    heading.into_iter().chain(paragraphs.into_iter().map(move |runs| Part::Text(role, runs)))
}

fn problems<'a>(problems: &[Problem]) -> impl Iterator<Item = Part<'a>> + use<'a> {
    // A reader has no use for the folders on the author's computer.
    let shown = |problem: &Problem| match Path::new(&problem.source) {
        path if path.is_absolute() => {
            Problem { source: files::file_name(path), ..problem.clone() }.to_string()
        }
        _ => problem.to_string(),
    };
    let mut seen = HashSet::new();
    let mut lines: Vec<String> =
        problems.iter().map(shown).filter(|line| seen.insert(line.clone())).collect();
    if lines.len() > MOST_PROBLEMS {
        let rest = lines.split_off(MOST_PROBLEMS).len();
        lines.push(format!("And {} more.", count(rest)));
    }
    let lines = lines.iter().map(|line| vec![Run::plain(line)]).collect();
    section(Role::Note, "Dropped, guessed or changed:", Role::Problem, lines)
}
