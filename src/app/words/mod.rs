//! The Words workspace: tools for examining single words and small sets of them.

mod inputs;
mod results;

use std::sync::Arc;

use eframe::egui::{self, Ui};

use super::icons;
use super::shell::{Severity, Shell};
use super::widgets::report::{Focus, blocks_ui, set_ui};
use super::widgets::{
    caution_ui, inputs_panel_ui, inspector_ui, note_ui, primary_button_ui, results_ui, text_field,
};
use crate::app::keyboard::Keyed;
use crate::jobs::Live;
use crate::lists::{Entry, WordList};
use crate::report::Subject;
use crate::report::wording::counted;
use crate::words::profile::{self, Profile};

#[derive(Default)]
pub struct WordsView {
    results: results::Results,
    focus: Focus,
    inspection: Live<profile::Inputs, Profile>,
    /// The words dragged around on the map, and a name for their list.
    selection: Option<(Vec<Arc<str>>, String)>,
}

impl WordsView {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut queries = shell.project().words.clone();
        inputs_panel_ui(ui, |ui| {
            egui::ScrollArea::vertical()
                .auto_shrink(false)
                .show_keyed(ui, |ui| inputs::inputs_ui(ui, shell, &mut queries, &mut self.results));
        });
        if queries.tool != shell.project().words.tool {
            (self.focus.selected, self.selection) = (None, None);
        }
        let collect_into = queries.collect_into;
        shell.document.navigate(|project| project.words = queries);
        self.focus.collecting = Some(Arc::clone(shell.project().list(collect_into)));

        if let Some(subject) = self.focus.selected.clone() {
            if inspector_ui(ui, subject.name(), |ui| self.inspector_ui(ui, shell, &subject)) {
                self.focus.selected = None;
            }
        } else if let Some((words, name)) = &mut self.selection {
            let mut is_used = false;
            if inspector_ui(ui, &format!("{} selected", counted(words.len(), "word")), |ui| {
                is_used = selection_ui(ui, shell, words, name)
            }) || is_used
            {
                self.selection = None;
            }
        }
        results_ui(ui, |ui| self.results.ui(ui, shell, &mut self.focus));

        if let Some(word) = self.focus.collected.take() {
            shell.add_entries(collect_into, vec![Entry::new(&*word)]);
        }
        if let Some(words) = self.focus.dragged.take() {
            (self.focus.selected, self.selection) =
                (None, (!words.is_empty()).then(|| (words, "selection".into())));
            ui.request_repaint();
        }
    }

    fn inspector_ui(&mut self, ui: &mut Ui, shell: &mut Shell, subject: &Subject) {
        let Subject::Word(word) = subject else {
            return set_ui(ui, self.results.profile_report(), subject.name(), &mut self.focus);
        };
        if ui
            .button((icons::SEARCH, "Look up this word"))
            .accessible_name("Look up this word")
            .clicked()
        {
            shell.look_up(word);
            self.focus.selected = None;
        }
        let Some(context) = self.results.searchable_context(shell) else { return };
        self.inspection.follow(
            &shell.jobs,
            "Inspecting",
            profile::Inputs { context, word: word.to_string(), top: 10 },
            Profile::of,
        );
        match self.inspection.latest() {
            Some(Ok(profile)) => {
                ui.add(egui::Label::new(&profile.report.headline).wrap());
                blocks_ui(ui, &profile.brief, &mut self.focus, false);
            }
            Some(Err(error)) => caution_ui(ui, &error.to_string()),
            None => {}
        }
    }
}

/// Whether the selection became a list.
fn selection_ui(ui: &mut Ui, shell: &mut Shell, words: &[Arc<str>], name: &mut String) -> bool {
    ui.add(text_field(name, "Name of the new list").char_limit(60))
        .accessible_name("Name of the new list");
    let is_made = ui
        .add_enabled_ui(!name.trim().is_empty(), |ui| {
            primary_button_ui(ui, "Make a list of these words")
        })
        .inner
        .clicked();
    if is_made {
        // The words keep the labels that they have on the map.
        let mapped = &shell.project().list(shell.project().words.map_list).entries;
        let entry = |word: &Arc<str>| {
            mapped
                .iter()
                .find(|entry| entry.word == **word && !entry.off)
                .cloned()
                .unwrap_or_else(|| Entry::new(&**word))
        };
        let list = WordList::new(name.trim(), words.iter().map(entry).collect());
        shell.document.edit("making a list", |project| project.add_study(list));
        let made = &shell.project().study().targets.name;
        shell.notify(
            Severity::Done,
            format!("“{made}” is now a list, with a study of its own in Concepts."),
        );
    }
    note_ui(ui, crate::report::wording::shortened(&words.join(", "), 3_000));
    is_made
}
