//! Text that is scored sentence by sentence as it is typed.

use std::sync::Arc;

use eframe::egui::{self, Label, TextBuffer, TextEdit, Ui, vec2};

use super::card::{Cards, key_ui};
use crate::app::keyboard::Keyed;
use crate::app::shell::Shell;
use crate::app::theme::{self, Palette};
use crate::app::widgets::paging::page_ui;
use crate::app::widgets::report::{dim, failure_ui};
use crate::app::widgets::{card_ui, heading_ui, note_ui};
use crate::jobs::{Live, Same};
use crate::report::wording::{count, counted, shortened};
use crate::statements::judge::{Judge, Verdict};
use crate::statements::report::CAVEAT;
use crate::text::sentences;

const CARDS_AT_ONCE: usize = 25;
/// With more sentences than this, the highest scores come first.
const MOST_IN_ORDER: usize = 150;
/// The field sets all of its text at once, which for a longer one would hold up the window.
const LONG_BYTES: usize = 12_000;

type Sentences = Vec<(String, Verdict)>;

#[derive(Default)]
pub struct Typing {
    scored: Live<(Same<Judge>, String), Sentences>,
    /// Whether the field holds the text even if it is long.
    is_unfolded: bool,
}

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
        let is_changed = match text.len() > LONG_BYTES && !self.is_unfolded {
            true => card_ui(ui, |ui| self.folded_ui(ui, &mut text)),
            false => self.field_ui(ui, &mut text),
        };
        if is_changed {
            shell
                .document
                .navigate(|project| Arc::make_mut(&mut project.statements).typed.clone_from(&text));
        }
        let Some(judge) = judge else { return };
        self.scored.follow(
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
        let Some(scored) = self.scored.value().filter(|scored| !scored.is_empty()).cloned() else {
            failure_ui(ui, &mut self.scored);
            return;
        };
        if self.scored.is_slow() {
            dim(ui);
        }
        let flagged = scored.iter().filter(|(_, verdict)| verdict.is_flagged(threshold)).count();
        heading_ui(
            ui,
            format!("{} of {} may be sexist.", count(flagged), counted(scored.len(), "sentence")),
        );
        let mut shown: Vec<&(String, Verdict)> = scored.iter().collect();
        if shown.len() > MOST_IN_ORDER {
            note_ui(ui, "Those that score highest come first.");
            shown.sort_by(|a, b| b.1.score.unwrap_or(0.0).total_cmp(&a.1.score.unwrap_or(0.0)));
        }
        egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
            ui.set_max_width(ui.available_width() - 4.0);
            for index in page_ui(ui, shown.len(), CARDS_AT_ONCE) {
                let (text, verdict) = shown[index];
                ui.push_id(index, |ui| card_ui(ui, |ui| cards.ui(ui, text, *verdict, threshold)));
            }
            key_ui(ui);
            note_ui(ui, CAVEAT);
        });
    }

    /// Whether the text was changed.
    fn field_ui(&mut self, ui: &mut Ui, text: &mut String) -> bool {
        let most_bytes = text.len() + LONG_BYTES;
        // A long paste is folded from the next frame on, and is not set for this one.
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
            let text = Some(text.as_str()).filter(|text| text.len() <= most_bytes);
            ui.painter().layout(
                text.unwrap_or_default().into(),
                theme::body(),
                Palette::of(ui).text,
                width,
            )
        };
        let area = egui::ScrollArea::vertical().id_salt("field").max_height(130.0);
        let mut is_changed = false;
        area.show_keyed(ui, |ui| {
            let field = TextEdit::multiline(text)
                .hint_text("Type or paste a sentence or a whole text")
                .desired_width(ui.available_width() - 12.0)
                .desired_rows(3)
                .margin(vec2(10.0, 8.0))
                .background_color(Palette::of(ui).surface)
                .layouter(&mut layouter);
            is_changed = ui.add(field).accessible_name("Text to score").changed();
        });
        if is_changed {
            self.is_unfolded = text.len() <= most_bytes;
        }
        is_changed
    }

    /// The same for a long text, of which only the start is shown.
    fn folded_ui(&mut self, ui: &mut Ui, text: &mut String) -> bool {
        let start = &text[..text.floor_char_boundary(400)];
        ui.add(Label::new(shortened(&start.replace('\n', " "), 200)).wrap());
        ui.horizontal(|ui| {
            self.is_unfolded = ui.button("Edit the whole text").clicked();
            if ui.button("Clear").clicked() {
                text.clear();
            }
        });
        text.is_empty()
    }
}
