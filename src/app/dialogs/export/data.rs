//! The tidy data behind a page.

use eframe::egui::{self, RichText, Ui};

use super::target::{Target, save};
use super::{SHEETS, private_ui};
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::widgets::{card_ui, note_ui};
use crate::report::Dataset;
use crate::report::wording::capitalised;

pub struct DataDialog {
    /// Never empty.
    sets: Vec<Dataset>,
    chosen: usize,
    target: Target,
    with_private: bool,
}

impl DataDialog {
    pub fn new(sets: Vec<Dataset>) -> Self {
        Self { target: Target::new(&sets[0].name, SHEETS), sets, chosen: 0, with_private: false }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        for (index, set) in self.sets.iter().enumerate() {
            let text =
                format!("{}: {}", capitalised(&set.name), set.about.replacen("One ", "one ", 1));
            if ui.radio_value(&mut self.chosen, index, text).changed() {
                self.target.rename(&set.name);
            }
        }
        let whole = &self.sets[self.chosen];
        private_ui(ui, whole.has_private(), &mut self.with_private);
        let set = if self.with_private { whole.clone() } else { whole.without_private() };
        card_ui(ui, |ui| {
            egui::ScrollArea::vertical()
                .min_scrolled_height(190.0)
                .max_height(190.0)
                .auto_shrink(false)
                .show_keyed(ui, |ui| {
                    ui.spacing_mut().interact_size.y = 0.0;
                    egui::Grid::new("variables").num_columns(2).spacing([16.0, 4.0]).show(
                        ui,
                        |ui| {
                            for variable in &set.variables {
                                ui.label(RichText::new(&variable.name).small());
                                note_ui(ui, &variable.meaning);
                                ui.end_row();
                            }
                        },
                    );
                });
        });
        self.target.kinds_ui(ui);
        note_ui(
            ui,
            "Nothing is rounded, and a missing value is empty. A workbook has these meanings on \
             its second sheet.",
        );
        let Some(path) = self.target.ui(ui, shell, |_, _| {}) else { return false };
        save(shell, path, move |path, _| set.write(path));
        true
    }
}
