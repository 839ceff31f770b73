//! The Concepts workspace: lists on the left, results in the middle, the inspector on the right.

mod add_field;
mod editor;
mod entries;
mod options;
mod results;
mod studies;
mod views;

use std::sync::Arc;

use eframe::egui::Ui;

use self::results::Results;
pub use self::views::View;
use super::shell::Shell;
use super::widgets::report::{Focus, blocks_ui, set_ui};
use super::widgets::{inputs_panel_ui, inspector_ui, look_up_ui, results_ui};
use crate::concepts::{Analysis, inspect};
use crate::jobs::{Live, Same};
use crate::lists::WordList;
use crate::project::ListId;
use crate::report::{Report, Subject};
use crate::vectors::Vectors;

/// A word against lists that are not the study's two groups.
type Comparison = (Arc<Vectors>, Vec<Arc<WordList>>, Arc<str>);

#[derive(Default)]
pub struct ConceptsView {
    view: View,
    results: Results,
    editor: editor::Editor,
    focus: Focus,
    /// The study that the selection and the editor belong to.
    shown_study: usize,
    inspection: Live<(Same<Analysis>, Arc<str>), Report>,
    comparison: Live<Comparison, Report>,
}

impl ConceptsView {
    /// Whether the field for new words has the keyboard and is empty.
    pub fn awaits_a_word(&self, ui: &Ui) -> bool {
        self.editor.add_field.is_waiting(ui)
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let shown_view = self.view;
        self.view = shell.opening.concepts_view.take().unwrap_or(self.view);
        let analysis = self.results.analysis(shell).cloned();
        inputs_panel_ui(ui, |ui| {
            options::options_ui(ui, shell, self.view, &self.results, &mut self.editor);
            let lists = self.view.lists(shell.project());
            self.editor.ui(ui, shell, &lists, analysis.as_deref(), &mut self.focus)
        });
        let vectors = self.results.follow_studies(shell);
        if let Some(subject) = self.focus.selected.clone()
            && inspector_ui(ui, subject.name(), |ui| self.inspector_ui(ui, shell, &subject))
        {
            self.focus.selected = None;
        }
        results_ui(ui, |ui| {
            let view = self.view;
            studies::tabs_ui(ui, shell, &self.results.analyses, &mut self.view);
            views::tabs_ui(ui, &mut self.view, self.results.panel(shell));
            ui.push_id((view, self.shown_study), |ui| {
                self.results.ui(ui, shell, view, vectors, self.editor.shown(), &mut self.focus)
            });
        });
        let current = shell.project().current_study;
        if std::mem::replace(&mut self.shown_study, current) != current {
            self.focus.selected = None;
            self.editor.show(ListId::Targets(current));
        }
        if self.view != shown_view {
            self.focus.selected = None;
            ui.request_repaint();
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, shell: &mut Shell, subject: &Subject) {
        let Subject::Word(word) = subject else {
            let report = self.results.report(shell, self.view);
            return set_ui(ui, report, subject.name(), &mut self.focus);
        };
        ui.horizontal_wrapped(|ui| {
            switch_ui(ui, shell, self.view.lists(shell.project()), word);
            look_up_ui(ui, shell, word);
        });
        let word = Arc::clone(word);
        let report = match (self.results.compared_lists(self.view), shell.vectors()) {
            (Some(lists), Some(vectors)) => {
                self.comparison.follow(
                    &shell.jobs,
                    "Inspecting",
                    (vectors, lists, word),
                    |(vectors, lists, word), progress| {
                        inspect::against(vectors, lists, word, progress)
                    },
                );
                self.comparison.value()
            }
            _ => {
                let Some(analysis) = self.results.analysis(shell).cloned() else { return };
                self.inspection.follow(
                    &shell.jobs,
                    "Inspecting",
                    (Same(analysis), word),
                    |(analysis, word), _| Ok(inspect::word(analysis, word)),
                );
                self.inspection.value()
            }
        };
        report.into_iter().for_each(|report| blocks_ui(ui, report, &mut self.focus, false));
    }
}

/// Switches a word on or off in all the lists in view.
fn switch_ui(ui: &mut Ui, shell: &mut Shell, mut ids: Vec<ListId>, word: &str) {
    let project = shell.project();
    ids.retain(|&id| project.list(id).entries.iter().any(|entry| entry.word == word));
    let is_on = ids
        .iter()
        .flat_map(|&id| &project.list(id).entries)
        .any(|entry| entry.word == word && !entry.off);
    let state = if is_on { "off" } else { "on" };
    if !ids.is_empty() && ui.button(format!("Switch {state}")).clicked() {
        shell.document.edit(format!("switching “{word}” {state}"), |project| {
            for id in ids {
                project
                    .list_mut(id)
                    .entries
                    .iter_mut()
                    .filter(|entry| entry.word == word)
                    .for_each(|entry| entry.off = is_on);
            }
        });
    }
}
