//! What a file is, told from its content.

use std::cell::LazyCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Destination, LogPart};
use crate::app::shell::Workspace;
use crate::concepts::building::ratings::{self, Rater};
use crate::concepts::measures::facts::Facts;
use crate::dialogue::messages;
use crate::dialogue::scripts::cast_table::CastTable;
use crate::dialogue::scripts::film_table::FilmTable;
use crate::dialogue::scripts::{formats, library};
use crate::lessons::{self, Lesson};
use crate::lists::{self, Columns, WordList};
use crate::project::{self, ListId, Project, Saved};
use crate::statements::word_document::is_word_document;
use crate::statements::{models, read};
use crate::table::{Grid, Head, Row};
use crate::{Error, InFile, Problem, Result, associations, files, vectors};

pub enum Opened {
    Project(Box<Project>, Saved),
    Vectors(PathBuf),
    List(WordList, Vec<Problem>),
    Ratings(Vec<Rater>),
    Facts(Facts),
    Scripts(Vec<PathBuf>),
    CastTable(CastTable),
    FilmTable(FilmTable),
    /// With its header and first rows.
    Associations(PathBuf, Grid),
    Participants(PathBuf),
    /// With its first rows, if its columns must be chosen.
    Log(LogPart, PathBuf, Option<Arc<Grid>>),
    Statements(PathBuf),
    Model(PathBuf),
    Lesson(PathBuf, Box<Lesson>),
}

/// The workspace decides only for a file whose content does not.
pub fn read(
    path: &Path,
    destination: Destination,
    workspace: Workspace,
    among_logs: bool,
) -> Result<Opened> {
    let path = &std::path::absolute(path).in_file(path)?;
    // Parsed once, by whichever asks first: for a workbook that takes seconds.
    let head = LazyCell::new(|| Head::of(path));
    let head = || head.as_ref().map_err(Error::clone);
    let destination = match destination {
        Destination::Suitable if lessons::is_lesson(path) => {
            return Ok(Opened::Lesson(recordable(path)?, Box::new(Lesson::read(path)?)));
        }
        Destination::Suitable if project::is_project(path) => {
            return project::load(path)
                .map(|(project, place)| Opened::Project(Box::new(project), place));
        }
        Destination::Suitable | Destination::Statements if models::is_model(path) => {
            return models::Model::load(path).and_then(|_| recordable(path)).map(Opened::Model);
        }
        Destination::Suitable
            if workspace != Workspace::Statements
                && head().is_ok_and(|head| messages::formats::starts_as_log(head, among_logs)) =>
        {
            return Ok(Opened::Log(LogPart::Messages, recordable(path)?, None));
        }
        Destination::Suitable
            if workspace != Workspace::Statements
                && messages::formats::is_export(path, among_logs) =>
        {
            Destination::Log(LogPart::Messages)
        }
        Destination::Suitable if path.is_dir() => suitable_folder(path, among_logs),
        Destination::Suitable => suitable(head()?, workspace, among_logs)?,
        chosen => chosen,
    };
    match destination {
        Destination::Vectors | Destination::SecondVectors => recordable(path).map(Opened::Vectors),
        Destination::Scripts => library::files_in(std::slice::from_ref(path))?
            .iter()
            .map(|file| recordable(file))
            .collect::<Result<_>>()
            .map(Opened::Scripts),
        Destination::Associations | Destination::AssociationColumns => {
            let head = head()?;
            head.check()?;
            let preview = head
                .preview(names_associations)
                .or_else(|| head.preview(|row| row.filled().count() > 1));
            let preview = preview.ok_or_else(|| {
                Error::new("this is not a table with several columns.").in_file(path)
            })?;
            Ok(Opened::Associations(recordable(path)?, preview))
        }
        // A file that cannot be read leaves the open one in place.
        Destination::Statements => {
            read::check(head()?)?;
            recordable(path).map(Opened::Statements)
        }
        Destination::Log(part) => Ok(Opened::Log(part, recordable(path)?, part.check(path)?)),
        Destination::Participants => recordable(path).map(Opened::Participants),
        Destination::Ratings => ratings::read(path).map(Opened::Ratings),
        Destination::Facts => Facts::read(path).map(Opened::Facts),
        Destination::CastTable => CastTable::read(path).map(Opened::CastTable),
        Destination::FilmTable => FilmTable::read(path).map(Opened::FilmTable),
        Destination::Replace(_) | Destination::AddTo(_) if vectors::looks_like_vectors(path)? => {
            Err(Error::new("this is not a word list. If it holds vectors, open it as vectors.")
                .in_file(path))
        }
        Destination::Suitable | Destination::Replace(_) | Destination::AddTo(_) => {
            let takes_labels = match destination {
                Destination::Replace(id) | Destination::AddTo(id) => {
                    matches!(id, ListId::Targets(_))
                }
                _ => true,
            };
            lists::from_file(
                path,
                &Columns { asks_about_labels: takes_labels, ..Columns::default() },
            )
            .map(|(list, problems)| Opened::List(list, problems))
        }
    }
}

