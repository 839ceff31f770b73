//! Text that is scored sentence by sentence as it is typed.

use std::sync::Arc;

use eframe::egui::{self, Label, RichText, TextEdit, Ui, vec2};

use super::card::{Cards, key_ui};
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::widgets::report::failure_ui;
use crate::app::widgets::{card_ui, caution_ui, note_ui};
use crate::jobs::{Live, Same};
use crate::report::wording::{count, counted};
use crate::statements::judge::{Judge, Verdict};
use crate::statements::report::CAVEAT;
use crate::text::sentences;

const MOST_CARDS: usize = 150;

type Sentences = Vec<(String, Verdict)>;

#[derive(Default)]
pub struct Typing(Live<(Same<Judge>, String), Sentences>);

impl Typing {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        judge: Option<&Arc<Judge>>,
        cards: &mut Cards,
    ) {
        let (mut text, threshold) =
            (shell.project().statements.typed.clone(), shell.project().statements.threshold());
        egui::ScrollArea::vertical().id_salt("field").max_height(130.0).show_keyed(ui, |ui| {
            let field = TextEdit::multiline(&mut text)
                .hint_text("Type or paste a sentence or a whole text")
                .desired_width(ui.available_width() - 12.0)
                .desired_rows(3)
                .margin(vec2(10.0, 8.0));
            if ui
                .add(field.background_color(crate::app::theme::Palette::of(ui).surface))
                .accessible_name("Text to score")
                .changed()
            {
                shell.document.navigate(|project| {
                    Arc::make_mut(&mut project.statements).typed.clone_from(&text)
                });
            }
        });
        let Some(judge) = judge else { return };
        self.0.follow(
            &shell.jobs,
            "Scoring",
            (Same(Arc::clone(judge)), text),
            |(judge, text), progress| {
                let texts: Vec<&str> =
                    sentences(text).into_iter().map(|range| &text[range]).collect();
                Ok(texts
                    .iter()
                    .map(ToString::to_string)
                    .zip(judge.verdicts(&texts, progress)?)
                    .collect())
            },
        );
        let Some(scored) = self.0.value().filter(|scored| !scored.is_empty()).cloned() else {
            failure_ui(ui, &mut self.0);
            return;
        };
        if self.0.is_slow() {
            ui.multiply_opacity(0.45);
        }
        let flagged = scored.iter().filter(|(_, verdict)| verdict.is_flagged(threshold)).count();
        ui.add(
            Label::new(
                RichText::new(format!(
                    "{} of {} may be sexist.",
                    count(flagged),
                    counted(scored.len(), "sentence")
                ))
                .heading(),
            )
            .wrap(),
        );
        let mut shown: Vec<&(String, Verdict)> = scored.iter().collect();
        if shown.len() > MOST_CARDS {
            caution_ui(
                ui,
                &format!(
                    "All are scored, but only the {MOST_CARDS} that score highest are shown. Open the text as a file to list them all."
                ),
            );
            shown.sort_by(|a, b| b.1.score.unwrap_or(0.0).total_cmp(&a.1.score.unwrap_or(0.0)));
        }
        egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
            ui.set_max_width(ui.available_width() - 4.0);
            for (index, (text, verdict)) in shown.into_iter().take(MOST_CARDS).enumerate() {
                ui.push_id(index, |ui| card_ui(ui, |ui| cards.ui(ui, text, *verdict, threshold)));
            }
            key_ui(ui);
            note_ui(ui, CAVEAT);
        });
    }
}
