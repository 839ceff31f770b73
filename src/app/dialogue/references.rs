//! The editor of what counts as a reference.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::app::keyboard::Explained;
use crate::app::shell::Shell;
use crate::app::widgets::chips::chips_ui;
use crate::app::widgets::{note_ui, segments_ui};
use crate::dialogue::references::ReferenceWords;

pub fn references_ui(ui: &mut Ui, shell: &mut Shell) {
    let mut words = ReferenceWords::clone(&shell.project().references);
    let id = ui.make_persistent_id("reference list");
    let mut shown: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
    let mut done = None;
    note_ui(ui, "A dialogue refers to women or men if one of these is said in it.");
    ui.checkbox(&mut words.first_names, "First names").explained(
        "US first names that are five times as common in one gender as in the other, less dictionary words and places.",
    );
    if !shell.dialogue.to_logs {
        ui.checkbox(&mut words.characters, "The script's own characters");
    }
    segments_ui(ui, &mut shown, &[(0, "Women"), (1, "Men"), (2, "Names to ignore")]);
    ui.data_mut(|data| data.insert_temp(id, shown));
    if ui
        .add_enabled(!words.is_default(), eframe::egui::Button::new("Back to the default words"))
        .clicked()
    {
        (words, done) = (ReferenceWords::default(), Some("resetting the reference words".into()));
    }
    let [women, men] = &mut words.common;
    let (name, list) = [
        ("the words for women", women),
        ("the words for men", men),
        ("the names to ignore", &mut words.ignored),
    ]
    .into_iter()
    .nth(shown)
    .expect("there are three segments");
    let done =
        chips_ui(ui, name, list).or(done).unwrap_or("changing what counts as a reference".into());
    if words != *shell.project().references {
        shell.document.edit(done, |project| project.references = Arc::new(words));
    }
}
