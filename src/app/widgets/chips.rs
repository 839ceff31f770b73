//! A short list of keywords, edited in place.

use eframe::egui::{Button, RichText, Stroke, Ui, vec2};

use super::{text_field, was_submitted};
use crate::app::icons;
use crate::app::theme::Palette;
use crate::lists;
use crate::report::wording::{counted, shortened};

/// Returns what was done to `words`, to complete “Undo …”.
pub fn chips_ui(ui: &mut Ui, name: &str, words: &mut Vec<String>) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let hint = format!("{} Add words, with commas between", icons::ADD);
    let field = ui
        .add(text_field(&mut typed, &hint).id(id.with("field")))
        .accessible_name(format!("Add to {name}"));
    let mut done = None;
    if was_submitted(ui, &field) {
        let before = words.len();
        for entry in lists::from_typing(&std::mem::take(&mut typed)).unwrap_or_default() {
            if words.iter().all(|word| word.to_lowercase() != entry.word.to_lowercase()) {
                words.insert(0, entry.word);
            }
        }
        done = Some(format!("adding {}", counted(words.len() - before, "word")));
        field.request_focus();
    }
    ui.data_mut(|data| data.insert_temp(id, typed));
    ui.horizontal_wrapped(|ui| {
        let spacing = ui.spacing_mut();
        (spacing.item_spacing, spacing.button_padding, spacing.interact_size.y) =
            (vec2(4.0, 4.0), vec2(6.0, 1.0), 20.0);
        words.retain(|word| {
            let chip = Button::new(RichText::new(format!("{} ×", shortened(word, 28))).small())
                .fill(Palette::of(ui).sunken)
                .stroke(Stroke::NONE);
            let is_removed = ui.add(chip).accessible_name(format!("Remove “{word}”")).clicked();
            if is_removed {
                done = Some(format!("removing “{word}”"));
            }
            !is_removed
        });
    });
    done
}
