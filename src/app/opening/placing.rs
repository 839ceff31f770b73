//! Where each kind of file goes in the project, and which workspace then shows it.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Destination;
use crate::app::concepts::View;
use crate::app::dialogs::Dialog;
use crate::app::shell::{Severity, Shell, Workspace};
use crate::concepts::building::ratings::{self, Rater};
use crate::concepts::measures::Measure;
use crate::concepts::measures::facts::Facts;
use crate::dialogue::scripts::collection::Scripts;
use crate::files::file_name;
use crate::lists::WordList;
use crate::project::ListId;
use crate::report::wording::counted;
use crate::statements::{DEFAULT_THRESHOLD, Scorer, read};
use crate::table::Grid;
use crate::{Problem, associations};

impl Shell {
    pub fn place_statements(&mut self, source: read::Source) {
        let name = source.file.as_deref().map(file_name).unwrap_or_default();
        self.document.edit(format!("opening {name}"), |project| {
            Arc::make_mut(&mut project.statements).source = source
        });
        self.opening.statements += 1;
        self.workspace = Workspace::Statements;
    }

    pub fn place_model(&mut self, path: PathBuf) {
        self.document.edit(format!("scoring with {}", file_name(&path)), |project| {
            let desk = Arc::make_mut(&mut project.statements);
            desk.models.retain(|other| *other != path);
            desk.models.push(path.clone());
            (desk.scorer, desk.threshold) = (Scorer::Trained(path), DEFAULT_THRESHOLD);
        });
    }

    pub fn edit_scripts(&mut self, what: impl Into<String>, change: impl FnOnce(&mut Scripts)) {
        self.document.edit(what, |project| change(Arc::make_mut(&mut project.scripts)));
    }

    pub(super) fn place_scripts(&mut self, mut files: Vec<PathBuf>) {
        let mut known: HashSet<PathBuf> = self.project().scripts.files.iter().cloned().collect();
        files.retain(|file| known.insert(file.clone()));
        self.edit_scripts(format!("adding {}", counted(files.len(), "script")), |scripts| {
            scripts.files.extend(files)
        });
        self.opening.scripts += 1;
        (self.workspace, self.dialogue.to_logs) = (Workspace::Dialogue, false);
    }

    pub(super) fn place_table(&mut self, name: &str, kind: &str, place: impl FnOnce(&mut Scripts)) {
        self.edit_scripts(format!("opening {name}"), place);
        self.workspace = Workspace::Dialogue;
        self.notify(Severity::Done, format!("Opened {name} as the {kind}."));
    }

    pub(super) fn offer_associations(
        &mut self,
        path: PathBuf,
        preview: Grid,
        destination: Destination,
    ) {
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

    pub(super) fn place_participants(&mut self, path: PathBuf) {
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

    pub(super) fn place_ratings(&mut self, raters: Vec<Rater>) {
        self.document.edit("opening the ratings", |project| {
            ratings::add(Arc::make_mut(&mut project.concepts_mut().raters), raters)
        });
        (self.workspace, self.opening.concepts_view) = (Workspace::Concepts, Some(View::Raters));
    }

    pub(super) fn place_facts(&mut self, facts: Facts) {
        self.document.edit(format!("opening “{}”", facts.name), |project| {
            let choices = project.concepts_mut();
            (choices.facts, choices.measure) = (Some(Arc::new(facts)), Measure::Wefat);
        });
        (self.workspace, self.opening.concepts_view) = (Workspace::Concepts, Some(View::Measures));
    }

    pub(super) fn place_list(
        &mut self,
        list: WordList,
        problems: &[Problem],
        mut destination: Destination,
    ) {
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
        self.notify_done(done, problems);
    }
}
