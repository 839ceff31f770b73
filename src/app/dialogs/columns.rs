//! The column chooser, for a table whose layout is not evident.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::{self, RichText, Ui};

use super::confirm_ui;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::theme::{self, Palette};
use crate::app::widgets::{card_ui, choice_ui, note_ui, section_ui};
use crate::lists::{self, Columns};
use crate::report::wording::shortened;
use crate::statements::read::Source;
use crate::table::{Grid, Row};

pub struct ColumnChooser {
    path: PathBuf,
    name: String,
    grid: Arc<Grid>,
    width: usize,
    destination: Destination,
    has_header: bool,
    word: usize,
    label: Option<usize>,
}

impl ColumnChooser {
    pub fn new(path: &Path, grid: Arc<Grid>, destination: Destination) -> Self {
        let (word, label) = lists::likely_columns(&grid);
        Self {
            path: path.into(),
            name: crate::files::file_stem(path),
            width: grid.width(),
            grid,
            destination,
            has_header: true,
            word,
            label,
        }
    }

    fn column_name(&self, column: usize) -> String {
        let name =
            self.grid.first_row().get(column).filter(|name| self.has_header && !name.is_empty());
        name.map_or(format!("Column {}", column + 1), |name| shortened(name, 24))
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        note_ui(ui, format!("The column names of “{}” leave this open.", self.name));
        let rows = &self.grid.rows[usize::from(self.has_header)..];
        preview_ui(
            ui,
            rows,
            self.width,
            |column| self.column_name(column),
            |column| column == self.word || Some(column) == self.label,
        );
        let are_statements = self.destination == Destination::Statements;
        ui.checkbox(&mut self.has_header, "The first row names the columns");
        let names: Vec<(usize, String)> =
            (0..self.width).map(|column| (column, self.column_name(column))).collect();
        ui.columns_const(|[words, labels]| {
            section_ui(words, if are_statements { "Statements" } else { "Words" });
            choice_ui(words, "Column of words", &mut self.word, names.clone());
            section_ui(
                labels,
                if are_statements { "Labels: sexist or not" } else { "Stereotype labels" },
            );
            let columns = names.into_iter().map(|(column, name)| (Some(column), name));
            choice_ui(
                labels,
                "Column of labels",
                &mut self.label,
                std::iter::once((None, "None".into())).chain(columns),
            );
        });
        let is_done = confirm_ui(
            ui,
            if are_statements { "Read the statements" } else { "Read the list" },
            self.label != Some(self.word),
        );
        let number = |column: usize| (column + 1).to_string();
        if is_done && are_statements {
            shell.place_statements(Source {
                file: Some(self.path.clone()),
                text_column: Some(number(self.word)),
                label_column: self.label.map(number),
                no_header: !self.has_header,
                by_sentence: false,
            });
        } else if is_done {
            let columns = Columns {
                word: Some(number(self.word)),
                label: self.label.map(number),
                no_header: !self.has_header,
                asks_about_labels: false,
            };
            let (name, grid) = (self.name.clone(), Arc::clone(&self.grid));
            shell.read_list(self.destination, move || lists::from_grid(&name, &grid, &columns));
        }
        is_done
    }
}

/// A menu of the table's columns for each role.
pub fn roles_ui(
    ui: &mut Ui,
    roles: &[&str],
    chosen: &mut [Option<usize>],
    width: usize,
    name: impl Fn(usize) -> String,
) {
    let across = roles.len().div_ceil(2);
    for (roles, chosen) in roles.chunks(across).zip(chosen.chunks_mut(across)) {
        ui.columns(across, |uis| {
            for ((ui, role), chosen) in uis.iter_mut().zip(roles).zip(chosen) {
                section_ui(ui, role);
                let columns = (0..width).map(|column| (Some(column), name(column)));
                choice_ui(ui, role, chosen, std::iter::once((None, "None".into())).chain(columns));
            }
        });
    }
}

/// The first rows of a table, with the chosen columns lit.
pub fn preview_ui(
    ui: &mut Ui,
    rows: &[Row],
    width: usize,
    name: impl Fn(usize) -> String,
    is_chosen: impl Fn(usize) -> bool,
) {
    let palette = Palette::of(ui);
    let text = |column: usize, text: String| {
        RichText::new(text).color(if is_chosen(column) { palette.accent } else { palette.muted })
    };
    let grid_ui = |ui: &mut Ui| {
        (0..width)
            .for_each(|column| _ = ui.label(text(column, name(column)).font(theme::bold(13.0))));
        ui.end_row();
        for row in rows.iter().take(6) {
            (0..width)
                .for_each(|column| _ = ui.label(text(column, shortened(row.cell(column), 24))));
            ui.end_row();
        }
    };
    card_ui(ui, |ui| {
        egui::ScrollArea::horizontal().show(ui, |ui| {
            egui::Grid::new("preview").spacing([20.0, 2.0]).min_row_height(18.0).show(ui, grid_ui)
        })
    });
}
