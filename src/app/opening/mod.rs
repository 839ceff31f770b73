//! Files and pasted text on their way into the project.

mod kinds;

use std::collections::{HashSet, VecDeque};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use self::kinds::Opened;
use super::dialogs::Dialog;
use super::shell::{Severity, Shell, Workspace};
use crate::dialogue::scripts::collection::Scripts;
use crate::files::file_name;
use crate::jobs::Job;
use crate::lists::WordList;
use crate::project::ListId;
use crate::report::wording::counted;
use crate::table::Grid;
use crate::vectors::Source;
use crate::{Error, Problem, Result, associations};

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
    Associations,
    /// The same, by way of the column chooser.
    AssociationColumns,
    Participants,
}

/// Taken in the order in which they were asked for.
#[derive(Default)]
pub struct Opening {
    jobs: VecDeque<(Destination, Job<Vec<Result<Opened>>>)>,
    ready: VecDeque<(Destination, Result<Opened>)>,
    /// How often the user has opened each kind. Opening a file again reads it again.
    pub scripts: usize,
    pub surveys: usize,
}

impl Shell {
    pub fn open_paths(&mut self, paths: Vec<PathBuf>, destination: Destination) {
        let title = match &paths[..] {
            [] => return,
            [path] => format!("Reading {}", file_name(path)),
            paths => format!("Reading {}", counted(paths.len(), "file")),
        };
        let workspace = self.workspace;
        let job = self.jobs.spawn(title, move |progress| {
            progress.begin("", paths.len() as u64);
            paths
                .par_iter()
                .map(|path| progress.advance(1).map(|()| kinds::read(path, destination, workspace)))
                .collect()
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
        // Participants belong to the responses that come with them.
        ready
            .make_contiguous()
            .sort_by_key(|(_, result)| matches!(result, Ok(Opened::Participants(_))));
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
                Ok(Opened::Participants(path)) => self.place_participants(path),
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

    pub fn edit_scripts(&mut self, what: impl Into<String>, change: impl FnOnce(&mut Scripts)) {
        self.document.edit(what, |project| change(Arc::make_mut(&mut project.scripts)));
    }

    fn place_scripts(&mut self, mut files: Vec<PathBuf>) {
        let mut known: HashSet<PathBuf> = self.project().scripts.files.iter().cloned().collect();
        files.retain(|file| known.insert(file.clone()));
        self.edit_scripts(format!("adding {}", counted(files.len(), "script")), |scripts| {
            scripts.files.extend(files)
        });
        self.opening.scripts += 1;
        self.workspace = Workspace::Dialogue;
    }

    fn place_table(&mut self, name: &str, kind: &str, place: impl FnOnce(&mut Scripts)) {
        self.edit_scripts(format!("opening {name}"), place);
        self.workspace = Workspace::Dialogue;
        self.notify(Severity::Done, format!("Opened {name} as the {kind}."));
    }

    fn offer_associations(&mut self, path: PathBuf, preview: Grid, destination: Destination) {
        let source = &self.project().associations;
        let columns = if source.file.as_ref() == Some(&path) {
            source.columns.clone()
        } else {
            <_>::default()
        };
        if destination != Destination::AssociationColumns
            && columns.check(preview.first_row()).is_ok()
        {
            self.place_associations(path, columns);
        } else {
            self.dialog = Some(Dialog::association_columns(path, preview, &columns));
        }
    }

    pub fn place_associations(&mut self, path: PathBuf, columns: associations::columns::Columns) {
        self.document.edit(format!("opening {}", file_name(&path)), |project| {
            let source = Arc::make_mut(&mut project.associations);
            // What was chosen for one survey need not fit the next.
            if source.file.replace(path.clone()).is_some_and(|earlier| earlier != path) {
                source.participants = None;
            }
            source.columns = columns;
            project.association_choices = <_>::default();
        });
        self.opening.surveys += 1;
        self.workspace = Workspace::Associations;
    }

    fn place_participants(&mut self, path: PathBuf) {
        if self.project().associations.file.is_none() {
            self.notify(
                Severity::Caution,
                format!(
                    "{} is a table of participants. Now open their responses.",
                    file_name(&path)
                ),
            );
        }
        self.document.edit(format!("opening {}", file_name(&path)), |project| {
            Arc::make_mut(&mut project.associations).participants = Some(path)
        });
        self.opening.surveys += 1;
        self.workspace = Workspace::Associations;
    }

    fn place_list(&mut self, list: WordList, problems: &[Problem], mut destination: Destination) {
        let namesake = self
            .project()
            .groups
            .iter()
            .position(|group| group.name.to_lowercase() == list.name.to_lowercase());
        if let (Destination::Suitable, Some(group)) = (destination, namesake) {
            destination = Destination::Replace(ListId::Group(group));
        }
        let (words, name) = (counted(list.entries.len(), "word"), list.name.clone());
        let done = match destination {
            Destination::AddTo(id) => {
                self.add_entries(id, list.entries);
                format!("Added {words} to “{}”.", self.project().list(id).name)
            }
            Destination::Replace(id) => {
                let earlier = self.project().list(id).name.clone();
                self.document.edit(format!("replacing “{earlier}”"), |project| {
                    *project.list_mut(id) = list
                });
                format!("Replaced “{earlier}” with the {words} of “{name}”. Undo brings it back.")
            }
            _ => {
                self.document
                    .edit(format!("opening “{name}”"), |project| project.add_study(list));
                self.workspace = Workspace::Concepts;
                format!("Opened the {words} of “{name}” as a new study.")
            }
        };
        let severity = if problems.is_empty() { Severity::Done } else { Severity::Caution };
        self.notify(
            severity,
            problems.iter().fold(done, |text, problem| format!("{text}\n{problem}")),
        );
    }
}
