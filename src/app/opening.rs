//! Files and pasted text on their way into the project. A file's kind is told from its content.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use super::dialogs::Dialog;
use super::shell::{Severity, Shell, Workspace};
use crate::jobs::Job;
use crate::lists::{self, Columns, WordList};
use crate::project::{self, ListId, Project, Saved};
use crate::report::wording::counted;
use crate::vectors::{self, Source};
use crate::{Error, InFile, Problem, Result};

/// What a file is opened as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    /// By its kind. A list replaces the group of its name, or else becomes a new study.
    Suitable,
    Vectors,
    Replace(ListId),
    AddTo(ListId),
}

enum Opened {
    Project(Box<Project>, Saved),
    Vectors(PathBuf),
    List(WordList, Vec<Problem>),
}

/// Taken in the order in which they were asked for.
#[derive(Default)]
pub struct Opening(VecDeque<(Destination, Job<Opened>)>);

impl Shell {
    pub fn open_path(&mut self, path: PathBuf, destination: Destination) {
        let job =
            self.jobs.spawn(format!("Reading {}", crate::files::file_name(&path)), move |_| {
                read(&path, destination)
            });
        self.opening.0.push_back((destination, job));
    }

    pub fn read_list(
        &mut self,
        destination: Destination,
        read: impl FnOnce() -> Result<(WordList, Vec<Problem>)> + Send + 'static,
    ) {
        let job = self.jobs.spawn("Reading the list", |_| {
            read().map(|(list, problems)| Opened::List(list, problems))
        });
        self.opening.0.push_back((destination, job));
    }

    pub(super) fn poll_opening(&mut self) {
        // A dialog may be asking about the file before.
        while self.dialog.is_none()
            && let Some((destination, result)) = self
                .opening
                .0
                .front()
                .and_then(|(destination, job)| Some((*destination, job.poll()?)))
        {
            self.opening.0.pop_front();
            match result {
                Ok(Opened::Project(project, place)) => self.switch_project(*project, place),
                Ok(Opened::Vectors(path)) => self.open_vectors(Source::file(path)),
                Ok(Opened::List(list, problems)) => self.place_list(list, &problems, destination),
                Err(Error::WhichColumn { path, grid }) => {
                    self.dialog = Some(Dialog::columns(&path, grid, destination))
                }
                Err(error) => self.fail(&error),
            }
        }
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
            Destination::Suitable | Destination::Vectors => {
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

fn read(path: &Path, destination: Destination) -> Result<Opened> {
    let path = &std::path::absolute(path).in_file(path)?;
    if destination == Destination::Suitable && project::is_project(path) {
        return project::load(path)
            .map(|(project, place)| Opened::Project(Box::new(project), place));
    }
    let is_vectors = destination == Destination::Vectors || vectors::looks_like_vectors(path)?;
    match destination {
        _ if !is_vectors => lists::from_file(path, &Columns::default())
            .map(|(list, problems)| Opened::List(list, problems)),
        Destination::Replace(_) | Destination::AddTo(_) => {
            Err(Error::new("this is not a word list. If it holds vectors, open it as vectors.")
                .in_file(path))
        }
        _ if path.to_str().is_none() => Err(Error::new(
            "a project cannot record this path, which is not valid Unicode. Rename the file.",
        )
        .in_file(path)),
        _ => Ok(Opened::Vectors(path.clone())),
    }
}
