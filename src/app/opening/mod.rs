//! Files and pasted text on their way into the project.

mod kinds;
mod logs;
mod placing;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use self::kinds::Opened;
pub use self::logs::LogPart;
use super::concepts::View;
use super::dialogs::Dialog;
use super::shell::{Shell, Workspace};
use crate::dialogue::messages::formats;
use crate::files::file_name;
use crate::jobs::{Job, on_own_threads};
use crate::lessons::Lesson;
use crate::lists::WordList;
use crate::project::ListId;
use crate::project::inputs::Kind;
use crate::project::review::is_review;
use crate::report::wording::counted;
use crate::review;
use crate::statements::read;
use crate::vectors::Source;
use crate::{Error, Problem, Result};

/// What a file is opened as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// By its kind. A list replaces the group of its name, or else becomes a new study.
    Suitable,
    Vectors,
    /// To compare with; the results stay on the set in use.
    SecondVectors,
    Replace(ListId),
    AddTo(ListId),
    Scripts,
    CastTable,
    FilmTable,
    Log(LogPart),
    Associations,
    /// The same, by way of the column chooser.
    AssociationColumns,
    Participants,
    Statements,
    Ratings,
    /// Real figures for WEFAT.
    Facts,
}

/// Taken in the order in which they were asked for.
#[derive(Default)]
pub struct Opening {
    jobs: VecDeque<(Destination, Job<Vec<Result<Opened>>>)>,
    ready: VecDeque<(Destination, Result<Opened>)>,
    /// How often the user has opened each kind. Opening a file again reads it again.
    pub scripts: usize,
    pub logs: usize,
    pub log_tables: usize,
    pub surveys: usize,
    pub statements: usize,
    /// Where in Concepts a file that was just opened shows.
    pub concepts_view: Option<View>,
    /// One that has just been opened, until its workspace takes it.
    pub lesson: Option<(PathBuf, Arc<Lesson>)>,
}

impl Opening {
    pub fn read_again(&mut self, kind: Kind) {
        match kind {
            Kind::Scripts => self.scripts += 1,
            Kind::Associations => self.surveys += 1,
            Kind::Statements | Kind::Model => self.statements += 1,
            Kind::Messages => (self.logs, self.log_tables) = (self.logs + 1, self.log_tables + 1),
            Kind::Vectors => {}
        }
    }
}

impl Shell {
    pub fn open_paths(&mut self, paths: Vec<PathBuf>, destination: Destination) {
        let title = match &paths[..] {
            [] => return,
            [path] => format!("Reading {}", file_name(path)),
            paths => format!("Reading {}", counted(paths.len(), "file")),
        };
        let (workspace, reviews) = (self.workspace, self.folders.reviews());
        let shows_logs = workspace == Workspace::Dialogue && self.dialogue.to_logs;
        let job = self.jobs.spawn(title, move |progress| {
            // A few tables that come with a log belong to it.
            let among_logs = shows_logs
                || (2..=8).contains(&paths.len())
                    && paths.iter().any(|path| formats::is_log(path, false));
            let read = |path: &PathBuf| match destination {
                Destination::Suitable if is_review(path) => {
                    review::file::open(path, &reviews, progress)
                        .map(|(project, place)| Opened::Project(Box::new(project), place))
                }
                _ => kinds::read(path, destination, workspace, among_logs),
            };
            progress.begin("", paths.len() as u64);
            let opened = paths.par_iter().map(|path| progress.advance(1).map(|()| read(path)));
            on_own_threads(|| opened.collect())
        });
        self.opening.jobs.push_back((destination, job));
    }

    pub fn read_list(
        &mut self,
        destination: Destination,
        read: impl FnOnce() -> Result<(WordList, Vec<Problem>)> + Send + 'static,
    ) {
        let job = self.jobs.spawn("Reading the list", |_| {
            Ok(vec![read().map(|(list, problems)| Opened::List(list, problems))])
        });
        self.opening.jobs.push_back((destination, job));
    }

    pub(super) fn poll_opening(&mut self) {
        let Opening { jobs, ready, .. } = &mut self.opening;
        while let Some((destination, results)) =
            jobs.front().and_then(|(destination, job)| Some((*destination, job.poll()?)))
        {
            jobs.pop_front();
            ready.extend(
                results
                    .unwrap_or_else(|error| vec![Err(error)])
                    .into_iter()
                    .map(|result| (destination, result)),
            );
        }
        // People belong to the responses or the log that come with them.
        ready.make_contiguous().sort_by_key(|(_, result)| {
            matches!(result, Ok(Opened::Participants(_) | Opened::Log(LogPart::People, ..)))
        });
        // Scripts that come together are one step to undo.
        let mut scripts = Vec::new();
        // A dialog may be asking about the file before.
        while self.dialog.is_none()
            && let Some((destination, result)) = self.opening.ready.pop_front()
        {
            match result {
                Ok(Opened::Project(project, place)) => self.switch_project(*project, place),
                Ok(Opened::Vectors(path)) => self.open_vectors(Source::file(path), destination),
                Ok(Opened::List(list, problems)) => self.place_list(list, &problems, destination),
                Ok(Opened::Ratings(raters)) => self.place_ratings(raters),
                Ok(Opened::Facts(facts)) => self.place_facts(facts),
                Ok(Opened::Scripts(files)) => scripts.extend(files),
                Ok(Opened::CastTable(table)) => {
                    self.place_table(&table.name.clone(), "cast table", |scripts| {
                        scripts.cast_table = Some(Arc::new(table))
                    })
                }
                Ok(Opened::FilmTable(table)) => {
                    self.place_table(&table.name.clone(), "table about films", |scripts| {
                        scripts.film_table = Some(Arc::new(table))
                    })
                }
                Ok(Opened::Associations(path, preview)) => {
                    self.offer_associations(path, preview, destination)
                }
                Ok(Opened::Log(part, path, preview)) => self.place_log_part(part, path, preview),
                Ok(Opened::Participants(path)) => self.place_participants(path),
                Ok(Opened::Statements(file)) => {
                    self.place_statements(read::Source { file: Some(file), ..<_>::default() })
                }
                Ok(Opened::Lesson(path, lesson)) => self.place_lesson(path, lesson.into()),
                Ok(Opened::Model(path)) => {
                    self.place_model(path);
                    self.workspace = Workspace::Statements;
                }
                Err(Error::WhichTextColumn { path, grid }) => {
                    self.dialog = Some(Dialog::columns(&path, grid, Destination::Statements))
                }
                Err(Error::WhichColumn { path, grid }) => {
                    self.dialog = Some(Dialog::columns(&path, grid, destination))
                }
                Err(error) => self.fail(&error),
            }
        }
        if !scripts.is_empty() {
            self.place_scripts(scripts);
        }
    }
}
