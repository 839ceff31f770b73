//! Draws any report.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui::{self, Label, RichText, Ui};

use super::figure::figure_ui;
use super::table::table_ui;
use super::{callout_ui, card_ui, caution_ui, note_ui, title_ui};
use crate::app::icons;
use crate::app::theme::{self, GAP, Palette};
use crate::jobs::Live;
use crate::lists::WordList;
use crate::report::{Block, Report, Subject};
use crate::{Error, Problem};

const LEAST_COLUMN_WIDTH: f32 = 260.0;
/// A result that is replaced sooner than this is not dimmed, which would only flicker.
const STALE_AFTER: Duration = Duration::from_millis(120);

/// What the user points at in a report, and what she does with it.
#[derive(Default)]
pub struct Focus {
    pub selected: Option<Subject>,
    /// Marked in the figures without being selected.
    pub spotlight: Option<Subject>,
    /// If set, rows of words offer to add their word to this list.
    pub collecting: Option<Arc<WordList>>,
    pub collected: Option<Arc<str>>,
    /// The words inside a rectangle just dragged on a map.
    pub dragged: Option<Vec<Arc<str>>>,
}

/// The latest result of `live` under its headline, dimmed while a newer one is on its way.
pub fn live_ui<K: Clone + PartialEq + Send + 'static, T: Send + 'static>(
    ui: &mut Ui,
    live: &mut Live<K, T>,
    report: impl Fn(&T) -> &Report,
    focus: &mut Focus,
) {
    let is_stale = live.stale_for().is_some_and(|time| time > STALE_AFTER);
    if is_stale {
        ui.multiply_opacity(0.45);
    }
    match live.latest() {
        None if is_stale => _ = note_ui(ui, "Working…"),
        None => {}
        Some(Ok(result)) => page_ui(ui, report(result), focus),
        Some(Err(error)) => {
            caution_ui(ui, &error.to_string());
            if matches!(error, Error::Cancelled) && ui.button("Start again").clicked() {
                live.retry();
            }
        }
    }
}

/// The headline stays in view while the rest scrolls.
fn page_ui(ui: &mut Ui, report: &Report, focus: &mut Focus) {
    if !report.headline.is_empty() {
        ui.add(Label::new(RichText::new(&report.headline).heading()).wrap());
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        egui::Frame::new()
            .inner_margin(egui::Margin { right: 4, bottom: 16, ..egui::Margin::ZERO })
            .show(ui, |ui| blocks_ui(ui, report, focus, true));
    });
}

pub fn blocks_ui(ui: &mut Ui, report: &Report, focus: &mut Focus, in_cards: bool) {
    for block in &report.blocks {
        match block {
            Block::Heading(text) => {
                ui.add_space(GAP);
                ui.label(RichText::new(text).font(theme::bold(16.0)));
            }
            Block::Sentence(text) => _ = ui.add(Label::new(text).wrap()),
            Block::Note(text) => _ = note_ui(ui, text),
            Block::Caution(text) => caution_ui(ui, text),
            Block::Figures(figures) => {
                side_by_side_ui(ui, figures, in_cards, |ui, figure| figure_ui(ui, figure, focus))
            }
            Block::Tables(tables) => {
                side_by_side_ui(ui, tables, in_cards, |ui, table| table_ui(ui, table, focus))
            }
            Block::Problems => problems_ui(ui, &report.problems),
        }
    }
}

/// The words behind a box, a bar or a statistic.
pub fn set_ui(ui: &mut Ui, report: Option<&Report>, title: &str, focus: &mut Focus) {
    match report.and_then(|report| report.sets.iter().find(|set| *set.title == *title)) {
        Some(set) => {
            note_ui(ui, &set.column.help);
            table_ui(ui, set.table(), focus);
        }
        None => _ = note_ui(ui, "This is no longer part of the result."),
    }
}

fn side_by_side_ui<T>(
    ui: &mut Ui,
    parts: &[T],
    in_cards: bool,
    mut part_ui: impl FnMut(&mut Ui, &T),
) {
    ui.add_space(GAP / 3.0);
    if !in_cards {
        return parts.iter().for_each(|part| part_ui(ui, part));
    }
    if ui.available_width() < LEAST_COLUMN_WIDTH * parts.len() as f32 {
        return parts.iter().for_each(|part| card_ui(ui, |ui| part_ui(ui, part)));
    }
    // Cards in a row take the height that the tallest had in the frame before.
    let id = ui.next_auto_id();
    let height: f32 = ui.data(|data| data.get_temp(id)).unwrap_or(0.0);
    let tallest = ui.columns(parts.len(), |columns| {
        let heights = columns.iter_mut().zip(parts).map(|(ui, part)| {
            card_ui(ui, |ui| {
                let own = ui.scope(|ui| part_ui(ui, part)).response.rect;
                if parts.len() > 1 {
                    ui.expand_to_include_y(own.top() + height);
                }
                own.height()
            })
        });
        heights.fold(0.0, f32::max)
    });
    if (tallest - height).abs() > 0.5 {
        ui.data_mut(|data| data.insert_temp(id, tallest));
        ui.request_repaint();
    }
}

fn problems_ui(ui: &mut Ui, problems: &[Problem]) {
    let palette = Palette::of(ui);
    if !problems.is_empty() {
        callout_ui(ui, icons::INFO, [palette.muted, palette.sunken], |ui| {
            title_ui(ui, "Dropped, guessed or changed");
            for problem in problems {
                ui.add(Label::new(RichText::new(problem.to_string()).small()).wrap());
            }
        });
    }
}
