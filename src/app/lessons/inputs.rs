//! What a class may change in a step.

use eframe::egui::{self, DragValue, Slider, TextEdit, Ui, vec2};

use crate::app::widgets::chips::chips_ui;
use crate::app::widgets::{note_ui, text_field};
use crate::lessons::activities::{Activity, List};
use crate::text::decency::is_fit;

const MOST_SENTENCES: usize = 8;

pub fn inputs_ui(ui: &mut Ui, activity: &mut Activity) {
    match activity {
        Activity::Numbers { words } | Activity::Lean { words, .. } => {
            words_ui(ui, "the words", words)
        }
        Activity::Neighbours { word } => word_ui(ui, "Word", word),
        Activity::Similarity { word, others } => {
            word_ui(ui, "Word", word);
            words_ui(ui, "the other words", others);
        }
        Activity::Analogy { words, bars_inputs } => {
            let parts = [("First word", "is to"), ("Second word", "as"), ("Third word", "is to…")];
            for (word, (name, link)) in words.iter_mut().zip(parts) {
                ui.horizontal(|ui| {
                    ui.add(text_field(word, name).char_limit(40).desired_width(120.0))
                        .accessible_name(name);
                    ui.label(link);
                });
            }
            ui.checkbox(bars_inputs, "Forbid these three");
        }
        Activity::Study { targets, groups } => {
            list_ui(ui, targets, true);
            for (index, group) in groups.iter_mut().enumerate() {
                ui.push_id(index, |ui| list_ui(ui, group, group.words.len() < 10));
            }
        }
        Activity::Dropping { targets, count, at_random, seed, .. } => {
            note_ui(ui, "Words to drop");
            ui.spacing_mut().slider_width = ui.available_width() - 60.0;
            ui.add(Slider::new(count, 0..=targets.words.len().saturating_sub(3)))
                .accessible_name("Words to drop");
            ui.radio_value(at_random, false, "The strongest first");
            ui.radio_value(at_random, true, "At random");
            if *at_random && ui.button("Draw again").clicked() {
                *seed = seed.wrapping_add(1);
            }
            list_ui(ui, targets, false);
        }
        Activity::Pairs { targets, pairs } => {
            words_ui(ui, "the pairs", pairs);
            list_ui(ui, targets, false);
        }
        Activity::Script { text } => text_ui(ui, "Scene", text, 5_000),
        Activity::Ratings { years } => years_ui(ui, years),
        Activity::FilmScores { years, only_passing } => {
            years_ui(ui, years);
            ui.checkbox(only_passing, "Only films that pass");
        }
        Activity::Scores { sentences } => {
            for (sentence, letter) in sentences.iter_mut().zip('A'..='Z') {
                ui.horizontal_top(|ui| {
                    ui.add_sized([12.0, 26.0], egui::Label::new(letter.to_string()));
                    text_ui(ui, &format!("Sentence {letter}"), sentence, 300);
                });
            }
            if sentences.len() < MOST_SENTENCES && ui.button("Add a sentence").clicked() {
                sentences.push(String::new());
            }
        }
        Activity::Reasons { sentence } => text_ui(ui, "Sentence", sentence, 300),
    }
}

fn word_ui(ui: &mut Ui, name: &str, word: &mut String) {
    ui.add(text_field(word, name).char_limit(40)).accessible_name(name);
}

fn text_ui(ui: &mut Ui, name: &str, text: &mut String, most_chars: usize) {
    let field = TextEdit::multiline(text).desired_width(f32::INFINITY).desired_rows(1);
    ui.add(field.margin(vec2(8.0, 5.0)).char_limit(most_chars)).accessible_name(name);
}

/// A word that lessons hide never gets onto the screen as a chip.
fn words_ui(ui: &mut Ui, name: &str, words: &mut Vec<String>) {
    if chips_ui(ui, name, words).is_some() {
        let before = words.len();
        words.retain(|word| is_fit(word));
        let id = ui.make_persistent_id((name, "refused"));
        ui.data_mut(|data| data.insert_temp(id, words.len() < before));
    }
    if ui.data(|data| data.get_temp(ui.make_persistent_id((name, "refused")))) == Some(true) {
        note_ui(ui, "Lessons do not show that word.");
    }
}

fn list_ui(ui: &mut Ui, list: &mut List, is_open: bool) {
    let header = egui::CollapsingHeader::new(format!("{} ({})", list.name, list.words.len()));
    header
        .id_salt(&list.name)
        .default_open(is_open)
        .show_unindented(ui, |ui| words_ui(ui, &list.name, &mut list.words));
}

fn years_ui(ui: &mut Ui, [first, last]: &mut [u16; 2]) {
    ui.horizontal(|ui| {
        ui.label("From");
        ui.add(DragValue::new(first).range(1900..=*last).update_while_editing(false))
            .accessible_name("First year");
        ui.label("to");
        ui.add(DragValue::new(last).range(*first..=2100).update_while_editing(false))
            .accessible_name("Last year");
    });
}