fn suitable_folder(path: &Path, among_logs: bool) -> Destination {
    if vectors::is_model_folder(path) {
        Destination::Vectors
    } else if among_logs && messages::formats::preview(path).is_ok() {
        Destination::Log(LogPart::Messages)
    } else {
        Destination::Scripts
    }
}

/// [`Destination::Suitable`] again for a word list.
fn suitable(head: &Head, workspace: Workspace, among_logs: bool) -> Result<Destination> {
    let path = head.input().path();
    let is_like_vectors = vectors::looks_like_vectors(path)?;
    let is_script = LazyCell::new(|| {
        head.starts_with(b"%PDF")
            || path.metadata().is_ok_and(|file| file.len() < 20_000_000)
                && formats::read(path).is_ok()
    });
    let names_people = |row: &Row| {
        associations::names_participants(row, &<_>::default()).is_some()
            && row.position(&["gender", "sex", "age"]).is_some()
    };
    Ok(match workspace {
        _ if among_logs && let Some(part) = LogPart::of_table(head) => Destination::Log(part),
        // A web page may be a failed download of vectors, or a script.
        _ if is_like_vectors => {
            let is_named_so =
                ["html", "htm", "xml", "fdx"].iter().any(|end| files::has_extension(path, end));
            if is_named_so || *is_script { Destination::Scripts } else { Destination::Vectors }
        }
        _ if is_word_document(path) => Destination::Statements,
        Workspace::Dialogue
            if among_logs
                && !*is_script
                && !head.has(FilmTable::is_header)
                && !head.has(lists::is_header) =>
        {
            Destination::Log(LogPart::Messages)
        }
        _ if head.has(ratings::names_raters) => Destination::Ratings,
        _ if head.has(names_associations) => Destination::Associations,
        _ if read::names_statements(head) && (read::is_table(head) || !*is_script) => {
            Destination::Statements
        }
        Workspace::Statements if !*is_script => Destination::Statements,
        _ if head.has(lists::is_header) => Destination::Suitable,
        // Without cues or responses by their usual names, its rows tell which it is.
        _ if workspace != Workspace::Dialogue
            && let Some(grid) = head.preview(names_people) =>
        {
            if repeats_its_people(&grid) {
                Destination::Associations
            } else {
                Destination::Participants
            }
        }
        _ if *is_script => Destination::Scripts,
        _ if head.has(CastTable::is_header) => Destination::CastTable,
        _ if head.has(FilmTable::is_header) => Destination::FilmTable,
        Workspace::Associations if head.has(|row| row.filled().count() > 2) => {
            Destination::Associations
        }
        Workspace::Dialogue => Destination::Scripts,
        _ if read::looks_like_statements(head) => Destination::Statements,
        _ => Destination::Suitable,
    })
}

fn names_associations(row: &Row) -> bool {
    let layout = associations::columns::Columns::default().layout(&row.cells);
    layout.cue.is_some() && !layout.responses.is_empty()
}

fn repeats_its_people(grid: &Grid) -> bool {
    let column = associations::names_participants(&grid.rows[0], &<_>::default()).unwrap_or(0);
    grid.rows.windows(2).any(|pair| pair[0].cell(column) == pair[1].cell(column))
}

fn recordable(path: &Path) -> Result<PathBuf> {
    match path.to_str() {
        Some(_) => Ok(path.into()),
        None => Err(Error::new(
            "a project cannot record this path, which is not valid Unicode. Rename the file.",
        )
        .in_file(path)),
    }
}
