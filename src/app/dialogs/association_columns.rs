//! The column chooser for a table of word associations.

use std::path::PathBuf;

use eframe::egui::{self, Ui};

use super::columns::preview_ui;
use super::confirm_ui;
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::widgets::{choice_ui, note_ui, section_ui};
use crate::associations::columns::{self, AGE, Columns, GENDER, Layout};
use crate::report::wording::shortened;
use crate::table::Grid;

pub struct AssociationColumns {
    path: PathBuf,
    /// From the header on.
    preview: Grid,
    layout: Layout,
    cues_in_header: bool,
    gender: Option<usize>,
    age: Option<usize>,
}

impl AssociationColumns {
    pub fn new(path: PathBuf, preview: Grid, chosen: &Columns) -> Self {
        let header = preview.first_row();
        let (gender, age) = (
            columns::find(header, chosen.gender.as_ref(), GENDER),
            columns::find(header, chosen.age.as_ref(), AGE),
        );
        Self {
            path,
            layout: chosen.layout(header),
            cues_in_header: chosen.cues_in_header,
            gender,
            age,
            preview,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let header = self.preview.first_row();
        let name = |column: usize| {
            Some(shortened(&header[column], 24))
                .filter(|name| !name.is_empty())
                .unwrap_or(format!("Column {}", column + 1))
        };
        let layout = &mut self.layout;
        let singles = [
            layout.participant,
            layout.cue.filter(|_| !self.cues_in_header),
            self.gender,
            self.age,
        ];
        preview_ui(ui, &self.preview.rows[1..], header.len(), name, |column| {
            singles.contains(&Some(column)) || layout.responses.contains(&column)
        });
        let has_one_response = layout.responses.len() == 1;
        let roles = [
            ("Participant", &mut layout.participant, true),
            ("Cue", &mut layout.cue, !self.cues_in_header),
            ("Gender", &mut self.gender, true),
            ("Age", &mut self.age, true),
            ("Position", &mut layout.position, has_one_response),
        ];
        ui.columns(roles.len(), |columns| {
            for (ui, (role, column, is_used)) in columns.iter_mut().zip(roles) {
                ui.add_enabled_ui(is_used, |ui| {
                    section_ui(ui, role);
                    choice_ui(
                        ui,
                        role,
                        column,
                        std::iter::once((None, "None".into()))
                            .chain((0..header.len()).map(|column| (Some(column), name(column)))),
                    );
                });
            }
        });
        section_ui(ui, "Responses");
        layout.responses.retain(|column| !singles.contains(&Some(*column)));
        egui::ScrollArea::vertical().id_salt("responses").max_height(84.0).show_keyed(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for column in (0..header.len()).filter(|column| !singles.contains(&Some(*column))) {
                    let mut is_response = layout.responses.contains(&column);
                    if ui.checkbox(&mut is_response, name(column)).changed() {
                        layout.responses.retain(|&other| other != column);
                        layout.responses.extend(is_response.then_some(column));
                        layout.responses.sort_unstable();
                    }
                }
            });
        });
        ui.checkbox(
            &mut self.cues_in_header,
            "Each column of responses is named after its cue, as dog or dog_2",
        );
        note_ui(
            ui,
            "Gender and age may also come from a table of participants, opened afterwards.",
        );
        let is_complete = layout.participant.is_some()
            && (self.cues_in_header || layout.cue.is_some() && layout.cue != layout.participant)
            && !layout.responses.is_empty();
        let is_done = confirm_ui(ui, "Read the responses", is_complete);
        if is_done {
            // By name where that is unambiguous, so that the choice survives a new column in the file.
            let key = |column: usize| match header
                .iter()
                .filter(|other| **other == header[column])
                .count()
            {
                1 if !header[column].is_empty() => header[column].clone(),
                _ => (column + 1).to_string(),
            };
            let columns = Columns {
                participant: layout.participant.map(key),
                cue: layout.cue.map(key).filter(|_| !self.cues_in_header),
                cues_in_header: self.cues_in_header,
                responses: layout.responses.iter().copied().map(key).collect(),
                position: layout.position.map(key),
                gender: self.gender.map(key),
                age: self.age.map(key),
            };
            shell.place_associations(self.path.clone(), columns);
        }
        is_done
    }
}
