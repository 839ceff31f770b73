//! One statement: its score, its highlighted words and its twin.

use std::collections::HashMap;
use std::sync::Arc;

use eframe::egui::{self, Color32, RichText, Sense, TextFormat, Ui, vec2};
use rayon::prelude::*;

use crate::app::shell::Shell;
use crate::app::theme::{self, Palette};
use crate::app::widgets::exports;
use crate::app::widgets::marked_text::{Highlight, marked_text_ui};
use crate::app::widgets::note_ui;
use crate::app::widgets::paging::page_ui;
use crate::app::widgets::report::Focus;
use crate::jobs::{Job, Same};
use crate::report::Table;
use crate::report::figure::Tone;
use crate::report::wording::{percent, shortened, signed};
use crate::statements::explanation::Explanation;
use crate::statements::judge::{Judge, Verdict};
use crate::statements::models::WordValue;
use crate::statements::report::score_text;

const LISTED_AT_ONCE: usize = 25;
const MOST_KEPT: usize = 2_000;
const RAISES: Tone = Tone::Step(0);
const LOWERS: Tone = Tone::Step(3);

/// Explanations cost a reading for each word, so only statements in view get one, and it is kept.
#[derive(Default)]
pub struct Cards {
    judge: Option<Same<Judge>>,
    known: HashMap<String, Explanation>,
    /// Drawn in this frame without an explanation.
    wanted: Vec<String>,
    asked: Vec<String>,
    job: Option<Job<Vec<Explanation>>>,
}

impl Cards {
    /// Call this once a frame, after the cards are drawn.
    pub fn follow(&mut self, shell: &Shell, judge: Option<&Arc<Judge>>) {
        let (judge, wanted) = (judge.cloned().map(Same), std::mem::take(&mut self.wanted));
        if judge != self.judge || self.known.len() > MOST_KEPT {
            *self = Self { judge, ..Self::default() };
            return shell.ctx.request_repaint();
        }
        if let Some(Ok(explained)) = Job::finish(&mut self.job) {
            self.known.extend(
                explained.into_iter().map(|explanation| (explanation.text.clone(), explanation)),
            );
            shell.ctx.request_repaint();
        } else if let Some(judge) = judge.filter(|_| !wanted.is_empty() && wanted != self.asked) {
            self.asked.clone_from(&wanted);
            self.job = Some(shell.jobs.spawn("Highlighting", move |progress| {
                wanted.par_iter().map(|text| Explanation::of(&judge, text, progress)).collect()
            }));
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, text: &str, verdict: Verdict, threshold: f32) {
        let palette = Palette::of(ui);
        let top = score_ui(ui, verdict, threshold);
        let explanation = self.known.get(text);
        if explanation.is_none() && ui.is_rect_visible(top) {
            self.wanted.push(text.into());
        }
        let moves = |value: f32| {
            (
                palette.tone(if value > 0.0 { RAISES } else { LOWERS }),
                format!("Moves the score by {}", signed(value.into(), 3)),
            )
        };
        words_ui(
            ui,
            text,
            explanation.map_or(&[], |explanation| &explanation.highlights),
            15.0,
            moves,
        );
        let Some(explanation) = explanation else { return };
        if let Some(language) = explanation.language {
            ui.label(
                RichText::new(format!(
                    "Not English: this seems to be {language}, so the score means little."
                ))
                .small()
                .color(palette.caution),
            );
        }
        if verdict.is_flagged(threshold)
            && explanation.highlights.iter().all(|(_, value)| value.abs() < 0.01)
        {
            note_ui(
                ui,
                "No single word moves the score: it stays as high without any one of them.",
            );
        }
        if !explanation.attention.is_empty() {
            note_ui(
                ui,
                "Attention weights: where the model looks, which need not be what moves the score",
            );
            words_ui(ui, text, &explanation.attention, 13.5, |weight| {
                (palette.accent, format!("Attention: {}", percent(weight.into())))
            });
        }
        match &explanation.twin {
            Some((twin, verdict)) => {
                note_ui(ui, format!("With genders swapped, {}: {twin}", score_text(verdict.score)))
            }
            None => note_ui(ui, "It has no gendered word to swap."),
        };
    }
}

fn score_ui(ui: &mut Ui, verdict: Verdict, threshold: f32) -> egui::Rect {
    let (palette, is_flagged) = (Palette::of(ui), verdict.is_flagged(threshold));
    let colour = if is_flagged { palette.tone(RAISES) } else { palette.muted };
    let line = ui.horizontal(|ui| {
        ui.label(RichText::new(score_text(verdict.score)).font(theme::bold(15.0)).color(colour));
        let (bar, _) = ui.allocate_exact_size(vec2(70.0, 6.0), Sense::hover());
        ui.painter().rect_filled(bar, 3.0, palette.sunken);
        ui.painter().rect_filled(
            bar.with_max_x(bar.left() + bar.width() * verdict.score.unwrap_or(0.0)),
            3.0,
            colour,
        );
        ui.painter().vline(
            bar.left() + bar.width() * threshold,
            bar.y_range().expand(3.0),
            (1.0, palette.text),
        );
        let label = ui.label(
            RichText::new(if is_flagged { "May be sexist" } else { "Not flagged" }).color(colour),
        );
        if let Some(kind) = verdict.kind.filter(|_| is_flagged) {
            label.on_hover_text(format!("The likeliest kind: {}", kind.name().to_lowercase()));
        }
    });
    line.response.rect
}

/// The strongest word has the deepest shade, unless even that hardly matters.
fn words_ui(
    ui: &mut Ui,
    text: &str,
    values: &[WordValue],
    size: f32,
    look: impl Fn(f32) -> (Color32, String),
) {
    let strongest =
        values.iter().fold(0.05, |strongest: f32, (_, value)| strongest.max(value.abs()));
    let highlights = values.iter().map(|(range, value)| {
        let (colour, hint) = look(*value);
        Highlight {
            range: range.clone(),
            fill: colour.gamma_multiply(0.42 * value.abs() / strongest),
            is_struck: false,
            hint,
            action: None,
        }
    });
    let format = TextFormat::simple(egui::FontId::proportional(size), Palette::of(ui).text);
    marked_text_ui(
        ui,
        text,
        &format,
        &highlights.collect::<Vec<Highlight>>(),
        ui.available_width(),
    );
}

pub fn key_ui(ui: &mut Ui) {
    note_ui(
        ui,
        "Purple words raise the score and green ones lower it, by as much as it changes without them. Point at a word for the amount.",
    );
}

/// A table of scores and statements, wrapped so that it can be read in the inspector.
pub fn list_ui(ui: &mut Ui, table: &Table, focus: &mut Focus) {
    if let Some(action) = exports::title_ui(ui, &table.title, "table") {
        exports::ask(ui, exports::Request::Table(action, table.clone()));
    }
    for row in &table.rows[page_ui(ui, table.rows.len(), LISTED_AT_ONCE)] {
        let text = shortened(&format!("{}   {}", row.cells[0], row.cells[1]), 400);
        if ui.add(egui::Button::new(text).wrap().frame_when_inactive(false)).clicked() {
            focus.selected.clone_from(&row.subject);
        }
    }
    match table.rows.len() {
        0 => _ = note_ui(ui, "There are none."),
        _ => table.notes.iter().for_each(|note| _ = note_ui(ui, note)),
    }
}
