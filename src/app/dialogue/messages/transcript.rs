//! One dialogue's messages.

use eframe::egui::{Button, RichText, TextFormat, Ui};

use crate::app::keyboard::Explained;
use crate::app::theme::{self, Palette};
use crate::app::widgets::marked_text::{Highlight, marked_text_ui};
use crate::app::widgets::note_ui;
use crate::app::widgets::report::Focus;
use crate::dialogue::messages::Study;
use crate::dialogue::messages::study::{Said, Transcript};
use crate::dialogue::messages::time::written;
use crate::report::wording::{count, shortened};

/// `is_blind` hides what the detector found.
pub fn transcript_ui(
    ui: &mut Ui,
    study: &Study,
    transcript: &Transcript,
    is_blind: bool,
    focus: &mut Focus,
) {
    let palette = Palette::of(ui);
    ui.spacing_mut().item_spacing.y = 2.0;
    for turn in transcript.messages.chunk_by(|a, b| a.person == b.person) {
        let Said { person, time_ms, .. } = turn[0];
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            let colour = palette.tone(study.people.genders[person].tone());
            let name = RichText::new(shortened(study.people.known(person).handle(), 24))
                .font(theme::bold(12.5))
                .color(colour);
            if ui
                .add(Button::new(name).frame(false))
                .explained(study.people.genders[person].name())
                .clicked()
            {
                focus.selected = Some(study.subject(person));
            }
            note_ui(ui, written(time_ms));
            if turn.iter().any(|said| said.is_guessed) {
                note_ui(ui, "recipient guessed");
            }
        });
        for said in turn {
            let text = said.text.as_str();
            let shown = said.references.iter().filter(|_| !is_blind);
            let highlights = shown.map(|reference| Highlight {
                range: reference.range.clone(),
                fill: palette.tone(reference.gender.tone()).gamma_multiply(0.28),
                is_struck: false,
                hint: format!(
                    "A {} reference: {}.",
                    reference.gender.name(),
                    reference.source.name()
                ),
                action: None,
            });
            let (text, ink) =
                if text.is_empty() { ("(no text)", palette.muted) } else { (text, palette.text) };
            marked_text_ui(
                ui,
                text,
                &TextFormat::simple(theme::body(), ink),
                &highlights.collect::<Vec<Highlight>>(),
                ui.available_width(),
            );
        }
    }
    if let hidden @ 1.. = transcript.talk.events.len() - transcript.messages.len() {
        note_ui(ui, format!("{} more messages are counted, but not shown.", count(hidden)));
    }
}
