//! The field for new words, with completion from the vocabulary.

use std::sync::Arc;

use eframe::egui::{self, Button, Event, Id, Key, Modifiers, Ui};

use crate::app::icons;
use crate::app::opening::Destination;
use crate::app::shell::Shell;
use crate::app::widgets::{text_field, was_submitted};
use crate::jobs::Live;
use crate::lists;
use crate::project::ListId;
use crate::vectors::Vectors;

const SUGGESTIONS: usize = 7;

#[derive(Default)]
pub struct AddField {
    text: String,
    suggestions: Live<(Arc<Vectors>, String), Vec<String>>,
    /// Chosen with the arrow keys.
    highlighted: Option<usize>,
    /// A click on a suggestion takes the keyboard from the field, and must still land.
    is_pointer_on_suggestions: bool,
}

fn field_id() -> Id {
    Id::unique("add a word")
}

impl AddField {
    pub fn is_waiting(&self, ui: &Ui) -> bool {
        self.text.is_empty() && ui.memory(|memory| memory.has_focus(field_id()))
    }

    pub fn ui(&mut self, ui: &mut Ui, shell: &mut Shell, id: ListId) {
        let has_focus = ui.memory(|memory| memory.has_focus(field_id()));
        if (has_focus || !ui.text_edit_focused()) && shell.dialog.is_none() {
            take_pasted_list(ui, shell, id, has_focus);
        }
        let suggestions = self.suggestions(shell);
        if has_focus && !suggestions.is_empty() {
            let pressed = |key: Key| ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
            if pressed(Key::ArrowDown) {
                self.highlighted = Some(
                    self.highlighted.map_or(0, |index| (index + 1).min(suggestions.len() - 1)),
                );
            } else if pressed(Key::ArrowUp) {
                self.highlighted = self.highlighted.and_then(|index| index.checked_sub(1));
            }
        }
        let hint = format!("{}  Add a word, or paste a list", icons::ADD);
        let field =
            ui.add(text_field(&mut self.text, &hint).id(field_id())).accessible_name("Add a word");
        if field.changed() {
            self.highlighted = None;
        }
        let mut chosen = was_submitted(ui, &field)
            .then(|| self.highlighted.and_then(|index| suggestions.get(index)).cloned());

        let is_open =
            !suggestions.is_empty() && (field.has_focus() || self.is_pointer_on_suggestions);
        let popup = egui::Popup::from_response(&field)
            .open(is_open)
            .width(field.rect.width())
            .style(egui::containers::menu::menu_style);
        let shown = popup.layout(egui::Layout::top_down_justified(egui::Align::Min)).show(|ui| {
            ui.set_width(field.rect.width() - ui.spacing().menu_margin.sum().x);
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, word) in suggestions.iter().enumerate() {
                let button = Button::selectable(self.highlighted == Some(index), word).truncate();
                if ui.add(button).accessible_name(format!("Suggestion: {word}")).clicked() {
                    chosen = Some(Some(word.clone()));
                }
            }
        });
        self.is_pointer_on_suggestions =
            shown.is_some_and(|shown| shown.response.contains_pointer());

        if let Some(suggestion) = chosen {
            match suggestion.map_or_else(
                || lists::from_typing(&self.text),
                |word| Ok(vec![lists::Entry::new(word)]),
            ) {
                Ok(entries) => {
                    shell.add_entries(id, entries);
                    (self.text, self.highlighted) = (String::new(), None);
                }
                Err(error) => shell.fail(&error),
            }
            field.request_focus();
        }
    }

    fn suggestions(&mut self, shell: &mut Shell) -> Vec<String> {
        let prefix = self.text.trim();
        let Some(vectors) = shell.vectors().filter(|_| !prefix.is_empty()) else {
            self.suggestions = Live::default();
            return Vec::new();
        };
        self.suggestions.follow(
            &shell.jobs,
            "Completing",
            (vectors, prefix.into()),
            |(vectors, prefix), _| Ok(vectors.complete(prefix, SUGGESTIONS)),
        );
        self.suggestions.value().map(|words| words.to_vec()).unwrap_or_default()
    }
}

/// A one-line field would lose the line breaks of a pasted list, so such a paste goes straight in.
fn take_pasted_list(ui: &Ui, shell: &mut Shell, id: ListId, has_focus: bool) {
    let is_list = |event: &mut Event| matches!(event, Event::Paste(text) if !has_focus || text.contains(['\n', '\r', '\t', ',', ';']));
    for event in ui.input_mut(|input| input.events.extract_if(.., is_list).collect::<Vec<Event>>())
    {
        if let Event::Paste(text) = event {
            shell.read_list(Destination::AddTo(id), move || lists::from_text("Pasted text", &text));
        }
    }
}
