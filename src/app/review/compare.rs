//! The project's analyses side by side.

use std::collections::BTreeSet;
use std::sync::Arc;

use eframe::egui::{self, Ui};

use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::widgets::report::{Focus, live_ui};
use crate::app::widgets::{choice_ui, inputs_panel_ui, note_ui, results_ui, section_ui, title_ui};
use crate::jobs::{Live, Same};
use crate::project::Analysis;
use crate::report::wording::shortened;
use crate::review::comparison::{Comparison, MOST_SIDES};
use crate::review::measures::Measurer;

#[derive(Default)]
pub struct CompareView {
    first: usize,
    /// By name.
    left_out: BTreeSet<String>,
    comparison: Live<(Vec<Arc<Analysis>>, Same<Measurer>), Comparison>,
    focus: Focus,
}

impl CompareView {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let all = shell.project().analyses().to_vec();
        self.first = self.first.min(all.len() - 1);
        inputs_panel_ui(ui, |ui| self.inputs_ui(ui, &all));
        let first = &all[self.first];
        let others = all
            .iter()
            .filter(|other| other.name != first.name && !self.left_out.contains(&other.name));
        let chosen: Vec<Arc<Analysis>> =
            std::iter::once(first).chain(others).take(MOST_SIDES).cloned().collect();
        results_ui(ui, |ui| {
            if chosen.len() < 2 {
                ui.heading("Choose an analysis to compare.");
                return;
            }
            let inputs = (chosen, shell.measurer());
            self.comparison.follow(
                &shell.jobs,
                "Comparing",
                inputs,
                |(chosen, measurer), progress| Comparison::of(chosen, measurer, progress),
            );
            live_ui(ui, &mut self.comparison, |comparison| &comparison.report, &mut self.focus);
        });
    }

    fn inputs_ui(&mut self, ui: &mut Ui, all: &[Arc<Analysis>]) {
        title_ui(ui, "Start from");
        let names = all.iter().map(|analysis| analysis.name.clone());
        choice_ui(ui, "Start from", &mut self.first, names.enumerate());
        section_ui(ui, "Set beside it");
        egui::ScrollArea::vertical().show_keyed(ui, |ui| {
            for analysis in all.iter().filter(|other| other.name != all[self.first].name) {
                let mut is_shown = !self.left_out.remove(&analysis.name);
                ui.checkbox(&mut is_shown, shortened(&analysis.name, 34));
                self.left_out.extend((!is_shown).then(|| analysis.name.clone()));
            }
            if all.len() > MOST_SIDES {
                note_ui(ui, format!("The first {MOST_SIDES} are shown."));
            }
            ui.add_space(6.0);
            note_ui(ui, "The analyses share their words, so their intervals are no test of a difference between them.");
        });
    }
}
