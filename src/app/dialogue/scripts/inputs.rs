//! The left panel: the scripts and tables, the map's filters, and the reference words.

use std::sync::Arc;

use eframe::egui::{self, Button, DragValue, RichText, Ui};

use super::{Page, ScriptsView};
use crate::app::dialogs::Dialog;
use crate::app::dialogue::references::references_ui;
use crate::app::icons;
use crate::app::keyboard::Keyed;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::theme::{Palette, ROW_HEIGHT};
use crate::app::widgets::{
    choice_ui, file_button_ui, icon_button_ui, note_ui, section_ui, segments_ui, sides_ui,
    text_field, title_ui,
};
use crate::dialogue::scripts::collection::Shelved;
use crate::report::wording::{count, shortened};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Panel {
    #[default]
    Scripts,
    Map,
    References,
}

impl ScriptsView {
    pub(super) fn inputs_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        shell.at_hand.shelf = self.shelf.value().cloned();
        segments_ui(
            ui,
            &mut self.panel,
            &[
                (Panel::Scripts, "Files"),
                (Panel::Map, "Map"),
                (Panel::References, "Reference words"),
            ],
        );
        ui.separator();
        let area = egui::ScrollArea::vertical().auto_shrink(false);
        match self.panel {
            Panel::Scripts => self.files_ui(ui, shell),
            Panel::Map => _ = area.show_keyed(ui, |ui| self.map_ui(ui, shell)),
            Panel::References => _ = area.show_keyed(ui, |ui| references_ui(ui, shell)),
        }
    }

    fn files_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let scripts = Arc::clone(&shell.project().scripts);
        let cast = scripts.cast_table.as_ref().map(|table| table.name.as_str());
        if file_button_ui(
            ui,
            shell,
            "cast table",
            cast,
            Destination::CastTable,
            "Columns: character, gender and, for several scripts, file.",
        ) {
            shell.edit_scripts("closing the cast table", |scripts| scripts.cast_table = None);
        }
        let films = scripts.film_table.as_ref().map(|table| table.name.as_str());
        if file_button_ui(
            ui,
            shell,
            "table about films",
            films,
            Destination::FilmTable,
            "A column title or file, and any others: rating, year, views, budget.",
        ) {
            shell
                .edit_scripts("closing the table about films", |scripts| scripts.film_table = None);
        }
        ui.separator();
        let buttons_ui = |ui: &mut Ui| {
            if !scripts.files.is_empty()
                && icon_button_ui(ui, icons::REMOVE, "Take all scripts out of the project")
                    .clicked()
            {
                shell.edit_scripts("taking out all scripts", |scripts| scripts.files.clear());
            }
            if ui.button((icons::ADD, "Add…")).accessible_name("Add scripts…").clicked() {
                shell.dialog = Some(Dialog::open(Destination::Scripts));
            }
        };
        sides_ui(ui, buttons_ui, |ui| {
            _ = title_ui(ui, &format!("Your scripts ({})", count(scripts.files.len())))
        });
        if scripts.files.is_empty() {
            note_ui(
                ui,
                "Drop a script or a whole folder here: plain text, HTML, Fountain, Final Draft, PDF or TEI. Until then, an invented sample stands in.",
            );
        }
        let Some(shelf) = self.shelf.value().cloned() else { return };
        let current = self
            .current_film()
            .filter(|_| self.page != Page::Films)
            .map(|film| Arc::clone(&film.name));
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_keyed_rows(
            ui,
            ROW_HEIGHT,
            shelf.0.len(),
            |ui, rows| {
                for shelved in &shelf.0[rows] {
                    self.file_ui(ui, shell, shelved, current.as_ref() == Some(&shelved.name));
                }
            },
        );
    }

    fn file_ui(&mut self, ui: &mut Ui, shell: &mut Shell, shelved: &Shelved, is_current: bool) {
        let remove_ui = |ui: &mut Ui| {
            if !shelved.path.as_os_str().is_empty()
                && icon_button_ui(ui, icons::CLOSE, &format!("Take out {}", shelved.name)).clicked()
            {
                shell.edit_scripts(format!("taking out {}", shelved.name), |scripts| {
                    scripts.files.retain(|file| *file != shelved.path)
                });
            }
        };
        sides_ui(ui, remove_ui, |ui| match &shelved.loaded {
            Ok(_) => {
                let button = ui.add(Button::selectable(is_current, &*shelved.name).truncate());
                if button.accessible_name(format!("Script {}", shelved.name)).clicked() {
                    self.turn_to(
                        &shelved.name,
                        if self.page == Page::Lines { Page::Lines } else { Page::Film },
                    );
                }
            }
            Err(error) => {
                let text = RichText::new(format!("{} {}", icons::CAUTION, shelved.name))
                    .color(Palette::of(ui).danger);
                ui.add_space(8.0);
                ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false))
                    .on_hover_text(error.to_string());
            }
        });
    }

    fn map_ui(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let mut view = shell.project().film_map.clone();
        ui.add(text_field(&mut view.search, &format!("{} Find a title", icons::SEARCH)))
            .accessible_name("Find a title");
        ui.checkbox(&mut view.shows_reference, "Show the reference films");

        section_ui(ui, "Years");
        let years = self
            .films
            .value()
            .into_iter()
            .flat_map(|films| &films.points)
            .filter_map(|point| point.year);
        let all =
            years.fold([u16::MAX, 0], |[first, last], year| [first.min(year), last.max(year)]);
        let [mut from, mut to] = view.years.unwrap_or(all);
        ui.horizontal(|ui| {
            let first = ui
                .add(
                    DragValue::new(&mut from)
                        .range(all[0].min(to)..=to)
                        .clamp_existing_to_range(false),
                )
                .accessible_name("First year");
            ui.label("to");
            let last = ui
                .add(
                    DragValue::new(&mut to)
                        .range(from..=all[1].max(from))
                        .clamp_existing_to_range(false),
                )
                .accessible_name("Last year");
            if first.changed() || last.changed() {
                view.years = Some([from, to]).filter(|years| *years != all);
            }
            if view.years.is_some() && ui.button("All years").clicked() {
                view.years = None;
            }
        });

        section_ui(ui, "Ratings");
        let names = [
            "0: fewer than two women",
            "1: they do not talk",
            "2: only about men",
            "3: passes",
            "Unrated",
        ];
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            view.ratings
                .iter_mut()
                .zip(names)
                .for_each(|(is_shown, name)| _ = ui.checkbox(is_shown, name));
        });

        section_ui(ui, "Colour by");
        let columns =
            shell.project().scripts.film_table.iter().flat_map(|table| table.variable_names());
        let choices = std::iter::once((None, "Bechdel rating".to_owned()))
            .chain(columns.map(|(_, name)| (Some(name.clone()), shortened(name, 40))));
        choice_ui(ui, "Colour by", &mut view.colour_by, choices);
        if shell.project().scripts.film_table.is_none() {
            note_ui(ui, "Open a table about films to colour by its columns.");
        }
        if view != shell.project().film_map {
            self.page = Page::Films;
            shell.document.navigate(|project| project.film_map = view);
        }
    }
}
