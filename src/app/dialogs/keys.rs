//! The list of keys.

use eframe::egui::{Grid, RichText, Ui};

use crate::app::theme;

const KEYS: [(&str, &str); 17] = [
    ("Tab, Shift+Tab, arrows", "Move from one thing to the next"),
    ("F6, Shift+F6", "Jump to the next or the previous panel"),
    ("Enter, Space", "Do what a click does"),
    ("Esc", "Leave a field; close a menu, a dialog or the inspector"),
    ("Page Up, Page Down", "Scroll"),
    ("Ctrl+1 to Ctrl+8", "Turn to a workspace"),
    ("← →", "In a figure: go from mark to mark; with Shift, in long steps"),
    ("+, −, 0", "In a map or network: zoom in, zoom out, see all"),
    ("Space", "In the map of words: add a word to the selection, or take it out"),
    ("F2", "In a list of Concepts: retype the word"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+O, Ctrl+N", "Open a file, start a project"),
    ("Ctrl+S, Ctrl+Shift+S", "Save, save as"),
    ("Ctrl++, Ctrl+−, Ctrl+0", "Make everything larger, smaller, or as it was"),
    ("Y, N", "Answer, when labelling statements or checking a log"),
    ("F5", "Present full screen"),
    ("F1", "Show this list"),
];

pub fn ui(ui: &mut Ui) -> bool {
    let command = if ui.os().is_mac() { "Cmd" } else { "Ctrl" };
    Grid::new("keys").spacing([20.0, 4.0]).min_row_height(20.0).show(ui, |ui| {
        for (keys, effect) in KEYS {
            ui.label(RichText::new(keys.replace("Ctrl", command)).font(theme::bold(13.0)));
            ui.label(effect);
            ui.end_row();
        }
    });
    super::confirm_ui(ui, "Done", true)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manual_lists_the_same_keys() {
        for (keys, effect) in super::KEYS {
            let row = format!("| {keys} | {effect} |");
            assert!(include_str!("../../../docs/window.md").contains(&row), "{row}");
        }
    }
}
