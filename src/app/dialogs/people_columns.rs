//! The column chooser for a table of people.

use std::path::PathBuf;
use std::sync::Arc;

use eframe::egui::Ui;

use super::columns::{preview_ui, roles_ui};
use super::confirm_ui;
use crate::app::shell::Shell;
use crate::app::widgets::note_ui;
use crate::dialogue::messages::people_table::{self, Chosen, Field, Layout};
use crate::report::wording::shortened;
use crate::table::Grid;

pub struct PeopleColumns {
    path: PathBuf,
    /// Its first row is the header.
    preview: Arc<Grid>,
    layout: Layout,
}

impl PeopleColumns {
    pub fn new(path: PathBuf, preview: Arc<Grid>, chosen: &Chosen) -> Self {
        Self { path, layout: people_table::layout(&preview.rows[0], chosen), preview }
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let header = &self.preview.rows[0];
        let width = header.cells.len();
        let name = |column: usize| match header.cell(column) {
            "" => format!("Column {}", column + 1),
            name => shortened(name, 24),
        };
        preview_ui(ui, &self.preview.rows[1..], width, name, |column| {
            self.layout.contains(&Some(column))
        });
        roles_ui(ui, &Field::ALL.map(Field::name), &mut self.layout, width, name);
        note_ui(
            ui,
            "Only the id is needed: it is what the log calls the person. People can be compared by any column that is left.",
        );
        let is_done = confirm_ui(ui, "Read the people", self.layout[Field::Id as usize].is_some());
        if is_done {
            let choice = |field: Field| self.layout[field as usize].map(|at| header.choice_of(at));
            let chosen = Field::ALL.map(|field| (field, choice(field).unwrap_or_default()));
            shell.place_people(self.path.clone(), chosen.into());
        }
        is_done
    }
}
