//! The sets of vectors that are open or opening.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{self, Ui};

use super::dialogs::Dialog;
use super::opening::Destination;
use super::shell::{Severity, Shell};
use super::widgets::{caution_ui, note_ui};
use crate::jobs::Job;
use crate::vectors::{Source, Vectors};
use crate::{Error, Result};

#[derive(Default)]
pub struct VectorSets {
    /// The sets of the project that have been asked for.
    opened: HashMap<Source, Result<Arc<Vectors>>>,
    opening: Vec<(Source, Purpose, Job<Vectors>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    /// The project changes only if the file turns out to be sound.
    ChosenByUser(Destination),
    NamedByProject,
}

impl VectorSets {
    pub fn get(&self, source: &Source) -> Option<&Arc<Vectors>> {
        self.opened.get(source)?.as_ref().ok()
    }
}

impl Shell {
    /// Opens `source` afresh and, if that works, computes on it or compares with it.
    pub fn open_vectors(&mut self, source: Source, destination: Destination) {
        self.start_opening(source, Purpose::ChosenByUser(destination));
    }

    /// A set that the project names. Asking for it starts opening it.
    pub fn vectors_of(&mut self, source: &Source) -> Option<Arc<Vectors>> {
        let sets = &self.vector_sets;
        if !sets.opened.contains_key(source)
            && !sets.opening.iter().any(|(other, ..)| other == source)
        {
            self.start_opening(source.clone(), Purpose::NamedByProject);
        }
        self.vector_sets.get(source).cloned()
    }

    /// Those of the project's sets that are open by now.
    pub fn open_sets(&mut self) -> Vec<Arc<Vectors>> {
        self.project()
            .vector_sets
            .clone()
            .iter()
            .filter_map(|source| self.vectors_of(source))
            .collect()
    }

    /// Opens a set again if `result` failed because its file changed.
    pub fn reopen_if_changed<T>(&mut self, result: Option<&Result<T>>) {
        if let Some(Err(Error::Changed(changed))) = result {
            let is_affected = |source: &Source| matches!(source.original(), Source::File { path, .. } if changed.starts_with(path));
            let before = self.vector_sets.opened.len();
            self.vector_sets.opened.retain(|source, set| {
                !(is_affected(source)
                    && set.as_ref().is_ok_and(|set| set.check_unchanged().is_err()))
            });
            if self.vector_sets.opened.len() < before {
                self.notify(
                    Severity::Caution,
                    format!("{} has changed, so it is being opened again.", changed.display()),
                );
            }
        }
    }

    fn start_opening(&mut self, source: Source, purpose: Purpose) {
        let (cache, opened) = (self.cache(), source.clone());
        let job = self.jobs.spawn(format!("Opening {}", source.name()), move |progress| {
            Vectors::open(&opened, &cache, progress)
        });
        self.vector_sets.opening.retain(|(other, ..)| *other != source);
        self.vector_sets.opening.push((source, purpose, job));
    }

    pub(super) fn poll_vector_sets(&mut self) {
        let mut finished = Vec::new();
        self.vector_sets.opening.retain(|(source, purpose, job)| {
            job.poll().map(|result| finished.push((source.clone(), *purpose, result))).is_none()
        });
        for (source, purpose, result) in finished {
            match (purpose, result) {
                (Purpose::NamedByProject, result) => {
                    _ = self.vector_sets.opened.insert(source, result.map(Arc::new))
                }
                (Purpose::ChosenByUser(destination), Ok(vectors)) => {
                    let is_second = destination == Destination::SecondVectors;
                    self.document.edit(format!("opening {}", source.name()), |project| {
                        let in_use = project.vectors.clone();
                        project.use_vectors(&source);
                        if is_second {
                            (project.vectors, project.words.compare_with) =
                                (in_use, Some(source.clone()));
                        }
                    });

                    let opened = format!(
                        "Now {} {}. {}.",
                        if is_second { "comparing with" } else { "computing on" },
                        vectors.name(),
                        vectors.summary()
                    );
                    self.notify_done(opened, &vectors.problems());
                    self.vector_sets.opened.insert(source, Ok(Arc::new(vectors)));
                }
                (Purpose::ChosenByUser(destination), Err(Error::WhichMember { path, members })) => {
                    self.dialog = Some(Dialog::Member { path, members, destination })
                }
                (Purpose::ChosenByUser(_), Err(error)) => self.fail(&error),
            }
        }
        let listed = &self.document.project().vector_sets;
        self.vector_sets.opened.retain(|source, _| listed.contains(source));
    }
}

/// Stands in for the results while `source` is not open.
pub fn unavailable_ui(ui: &mut Ui, shell: &mut Shell, source: &Source) {
    let Some(Err(error)) = shell.vector_sets.opened.get(source) else {
        note_ui(ui, format!("Opening {}…", source.name()));
        return;
    };
    caution_ui(ui, &format!("The vectors are not open. {error} Your lists are as you left them."));
    ui.horizontal(|ui: &mut egui::Ui| {
        if ui.button("Try again").clicked() {
            shell.vector_sets.opened.remove(source);
        }
        if ui.button("Open another file…").clicked() {
            shell.dialog = Some(Dialog::open(Destination::Vectors));
        }
        if *source != Source::BuiltIn && ui.button("Close this set").clicked() {
            shell.document.edit(format!("closing {}", source.name()), |project| {
                project.close_vectors(source)
            });
        }
    });
}
