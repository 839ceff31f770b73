//! The project's lists at their plainest, for a reviewer or a class: switch a word off, or add one.

use eframe::egui::{self, Button, RichText, Ui};

use super::icons;
use super::keyboard::Keyed;
use super::shell::Shell;
use super::theme::{Palette, ROW_HEIGHT};
use super::widgets::report::Focus;
use super::widgets::{choice_ui, sides_ui, text_field, was_submitted};
use crate::lists;
use crate::project::ListId;
use crate::report::Subject;

#[derive(Default)]
pub struct Switches {
    /// Else the current study's targets.
    chosen: Option<ListId>,
    typed: String,
    has_added: bool,
}

impl Switches {
    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, focus: &mut Focus) {
        let usual = ListId::Targets(shell.project().current_study);
        let known = self.chosen.filter(|id| shell.project().list_ids().any(|other| other == *id));
        let mut id = known.unwrap_or(usual);
        choice_ui(ui, "List", &mut id, shell.list_choices());
        self.chosen = Some(id);
        if let ListId::Targets(study) = id {
            self.chosen = None;
            if id != usual {
                shell.document.navigate(|project| project.current_study = study);
            }
        }
        self.add_field_ui(ui, shell, id);

        let (project, vectors) = (shell.project().clone(), shell.vectors());
        let entries = &project.list(id).entries;
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut rows = egui::ScrollArea::vertical().id_salt(id).auto_shrink(false);
        if std::mem::take(&mut self.has_added) {
            let end = ROW_HEIGHT * entries.len() as f32 - ui.available_height();
            rows = rows.vertical_scroll_offset(end.max(0.0));
        }
        rows.show_keyed_rows(ui, ROW_HEIGHT, entries.len(), |ui, rows| {
            for (index, entry) in rows.clone().zip(&entries[rows]) {
                let (word, subject) = (&entry.word, Subject::word(&entry.word));
                let is_absent = vectors.as_ref().is_some_and(|vectors| vectors.row(word).is_none());
                let note = project.review.as_ref().and_then(|review| review.notes.get(word));
                let marks_ui = |ui: &mut Ui| {
                    ui.add_space(6.0);
                    let palette = Palette::of(ui);
                    if is_absent {
                        let mark = ui.label(RichText::new(icons::CAUTION).color(palette.caution));
                        mark.on_hover_text("Not among the words of these vectors");
                    }
                    if let Some(note) = note {
                        ui.label(RichText::new(icons::NOTE).color(palette.accent))
                            .on_hover_text(note);
                    }
                };
                sides_ui(ui, marks_ui, |ui| {
                    ui.spacing_mut().item_spacing.x = 0.0;
                    let mut is_on = !entry.off;
                    if ui
                        .checkbox(&mut is_on, "")
                        .accessible_name(format!("Count “{word}”"))
                        .changed()
                    {
                        let what =
                            format!("switching “{word}” {}", if is_on { "on" } else { "off" });
                        shell
                            .document
                            .edit(what, |project| project.list_mut(id).entries[index].off = !is_on);
                    }
                    let text = if entry.off {
                        RichText::new(word).weak().strikethrough()
                    } else {
                        word.into()
                    };
                    let is_selected = focus.selected.as_ref() == Some(&subject);
                    if ui
                        .add(Button::selectable(is_selected, text).truncate())
                        .accessible_name(format!("Select “{word}”"))
                        .clicked()
                    {
                        focus.selected = (!is_selected).then_some(subject);
                    }
                });
            }
        });
    }

    fn add_field_ui(&mut self, ui: &mut Ui, shell: &mut Shell, id: ListId) {
        let hint = format!("{}  Add words", icons::ADD);
        let field =
            ui.add(text_field(&mut self.typed, &hint)).accessible_name("Add your own words");
        if was_submitted(ui, &field) && !self.typed.trim().is_empty() {
            match lists::from_typing(&std::mem::take(&mut self.typed)) {
                Ok(entries) => shell.add_entries(id, entries),
                Err(error) => shell.fail(&error),
            }
            self.has_added = true;
            field.request_focus();
        }
    }
}
